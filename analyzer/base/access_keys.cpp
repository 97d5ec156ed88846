#include "analyzer/base/access_keys.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <set>

#include "analyzer/base/strings.h"

namespace att {
namespace {

constexpr std::size_t kShortestKey = 6;
constexpr std::size_t kShortestBareKey = 12;
constexpr std::size_t kLongestKey = 2000;
constexpr std::size_t kLongestSignIn = 600;

bool isKeyByte(char c) {
  return (isWordByte(c) && static_cast<unsigned char>(c) < 0x80) || c == '+' || c == '/' ||
         c == '-';
}

bool isKeyName(std::string_view spelt) {
  const std::string name = replaceAll(toLower(spelt), "-", "_");
  const auto endsWith = [&](std::string_view word) {
    return name == word || name.ends_with("_" + std::string(word));
  };
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"ak", "sk", "access_key", "access_key_id",
                                              "accesskey", "accesskeyid", "secret_key", "secretkey",
                                              "secretaccesskey", "security_token"},
      endsWith);
}

/// An access key has 20 capitals and digits, and a secret key 40 of both cases.
bool hasKeyShape(std::string_view word) {
  if (word.size() != 20 && word.size() != 40) return false;
  const auto count = [&](char first, char last) {
    return static_cast<std::size_t>(
        std::ranges::count_if(word, [&](char c) { return c >= first && c <= last; }));
  };
  const std::size_t digits = count('0', '9');
  const std::size_t upper = count('A', 'Z');
  const std::size_t lower = count('a', 'z');
  if (digits + upper + lower != word.size() || upper < 8) return false;
  return word.size() == 20 ? lower == 0 : lower > 0 && digits > 0;
}

/// The string whose quote is at `at`, or "".
std::string_view quotedAt(std::string_view text, std::size_t at) {
  if (at >= text.size() || (text[at] != '"' && text[at] != '\'')) return {};
  const std::string_view rest = text.substr(at + 1, kLongestKey);
  const std::size_t end = rest.find_first_of(std::string{text[at], '\n'});
  return end == std::string_view::npos ? std::string_view() : rest.substr(0, end);
}

/// What follows a name that ends at `at`: `= "x"`, `"]: "x"`, `", default="x"`, `: str = "x"`,
/// `=x`.
std::string_view valueAfter(std::string_view text, std::size_t at) {
  const bool isQuoted = at < text.size() && (text[at] == '"' || text[at] == '\'');
  const std::size_t start = at + (isQuoted ? 1 : 0);
  at = start;
  for (std::size_t last = std::string_view::npos; last != at && at - start < 80;) {
    last = at;
    for (const std::string_view filler :
         {" ", "\t", "]", "(\n", "\\\n", "=", ":", "str", "type", "default", "(", "r\"", "b\""}) {
      if (text.substr(at).starts_with(filler)) at += filler.ends_with('"') ? 1 : filler.size();
    }
    if (isQuoted && text.substr(at).starts_with(',')) ++at;
  }
  if (const std::string_view quoted = quotedAt(text, at); !quoted.empty()) return quoted;
  std::size_t end = at;
  while (end < text.size() && isKeyByte(text[end])) ++end;
  const std::string_view bare = text.substr(at, end - at);
  const bool isValue = bare.size() >= kShortestBareKey && std::ranges::any_of(bare, isDigit);
  return isValue ? bare : std::string_view();
}

template <typename Visit>
void forEachWord(std::string_view text, Visit visit) {
  static const std::array<std::uint8_t, 256> kInWord = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte)
      table[byte] = isWordByte(static_cast<char>(byte)) || byte == '-' ? 1 : 0;
    return table;
  }();
  // Where words start and end is gathered without a branch, which could not be predicted.
  constexpr std::size_t kBlock = 64;
  std::size_t start = 0;
  std::uint64_t isInWord = 0;
  for (std::size_t first = 0; first <= text.size(); first += kBlock) {
    const std::string_view block = text.substr(first, kBlock);
    std::uint64_t inWord = 0;
    for (std::size_t at = block.size(); at-- > 0;)
      inWord = 2 * inWord + kInWord[static_cast<unsigned char>(block[at])];
    for (std::uint64_t edges = inWord ^ (inWord << 1 | isInWord); edges != 0; edges &= edges - 1) {
      const std::size_t at = first + static_cast<std::size_t>(std::countr_zero(edges));
      if (isInWord != 0) visit(text.substr(start, at - start), at);
      start = at;
      isInWord ^= 1;
    }
  }
}

/// The strings among the arguments are keys, and so are the values of the variables there.
void readSignIn(std::string_view arguments, std::set<std::string_view>& keys,
                std::set<std::string_view>& variables) {
  int depth = 0;
  bool isKey = true;
  for (std::size_t at = 0; at < arguments.size() && (at == 0 || depth > 0); ++at) {
    const char c = arguments[at];
    depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    isKey = isKey || (c == ',' && depth == 1);
    if (c == '"' || c == '\'') {
      const std::string_view quoted = quotedAt(arguments, at);
      if (isKey && depth == 1 && !hasSubstring(quoted, ".")) keys.insert(quoted);
      if (isKey && depth > 1) variables.insert(quoted);
      at += quoted.size() + 1;
    } else if (isWordByte(c)) {
      const std::size_t start = at;
      while (at + 1 < arguments.size() && isWordByte(arguments[at + 1])) ++at;
      const std::string_view word = arguments.substr(start, at + 1 - start);
      if (depth == 1 && trim(arguments.substr(at + 1)).starts_with('=')) {
        isKey = isKeyName(word) || word == "token";
      } else if (isKey) {
        variables.insert(word);
      }
    }
  }
}

bool mayBeKeyName(std::string_view word) {
  const char last = static_cast<char>(word.back() | 0x20);
  const char before = word.size() < 2 ? ' ' : static_cast<char>(word[word.size() - 2] | 0x20);
  return (last == 'k' && (before == 'a' || before == 's')) || (last == 'd' && before == 'i') ||
         ((last == 'y' || last == 'n') && before == 'e');
}

}  // namespace

std::vector<std::string> accessKeysIn(std::string_view text) {
  std::set<std::string_view> keys;
  std::set<std::string_view> variables;
  forEachWord(text, [&](std::string_view word, std::size_t end) {
    if (hasKeyShape(word)) keys.insert(word);
    if (mayBeKeyName(word) && isKeyName(word)) {
      const std::string_view value = valueAfter(text, end);
      if (!isKeyName(value) && !hasSubstring(value, " ")) keys.insert(value);
    }
    if (word == "set_auth" || word == "ObsClient")
      readSignIn(text.substr(end, kLongestSignIn), keys, variables);
  });
  if (!variables.empty()) {
    forEachWord(text, [&](std::string_view word, std::size_t end) {
      if (variables.contains(word) && !isOneOf(word, {"getenv", "get", "environ"}))
        keys.insert(valueAfter(text, end));
    });
  }
  std::erase_if(keys, [](std::string_view key) { return key.size() < kShortestKey; });
  return {keys.begin(), keys.end()};
}

std::string withoutKeys(std::string text, const std::vector<std::string>& keys) {
  const auto hide = [&](std::size_t at, std::size_t size) {
    // Other bytes stay, so that the text keeps its columns and remains valid.
    for (std::size_t end = at + size; at < end; ++at) {
      if (static_cast<unsigned char>(text[at]) < 0x80) text[at] = '*';
    }
  };
  for (const std::string_view key : keys) {
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1))
      hide(at, key.size());
    for (std::size_t size = key.size() - 1; size >= 3; --size) {
      if (text.starts_with(key.substr(key.size() - size))) hide(0, size);
      if (text.ends_with(key.substr(0, size))) hide(text.size() - size, size);
      if (const std::size_t at = text.find(std::string(key.substr(0, size)) + "...");
          at != std::string::npos)
        hide(at, size);
    }
  }
  return text;
}

}  // namespace att
