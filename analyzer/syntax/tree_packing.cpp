#include "analyzer/base/packing.h"
#include "analyzer/syntax/tree.h"

namespace att {
namespace {

constexpr unsigned kHasDetails = 0x40;

}  // namespace

std::string Tree::packed() const {
  Packer packer;
  packer.reserve(6 * nodes_.size());
  pack(packer, comments_, parenthesized_, nodes_.size());
  std::uint32_t begin = 0;
  for (NodeId id = 0; id < size(); ++id) {
    const Node& node = nodes_[id];
    const bool hasDetails = node.op != Operator::None || node.flags != 0;
    // The difference may wrap round, and then does so again when it is added.
    pack(packer, node.kind, static_cast<unsigned>(node.role) | (hasDetails ? kHasDetails : 0),
         node.range.begin - begin, node.range.size(), node.next - id);
    if (hasDetails) pack(packer, node.op, node.flags);
    begin = node.range.begin;
  }
  return std::string(packer.bytes());
}

Tree Tree::unpacked(std::string_view text, std::string_view bytes) {
  Tree tree;
  tree.text_ = text;
  Unpacker unpacker(bytes);
  transferAll(unpacker, tree.comments_, tree.parenthesized_);
  tree.nodes_.resize(unpacker.count());
  std::uint32_t begin = 0;
  for (NodeId id = 0; id < tree.size(); ++id) {
    Node& node = tree.nodes_[id];
    node.kind = unpack<NodeKind>(unpacker);
    const auto role = unpack<unsigned>(unpacker);
    node.role = static_cast<Role>(role & ~kHasDetails);
    begin += unpack<std::uint32_t>(unpacker);
    node.range = {begin, begin + unpack<std::uint32_t>(unpacker)};
    node.next = id + unpack<NodeId>(unpacker);
    if ((role & kHasDetails) != 0) transferAll(unpacker, node.op, node.flags);
    node.parent = id - 1;
    while (node.parent != kNoNode && tree.nodes_[node.parent].next <= id)
      node.parent = tree.nodes_[node.parent].parent;
  }
  tree.renewSteps();
  return tree;
}

}  // namespace att
