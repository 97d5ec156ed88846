#include "analyzer/documents/toml_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace att {
namespace {

constexpr std::size_t kMostKeyParts = 32;

/// The last byte of the string that starts at `begin`.
std::size_t endOfTomlString(std::string_view text, std::size_t begin) {
  const char quote = text[begin];
  const std::string triple(3, quote);
  const bool isLong = text.substr(begin).starts_with(triple);
  for (std::size_t at = begin + (isLong ? 3 : 1); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (!isLong && text[at] == quote) {
      return at;
    } else if (isLong && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

}  // namespace

toml::table parseTomlTable(std::string_view text) {
  std::size_t dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = text[at];
    if (next == '"' || next == '\'') at = endOfTomlString(text, at);
    if (next == '#') at = std::min(text.find('\n', at), text.size());
    if (next == '#' || next == '\n' || next == ',' || next == '=') dots = 0;
    if (next != '.' || ++dots < kMostKeyParts) continue;
    const auto line = static_cast<toml::source_index>(std::ranges::count(text.substr(0, at), '\n'));
    throw toml::parse_error(fmt::format("a key has over {} parts", kMostKeyParts).c_str(),
                            toml::source_position{line + 1, 1});
  }
  return toml::parse(text);
}

}  // namespace att
