#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analyzer/base/hash.h"

namespace att {

struct StringHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return hashOf(text); }
};

/// A map that can be searched with a string_view, without a copy.
template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;

using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

/// A map whose keys point into text that outlives it.
template <typename T>
using ViewMap = std::unordered_map<std::string_view, T, StringHash>;

/// The value stored under `key`, or null.
template <typename Map, typename Key>
auto* lookup(Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

template <typename Range, typename T>
bool contains(const Range& range, const T& item) {
  return std::find(std::begin(range), std::end(range), item) != std::end(range);
}

inline bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return contains(choices, text);
}

/// As `find`, and several times quicker in a whole file of code.
std::size_t findInCode(std::string_view code, std::string_view part, std::size_t from = 0);

inline bool hasSubstring(std::string_view text, std::string_view part) {
  constexpr std::size_t kShortText = 256;
  return (text.size() > kShortText ? findInCode(text, part) : text.find(part)) !=
         std::string_view::npos;
}

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// True for the bytes of an identifier. Every byte of a non-ASCII character counts.
inline bool isWordByte(char c) {
  return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// The number that the whole text spells.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

/// Apple's libc++ has no from_chars for floating point.
template <>
std::optional<double> parseNumber<double>(std::string_view text);

/// Parts of a dotted name: "a", "a.b" and "c" for "a.b.c". A plain name has an empty parent.
inline std::string_view firstComponent(std::string_view name) {
  return name.substr(0, name.find('.'));
}
inline std::string_view parentName(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}
inline std::string_view lastComponent(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

/// True if the dotted `name` is `ancestor` or lies under it.
inline bool isWithin(std::string_view name, std::string_view ancestor) {
  return name.starts_with(ancestor) &&
         (name.size() == ancestor.size() || name[ancestor.size()] == '.');
}

/// The candidate with the fewest edits from `word`; empty only if there is no candidate.
std::string_view nearest(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace att
