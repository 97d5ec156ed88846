#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "analyzer/syntax/grammar.h"

namespace att::syntax {

/// The walk of a shape whose brackets may be taken apart from byte `from` on. Null if it is wrong.
using PartWalker = std::function<const Walk*(std::string_view shape, std::size_t from)>;

/// Long statements seldom have the same shape, but their arguments, parameters and items do. This
/// puts a walk together from theirs. Empty if there are none, or the grammar reads them otherwise.
std::optional<Walk> walkFromParts(std::string_view shape, std::size_t from,
                                  const PartWalker& walkOf);

}  // namespace att::syntax
