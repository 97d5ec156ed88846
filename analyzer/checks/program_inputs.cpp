#include "analyzer/checks/checks.h"
#include "analyzer/semantic/flow_builder.h"

namespace att {
namespace {

bool isBeforeReplace(const Tree& tree, NodeId node) {
  return tree.is(tree.parent(node), NodeKind::Attribute) &&
         tree.name(tree.parent(node)) == "replace";
}

bool isTranslated(const Model& model, NodeId node) {
  const Tree& tree = model.tree();
  const NodeId call = callTaking(tree, node);
  return call != kNoNode && model.knowledge().translates(model.valueOf(call + 1));
}

}  // namespace

std::vector<NodeId> findProgramInputs(const Model& model) {
  std::vector<NodeId> inputs;
  for (NodeId node = 0; node < model.tree().size(); ++node) {
    // The fixes must not match their own results.
    if (isProgramInput(model, node) && !isTranslated(model, node) &&
        !isBeforeReplace(model.tree(), node))
      inputs.push_back(node);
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
