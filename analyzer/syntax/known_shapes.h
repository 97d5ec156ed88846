#pragma once

#include <cstddef>
#include <memory>
#include <shared_mutex>
#include <string_view>
#include <variant>
#include <vector>

#include "analyzer/base/strings.h"
#include "analyzer/syntax/grammar.h"
#include "analyzer/syntax/mask.h"

namespace att::syntax {

/// The shapes that tree-sitter has parsed, for all threads. A walk lives as long as its set.
class KnownShapes {
 public:
  /// A set that has grown too large makes way for a new one.
  static std::shared_ptr<KnownShapes> current();

  /// For each clause, null if its shape is new.
  [[nodiscard]] std::vector<const Walk*> find(const Mask& mask, std::size_t clauses) const;

  /// As parseShape.
  std::variant<const Walk*, std::size_t> walkOf(std::string_view shape) {
    return walkOf(shape, 0, 0);
  }

 private:
  std::variant<const Walk*, std::size_t> walkOf(std::string_view shape, std::size_t from,
                                                int depth);
  const Walk& add(std::string_view shape, const Walk& walk);

  mutable std::shared_mutex lock_;
  StringMap<Walk> walks_;
  std::size_t bytes_ = 0;
};

}  // namespace att::syntax
