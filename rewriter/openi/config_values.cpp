#include "rewriter/openi/config_values.h"

#include <set>

#include "analyzer/engine/pack_node.h"
#include "analyzer/workspace/parsed_file.h"

namespace att::openi {
namespace {

constexpr std::uintmax_t kLargestConfig = 1 << 20;

void addYamlValues(const YamlTree& tree, const YamlNode* node, const std::string& key,
                   ConfigValues& values) {
  using Form = YamlNode::Form;
  if (node->form == Form::Plain || node->form == Form::Quoted)
    values.emplace(key, tree.textOf(*node));
  for (const YamlNode* item = node + 1; item < node + node->size; item += item->size) {
    std::string inner = key;
    if (node->form == Form::Map) {
      inner.append(".").append(tree.textOf(*item));
      item += item->size;
    }
    addYamlValues(tree, item, inner, values);
  }
}

void addTomlValues(const PackNode& node, const std::string& key, ConfigValues& values) {
  for (const PackNode& item : node.items()) {
    if (!item.isMap()) {
      values.emplace(key, item.text());
      continue;
    }
    for (const auto& [name, value] : item.entries())
      addTomlValues(value, key + "." + name.text(), values);
  }
}

std::optional<SourceText> loadConfig(const fs::path& file, const Disk& disk) {
  std::error_code error;
  if (fs::file_size(file, error) > kLargestConfig) return std::nullopt;
  auto loaded = loadSource(disk, file);
  SourceText* source = std::get_if<SourceText>(&loaded);
  return source != nullptr ? std::optional(std::move(*source)) : std::nullopt;
}

}  // namespace

ConfigValues readIniValues(const fs::path& file, const Disk& disk) {
  const std::optional<SourceText> source = loadConfig(file, disk);
  if (!source) return {};
  ConfigValues values;
  std::string_view section;
  for (const std::string_view written : split(source->text(), '\n')) {
    const std::string_view line = trim(written);
    if (line.starts_with('[')) section = line.substr(1, line.rfind(']') - 1);
    const std::size_t sign = line.find_first_of("=:");
    if (sign == std::string_view::npos || hasSubstring("[#;", line.substr(0, 1))) continue;
    const std::string key(trim(line.substr(0, sign)));
    const std::string value = replaceAll(trim(line.substr(sign + 1)), "%(", "${");
    for (const std::string& name : std::set{key, toLower(key)})
      values.emplace(fmt::format(".{}.{}", section, name), value);
  }
  return values;
}

ConfigValues readConfigValues(const fs::path& file, const Disk& disk) {
  const std::optional<FileType> type = typeByName(file);
  const std::optional<SourceText> source = type ? loadConfig(file, disk) : std::nullopt;
  if (!source) return {};
  ConfigValues values;
  if (type == FileType::Toml) {
    try {
      addTomlValues(PackNode::parseToml("", std::string(source->text())), "", values);
    } catch (const Failure&) {
      return values;  // The paths that it lacks are reported as unknown.
    }
  } else if (type == FileType::Yaml || type == FileType::Json) {
    const auto read = readYamlTree(replaceAll(source->text(), "\t", " "));
    if (const YamlTree* tree = std::get_if<YamlTree>(&read))
      addYamlValues(*tree, tree->nodes.data(), "", values);
  }
  return values;
}

}  // namespace att::openi
