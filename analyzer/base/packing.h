#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "analyzer/base/edit.h"
#include "analyzer/base/message.h"
#include "analyzer/base/strings.h"

// Structures as compact bytes. One `transfer` function for each type serves both directions, so
// the two cannot disagree. The bytes are only ever read by the build that wrote them.

namespace att {

class Packer {
 public:
  static constexpr bool kReads = false;

  void number(std::uint64_t value) {
    char* const start = room(10);
    char* end = start;
    for (; value >= 0x80; value >>= 7) *end++ = static_cast<char>(value | 0x80);
    *end++ = static_cast<char>(value);
    size_ += static_cast<std::size_t>(end - start);
  }
  /// For a hash, which has no leading zeros to save.
  void word(std::uint64_t value) { append({reinterpret_cast<const char*>(&value), sizeof(value)}); }
  void text(std::string_view value) {
    number(value.size());
    append(value);
  }
  /// Leaves out the start that `value` shares with `base`.
  void textLike(std::string_view value, std::string_view base) {
    const std::size_t shared =
        value.starts_with(base)
            ? base.size()
            : static_cast<std::size_t>(std::ranges::mismatch(value, base).in1 - value.begin());
    number(shared);
    text(value.substr(shared));
  }

  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }
  void reserve(std::size_t size) { buffer_.resize(std::max(size, buffer_.size())); }
  void clear() { size_ = 0; }

 private:
  char* room(std::size_t size) {
    if (buffer_.size() - size_ < size) [[unlikely]]
      buffer_.resize(size_ + size_ / 2 + size + 64);
    return buffer_.data() + size_;
  }
  void append(std::string_view bytes) {
    std::ranges::copy(bytes, room(bytes.size()));
    size_ += bytes.size();
  }

  std::string buffer_;  // Longer than what is packed, since growing it for each byte is slow.
  std::size_t size_ = 0;
};

class Unpacker {
 public:
  static constexpr bool kReads = true;

  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    if (rest_.empty() || (rest_.front() & 0x80) != 0) return longNumber();
    const auto value = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return value;
  }
  std::uint64_t word() {
    std::uint64_t value = 0;
    const std::string_view bytes = take(sizeof(value));
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }
  std::string_view text() { return take(number()); }
  std::string textLike(std::string_view base) {
    const std::string_view shared = base.substr(0, number());
    return std::string(shared).append(text());
  }
  /// Of items that take at least a byte each.
  std::size_t count() {
    const std::uint64_t items = number();
    if (items > rest_.size()) throw std::out_of_range("packed data ends early");
    return items;
  }

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::uint64_t longNumber() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      value |= std::uint64_t{byte & 0x7FU} << (shift & 63);
      if (byte < 0x80) return value;
    }
  }
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw std::out_of_range("packed data ends early");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

/// With no room to spare.
inline std::string concatenated(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string whole;
  whole.reserve(size);
  for (const std::string_view part : parts) whole += part;
  return whole;
}

template <typename Archive, typename... Items>
void transferAll(Archive& archive, Items&... items) {
  (transfer(archive, items), ...);
}

template <std::derived_from<Packer> Archive, typename... Items>
void pack(Archive& packer, const Items&... items) {
  transferAll(packer, const_cast<Items&>(items)...);
}

template <typename Item, std::derived_from<Unpacker> Archive>
Item unpack(Archive& unpacker) {
  Item item{};
  transfer(unpacker, item);
  return item;
}

/// Defines `transfer` for a struct. A field that is not listed is a compile error.
#define ATT_PACKED_FIELDS(Type, ...)             \
  template <typename Archive>                    \
  void transfer(Archive& archive, Type& whole) { \
    auto& [__VA_ARGS__] = whole;                 \
    transferAll(archive, __VA_ARGS__);           \
  }

template <typename Archive, typename Item>
  requires std::integral<Item> || std::is_enum_v<Item>
void transfer(Archive& archive, Item& item) {
  if constexpr (Archive::kReads) {
    item = static_cast<Item>(archive.number());
  } else if constexpr (std::is_signed_v<Item>) {
    archive.number(static_cast<std::make_unsigned_t<Item>>(item));
  } else {
    archive.number(static_cast<std::uint64_t>(item));
  }
}

template <typename Archive>
void transfer(Archive& archive, std::string& text) {
  if constexpr (Archive::kReads) {
    text = archive.text();
  } else {
    archive.text(text);
  }
}

/// Unpacked, it points into the packed bytes.
template <typename Archive>
void transfer(Archive& archive, std::string_view& text) {
  if constexpr (Archive::kReads) {
    text = archive.text();
  } else {
    archive.text(text);
  }
}

template <typename Archive, typename Item>
void transfer(Archive& archive, std::optional<Item>& item) {
  bool isPresent = item.has_value();
  transfer(archive, isPresent);
  if constexpr (Archive::kReads) {
    if (isPresent) transfer(archive, item.emplace());
  } else if (item) {
    transfer(archive, *item);
  }
}

template <typename Archive, typename First, typename Second>
void transfer(Archive& archive, std::pair<First, Second>& pair) {
  transferAll(archive, pair.first, pair.second);
}

template <typename Archive, typename Item>
void transfer(Archive& archive, std::vector<Item>& items) {
  if constexpr (Archive::kReads) {
    items.resize(archive.count());
  } else {
    archive.number(items.size());
  }
  for (Item& item : items) transfer(archive, item);
}

template <typename Archive, typename Item, std::size_t Size>
void transfer(Archive& archive, std::array<Item, Size>& items) {
  for (Item& item : items) transfer(archive, item);
}

template <typename Archive, typename Item>
void transfer(Archive& archive, StringMap<Item>& items) {
  if constexpr (Archive::kReads) {
    const std::size_t count = archive.count();
    items.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
      transfer(archive, items[std::string(archive.text())]);
  } else {
    archive.number(items.size());
    for (auto& [key, item] : items) pack(archive, key, item);
  }
}

template <typename Archive>
void transfer(Archive& archive, StringSet& items) {
  if constexpr (Archive::kReads) {
    for (std::size_t left = archive.count(); left > 0; --left) items.emplace(archive.text());
  } else {
    archive.number(items.size());
    for (const std::string& item : items) archive.text(item);
  }
}

ATT_PACKED_FIELDS(Digest, high, low)
ATT_PACKED_FIELDS(ByteRange, begin, end)
ATT_PACKED_FIELDS(Edit, range, text)
ATT_PACKED_FIELDS(Message, en, zh)

}  // namespace att
