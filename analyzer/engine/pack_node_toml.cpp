#include "analyzer/base/strings.h"
#include "analyzer/base/unicode.h"
#include "analyzer/documents/toml_table.h"
#include "analyzer/engine/pack_node.h"

namespace att {
namespace {

/// As it is written, so that the version 2.10 does not become the number 2.1.
std::string spellingOf(const toml::node& value, const std::vector<std::string_view>& lines) {
  const toml::source_region& place = value.source();
  std::string_view line = lines.at(place.begin.line - 1);
  line.remove_prefix(offsetOfCharacter(line, place.begin.column - 1));
  return std::string(line.substr(0, line.find_first_of(" \t,]}#")));
}

void addToml(const toml::node& value, const std::vector<std::string_view>& lines, YamlTree& tree) {
  using Form = YamlNode::Form;
  const std::uint32_t line = value.source().begin.line;
  if (const toml::table* table = value.as_table()) {
    const std::uint32_t map = tree.add(Form::Map, line);
    for (const auto& [key, item] : *table) {
      tree.add(Form::Plain, key.source().begin.line, key.str());
      addToml(item, lines, tree);
    }
    tree.close(map);
  } else if (const toml::array* array = value.as_array()) {
    const std::uint32_t list = tree.add(Form::List, line);
    for (const toml::node& item : *array) addToml(item, lines, tree);
    tree.close(list);
  } else {
    tree.add(Form::Plain, line,
             value.is_string() ? value.as_string()->get() : spellingOf(value, lines));
  }
}

}  // namespace

PackNode PackNode::parseToml(const std::string& file, const std::string& text) {
  try {
    YamlTree tree;
    addToml(parseTomlTable(text), split(text, '\n'), tree);
    return ofTree(file, std::move(tree));
  } catch (const toml::parse_error& error) {
    throw Failure(say("{}:{}: invalid TOML: {}", "{}:{}：TOML 语法错误：{}", file,
                      error.source().begin.line, error.description()));
  }
}

}  // namespace att
