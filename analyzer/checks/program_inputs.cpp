#include "analyzer/checks/checks.h"
#include "analyzer/semantic/flow_builder.h"

namespace att {
namespace {

/// As the fixes leave it: in a translator's call, or before `.replace`.
bool isTranslated(const Model& model, NodeId node) {
  const Tree& tree = model.tree();
  const NodeId outer = tree.parent(node);
  if (tree.is(outer, NodeKind::Attribute) && tree.name(outer) == "replace") return true;
  const NodeId call = callTaking(tree, node);
  return call != kNoNode && model.knowledge().translates(model.valueOf(call + 1));
}

}  // namespace

std::vector<NodeId> findProgramInputs(const Model& model) {
  std::vector<NodeId> inputs;
  for (NodeId node = 0; node < model.tree().size(); ++node) {
    if (isProgramInput(model, node) && !isTranslated(model, node)) inputs.push_back(node);
  }
  return inputs;
}

std::vector<NodeId> findSettingReads(const Model& model) {
  const Tree& tree = model.tree();
  std::vector<NodeId> reads;
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (isSettingRead(model, node) && !isTranslated(model, node)) reads.push_back(node);
  }
  return reads;
}

}  // namespace att
