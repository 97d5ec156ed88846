#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "analyzer/engine/target.h"
#include "analyzer/semantic/model.h"

// The words under which `syntax:` and `support:` patterns find a place.

namespace att {

inline constexpr auto kSyntaxNames = std::to_array<std::string_view>({"try",
                                                                      "del",
                                                                      "import",
                                                                      "global",
                                                                      "nonlocal",
                                                                      "match",
                                                                      "class",
                                                                      "nested-function",
                                                                      "lambda",
                                                                      "yield",
                                                                      "await",
                                                                      "walrus",
                                                                      "set",
                                                                      "loop-else",
                                                                      "nested-comprehension",
                                                                      "filtered-comprehension",
                                                                      "chained-comparison",
                                                                      "identity-test",
                                                                      "branch",
                                                                      "for",
                                                                      "index",
                                                                      "index-write",
                                                                      "annotated-assignment"});

/// The construct that a node is, with what a pattern may test of it.
struct Construct {
  std::string_view name;
  NodeId value = kNoNode;
  NodeId receiver = kNoNode;
};

std::vector<Construct> constructsAt(const Tree& tree, NodeId node);

std::vector<std::string_view> supportVerdicts();

/// What the tables say of a call of `api` on `input`.
std::vector<std::string_view> verdictsOn(std::string_view api, const Value& input,
                                         const Target& target, const Knowledge& knowledge);

}  // namespace att
