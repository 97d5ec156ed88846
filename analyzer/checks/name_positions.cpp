#include "analyzer/checks/checks.h"
#include "analyzer/checks/search.h"

namespace att {
namespace {

constexpr std::string_view kPrefix = "cuda:";

/// A number, or the length of the text that `len` is given.
std::optional<std::size_t> positionAt(const Model& model, NodeId bound) {
  const Tree& tree = model.tree();
  if (tree.is(bound, NodeKind::Number)) return parseNumber<std::size_t>(tree.text(bound));
  if (!tree.is(bound, NodeKind::Call) || model.calleeName(bound) != "builtins.len")
    return std::nullopt;
  const NodeId text = positionalArgument(tree, bound, 0);
  // The length of a variable follows the name that it holds.
  const auto literal =
      tree.is(text, NodeKind::String) ? model.valueOf(text).exactString() : std::nullopt;
  return literal && kPrefix.starts_with(*literal) ? std::optional(literal->size()) : std::nullopt;
}

bool isComparedWithCuda(const Model& model, NodeId cut) {
  const Tree& tree = model.tree();
  NodeId test = tree.parent(cut);
  if (tree.is(test, NodeKind::Comparison)) test = tree.parent(test);
  return tree.is(test, NodeKind::Compare) &&
         anyNode(tree, test, NodeKind::String, [&](NodeId text) {
           return model.valueOf(text).exactString().value_or("").starts_with("cuda");
         });
}

}  // namespace

std::vector<NodeId> findCutsAtCudaLength(const Model& model) {
  const Tree& tree = model.tree();
  return nodesWhere(tree, 0, NodeKind::Subscript, [&](NodeId cut) {
    if (tree[cut].flags != 0) return false;
    const NodeId index = tree.child(cut, Role::Index);
    if (!tree.is(index, NodeKind::Slice)) return positionAt(model, index) == kPrefix.size();
    if (tree.child(index, Role::Step) != kNoNode) return false;
    const NodeId start = tree.child(index, Role::Left);
    if (start != kNoNode && positionAt(model, start) != 0U)
      return positionAt(model, start) == kPrefix.size();
    const std::size_t end = positionAt(model, tree.child(index, Role::Right)).value_or(0);
    return (end == kPrefix.size() || end + 1 == kPrefix.size()) && isComparedWithCuda(model, cut);
  });
}

}  // namespace att
