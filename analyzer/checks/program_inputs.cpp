#include "analyzer/checks/checks.h"
#include "analyzer/semantic/flow_builder.h"

namespace att {
namespace {

/// In any framework's spelling, since a file that only reads the input has no dialect.
bool namesNpu(const Knowledge& knowledge, const std::string& word) {
  return knowledge.devices.npuWords.contains(word) ||
         std::ranges::any_of(knowledge.dialects, [&](const auto& dialect) {
           return dialect.second.devices.npuWords.contains(word);
         });
}

/// As in `sys.argv[1].replace("cuda", "npu")`.
bool isRenamedForNpu(const Model& model, NodeId node) {
  const Tree& tree = model.tree();
  const NodeId method = tree.parent(node);
  if (!tree.is(method, NodeKind::Attribute) || tree.name(method) != "replace") return false;
  const NodeId call = callOf(tree, method);
  if (call == kNoNode) return false;
  const auto word = model.valueOf(positionalArgument(tree, call, 1)).exactString();
  return word && namesNpu(model.knowledge(), toLower(*word));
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
    if (isProgramInput(model, node) && !isTranslated(model, node) && !isRenamedForNpu(model, node))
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
