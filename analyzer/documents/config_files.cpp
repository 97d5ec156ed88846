#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <sstream>

#include "analyzer/base/strings.h"
#include "analyzer/base/unicode.h"
#include "analyzer/documents/document.h"
#include "analyzer/documents/toml_table.h"
#include "analyzer/source/json_strings.h"

namespace att {
namespace {

// How far a quote, tag or anchor may stand ahead of the text of a value.
constexpr std::size_t kLongestLead = 80;

/// Where `value` is written plainly, at or soon after `offset`.
std::optional<ByteRange> findWritten(std::string_view text, std::size_t offset,
                                     std::string_view value) {
  const std::string_view window =
      text.substr(std::min(offset, text.size()), kLongestLead + value.size());
  // An anchor such as &cuda_device is not the value.
  const std::size_t at = window.find(value, window.starts_with('&') ? window.find(' ') : 0);
  if (at == std::string_view::npos) return std::nullopt;
  return rangeWithin(text, window.substr(at, value.size()));
}

/// `keyOffset` is at or shortly before the key.
void addValue(std::string_view text, const std::string& key, std::size_t keyOffset, ByteRange range,
              std::vector<Entry>& entries) {
  const std::string_view value = range.in(text);
  const std::string_view assigned = value.substr(0, value.find('='));
  if (isOneOf(key, {"dependencies", "pip"})) {
    if (std::optional<Entry> requirement = readRequirement(text, range)) {
      requirement->editable = false;
      entries.push_back(std::move(*requirement));
    }
  } else if (assigned.size() < value.size() && isVariableName(assigned)) {
    const std::string_view rest = value.substr(assigned.size() + 1);
    entries.push_back({Entry::Kind::Variable, std::string(assigned), rangeWithin(text, assigned),
                       std::string(rest), rangeWithin(text, rest)});
  } else {
    const std::optional<ByteRange> keyRange = findWritten(text, keyOffset, key);
    const bool isVariable = keyRange && isVariableName(key);
    Entry entry{Entry::Kind::Setting, key, keyRange.value_or(range), std::string(value), range};
    entries.push_back(entry);
    entry.kind = Entry::Kind::Variable;
    if (hasSubstring(value, "$")) entry.value.reset();
    if (isVariable) entries.push_back(std::move(entry));
  }
}

// NOLINTBEGIN(readability-identifier-naming): the library names these.
/// Works on events, so an alias is never expanded.
class YamlReader : public YAML::EventHandler {
 public:
  explicit YamlReader(std::string_view text) : text_(text) {}

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override { advance(); }
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override { advance(); }
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    open(false);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    open(true);
  }
  void OnMapEnd() override { close(); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                const std::string& value) override {
    if (levels_.empty()) return;
    Level& level = levels_.back();
    const auto offset = static_cast<std::size_t>(mark.pos);
    if (level.expectsKey) {
      level.key = value;
      level.keyOffset = offset;
      level.hasTarget = level.hasTarget || value == "_target_";
    } else if (const std::optional<ByteRange> range = findWritten(text_, offset, value)) {
      addValue(text_, level.key, level.keyOffset, *range, entries);
    }
    advance();
  }

  std::vector<Entry> entries;

 private:
  struct Level {
    bool isMap;
    bool expectsKey;
    std::string key;  // A list takes that of its parent.
    std::size_t keyOffset;
    std::size_t firstEntry;
    bool hasTarget = false;
  };

  void open(bool isMap) {
    const Level parent = levels_.empty() ? Level{} : levels_.back();
    levels_.push_back({isMap, isMap, parent.key, parent.keyOffset, entries.size()});
  }
  void close() {
    for (std::size_t i = levels_.back().firstEntry; levels_.back().hasTarget && i < entries.size();
         ++i)
      entries[i].isArgument = true;
    levels_.pop_back();
    advance();
  }
  void advance() {
    if (!levels_.empty() && levels_.back().isMap)
      levels_.back().expectsKey = !levels_.back().expectsKey;
  }

  std::string_view text_;
  std::vector<Level> levels_;
};
// NOLINTEND(readability-identifier-naming)

class TomlReader {
 public:
  explicit TomlReader(std::string_view text) : text_(text), lines_(split(text, '\n')) {}

  [[nodiscard]] std::uint32_t offsetOf(toml::source_position position) const {
    if (position.line == 0 || position.line > lines_.size()) return 0;
    const std::string_view line = lines_[position.line - 1];
    return rangeWithin(text_, line.substr(offsetOfCharacter(line, position.column - 1))).begin;
  }

  void read(const toml::node& node, const toml::key& key) {
    if (const toml::table* table = node.as_table()) {
      for (const auto& [name, value] : *table) read(value, name);
    } else if (const toml::array* array = node.as_array()) {
      for (const toml::node& item : *array) read(item, key);
    } else if (const auto* value = node.as_string()) {
      const std::optional<ByteRange> range =
          findWritten(text_, offsetOf(node.source().begin), value->get());
      if (range)
        addValue(text_, std::string(key.str()), offsetOf(key.source().begin), *range, entries);
    }
  }

  std::vector<Entry> entries;

 private:
  std::string_view text_;
  std::vector<std::string_view> lines_;
};

}  // namespace

Document readYaml(std::string_view text) {
  std::istringstream stream{std::string(text)};
  YamlReader reader(text);
  try {
    YAML::Parser parser(stream);
    // The parser yields empty documents for ever after a stray comma.
    std::size_t budget = text.size() / 4 + 1;
    while (budget-- > 0 && parser.HandleNextDocument(reader)) continue;
  } catch (const YAML::DeepRecursion& error) {
    return DocumentError{0, say("lists and maps are nested {} deep, which is the limit",
                                "列表和映射的嵌套达到了 {} 层的上限", error.depth())};
  } catch (const YAML::Exception& error) {
    return DocumentError{static_cast<std::uint32_t>(
                             std::clamp<long>(error.mark.pos, 0, static_cast<long>(text.size()))),
                         say("invalid YAML: {}", "YAML 语法错误：{}", error.msg)};
  }
  return std::move(reader.entries);
}

Document readJson(std::string_view text) {
  std::vector<Entry> entries;
  const auto visit = [&](const std::vector<JsonStep>& path, const std::string&, ByteRange range) {
    const auto named =
        std::find_if(path.rbegin(), path.rend(), [](const JsonStep& step) { return !step.index; });
    // A list at the top holds records, such as the results of earlier runs, and no settings.
    if (named == path.rend() || path.front().index) return;
    addValue(text, named->key, text.rfind('"' + named->key + '"', range.begin), range, entries);
  };
  if (const std::optional<JsonError> error = visitJsonStrings(text, visit)) {
    return DocumentError{error->offset, say("invalid JSON: {}", "JSON 语法错误：{}", error->cause)};
  }
  return entries;
}

Document readToml(std::string_view text) {
  TomlReader reader(text);
  try {
    reader.read(parseTomlTable(text), {});
  } catch (const toml::parse_error& error) {
    return DocumentError{reader.offsetOf(error.source().begin),
                         say("invalid TOML: {}", "TOML 语法错误：{}", error.description())};
  }
  return std::move(reader.entries);
}

}  // namespace att
