#include "analyzer/semantic/guards.h"

#include <algorithm>

#include "analyzer/semantic/device_words.h"

namespace att {
namespace {

constexpr int kDeepestTest = 8;
constexpr std::string_view kFlagLead = "use_";

/// Outside PyTorch each device may have a flag of its own, as in `if use_gpu ... elif use_npu`.
/// In a file with no flag for the NPU, `use_gpu` stands for the NPU after the move.
bool isDeviceFlag(const Model& model, std::string_view name) {
  const Knowledge& knowledge = model.knowledge();
  return knowledge.hasOnlyDialect() && name.starts_with(kFlagLead) &&
         std::ranges::any_of(knowledge.devices.npuWords, [&](const std::string& word) {
           return hasSubstring(model.tree().source(), std::string(kFlagLead) + word);
         });
}

bool mentionsNpuAtAll(const Model& model) {
  const std::string_view source = model.tree().source();
  const auto occurs = [&](const std::string& word) {
    // "input" holds "npu", and is in nearly every file.
    for (std::size_t at = findInCode(source, word); at != std::string_view::npos;
         at = findInCode(source, word, at + 1)) {
      if (!source.substr(at + word.size()).starts_with('t')) return true;
    }
    return hasSubstring(source, toUpper(word)) ||
           hasSubstring(source, toUpper(word.substr(0, 1)) + word.substr(1));
  };
  return std::ranges::any_of(model.knowledge().devices.npuWords, occurs) ||
         std::ranges::any_of(model.knowledge().backends.npuWords, occurs);
}

bool isNegation(const Tree& tree, NodeId test) {
  if (tree.is(test, NodeKind::UnaryOp)) return tree[test].op == Operator::Not;
  if (!tree.is(test, NodeKind::Compare)) return false;
  const NodeId comparison = tree.child(test, Role::Item);
  const Operator op = tree[comparison].op;
  const bool negative = op == Operator::NotEqual || op == Operator::NotIn || op == Operator::IsNot;
  const NodeId right = tree.child(comparison, Role::Value);
  const bool withAbsence = tree.is(right, NodeKind::None) || tree.text(right) == "0";
  return withAbsence ? op == Operator::Is || op == Operator::Equal : negative;
}

}  // namespace

Guards::Guards(const Model& model) : model_(model), tree_(model.tree()) {
  if (!mentionsNpuAtAll(model)) return;
  mentions_.assign(tree_.size(), 0);
  offNpu_.assign(tree_.size(), false);
  for (NodeId node = tree_.size(); node-- > 1;) {
    mentions_[node] |= ownMentions(node);
    mentions_[tree_.parent(node)] |= mentions_[node];
  }
  for (NodeId node = 0; node < tree_.size(); ++node) {
    if ((mentions_[node] & kNpu) == 0 || offNpu_[node]) continue;
    switch (tree_.kind(node)) {
      case NodeKind::If:
      case NodeKind::IfExp:
        markBranch(node);
        break;
      case NodeKind::Block:
        markSiblingBranches(node);
        break;
      case NodeKind::Try:
        markHandlers(node);
        break;
      case NodeKind::Call:
        markAlternatives(node, Role::Argument);
        if (model.knowledge().hasOnlyDialect()) markDefaultAmongChoices(node);
        break;
      case NodeKind::BoolOp:
        if (tree_[node].op == Operator::Or) markAlternatives(node, Role::Item);
        break;
      case NodeKind::List:
      case NodeKind::Tuple:
      case NodeKind::Set:
      case NodeKind::Dict:
      case NodeKind::Match:
      case NodeKind::OrPattern:
        markAlternatives(node, Role::Item);
        break;
      default:
        break;
    }
  }
}

unsigned Guards::mentionsOfWord(std::string_view word) const {
  const Knowledge& knowledge = model_.knowledge();
  if (knowledge.devices.npuWords.contains(word) || knowledge.backends.npuWords.contains(word)) {
    return kNpu;
  }
  const bool isCuda =
      knowledge.devices.words.contains(word) || knowledge.backends.words.contains(word);
  return isCuda ? unsigned{kCuda} : 0U;
}

unsigned Guards::ownMentions(NodeId node) const {
  unsigned found = 0;
  if (tree_.is(node, NodeKind::Name) || tree_.is(node, NodeKind::Identifier)) {
    const std::string lower = toLower(tree_.text(node));
    for (const std::string_view word : split(lower, '_')) found |= mentionsOfWord(word);
    // A name such as `use_cuda` often outlives the move, so it takes the library's own to say CUDA.
    if (!isOneOf(lower, {"cuda", "is_cuda", "is_nccl_available", "is_compiled_with_cuda"}) &&
        !isDeviceFlag(model_, lower))
      found &= ~kCuda;
  } else if (tree_.is(node, NodeKind::String)) {
    const std::string_view key = tree_.text(node).substr(1, tree_.text(node).size() - 2);
    if (isDeviceFlag(model_, key)) return mentionsOfWord(key.substr(kFlagLead.size()));
    for (const std::string& word : deviceWords(model_.knowledge(), tree_, node)) {
      found |= mentionsOfWord(word);
    }
  }
  return found;
}

bool Guards::holdsOnNpu(NodeId test, bool outcome, int depth) const {
  if ((mentions_[test] & kNpu) == 0 || depth > kDeepestTest) return false;
  if (tree_.is(test, NodeKind::BoolOp)) {
    const std::vector<NodeId> items = tree_.children(test).toVector();
    const auto holds = [&](NodeId item) { return holdsOnNpu(item, outcome, depth + 1); };
    return (tree_[test].op == Operator::And) == outcome ? std::ranges::all_of(items, holds)
                                                        : std::ranges::any_of(items, holds);
  }
  if (tree_.is(test, NodeKind::UnaryOp) && isNegation(tree_, test)) {
    return holdsOnNpu(tree_.child(test, Role::Value), !outcome, depth + 1);
  }
  if (tree_.is(test, NodeKind::Compare)) {
    // `torch.npu.device_count() > 1` depends on the host.
    const NodeId right = tree_.child(tree_.child(test, Role::Item), Role::Value);
    if (tree_.is(right, NodeKind::Number) && tree_.text(right) != "0") return false;
  }
  // A flag such as `args.no_npu` or `use_npu` may be off; a probe or a comparison is not.
  const bool isProbe = tree_.is(test, NodeKind::Call) || tree_.is(test, NodeKind::Compare) ||
                       tree_.name(test) == "is_npu" || tree_.is(test, NodeKind::Name);
  return isProbe && !hasSubstring(toLower(tree_.text(test)), "no_npu") &&
         isNegation(tree_, test) != outcome;
}

void Guards::markBranch(NodeId branch) {
  const NodeId test = tree_.child(branch, Role::Test);
  const NodeId body = tree_.child(branch, Role::Body);
  const NodeId orElse = tree_.child(branch, Role::OrElse);
  if (holdsOnNpu(test, true)) return mark(orElse);
  if (holdsOnNpu(test, false)) return mark(body);
  if (orElse == kNoNode) return;
  const bool negated = isNegation(tree_, test);
  const NodeId otherArm = negated ? body : orElse;
  if (mentions_[test] == kCuda && (mentions_[otherArm] & kNpu) != 0) {
    mark(test);
    mark(negated ? orElse : body);
  } else if (mentions_[test] == kNpu && (mentions_[body] & kNpu) != 0 && !negated) {
    // `if args.npu and ...`: the arm that asks for CUDA next is a choice, not a leftover.
    const NodeId nextTest = tree_.child(orElse, Role::Test);
    if (tree_.is(test, NodeKind::Attribute)) return mark(orElse);
    if (nextTest != kNoNode && mentions_[nextTest] == kCuda) {
      mark(nextTest);
      mark(tree_.child(orElse, Role::Body));
    }
  }
}

void Guards::markSiblingBranches(NodeId block) {
  std::vector<NodeId> cudaArms;
  bool npuArmInRun = false;
  const auto closeRun = [&] {
    for (const NodeId arm : npuArmInRun ? cudaArms : std::vector<NodeId>()) {
      mark(tree_.child(arm, Role::Test));
      mark(tree_.child(arm, Role::Body));
    }
    cudaArms.clear();
    npuArmInRun = false;
  };
  bool npuHasLeft = false;
  for (const NodeId statement : tree_.children(block)) {
    if (npuHasLeft) mark(statement);
    if (!tree_.is(statement, NodeKind::If)) {
      closeRun();
      continue;
    }
    const NodeId test = tree_.child(statement, Role::Test);
    if (mentions_[test] == kCuda && !isNegation(tree_, test)) cudaArms.push_back(statement);
    if (!holdsOnNpu(test, true)) continue;
    npuArmInRun = npuArmInRun || mentions_[test] == kNpu;
    const NodeId last = tree_.lastChild(tree_.child(statement, Role::Body));
    npuHasLeft = npuHasLeft || tree_.is(last, NodeKind::Return);
  }
  closeRun();
}

void Guards::markAlternatives(NodeId parent, Role role) {
  const auto label = [&](NodeId item) -> unsigned {
    if (tree_.is(item, NodeKind::Pair)) item = tree_.child(item, Role::Key);
    if (tree_.is(item, NodeKind::MatchCase)) return mentions_[tree_.child(item, Role::Target)];
    if (tree_.is(parent, NodeKind::BoolOp)) return mentions_[item];
    // An index makes it one place among several, as in ["cuda:0", "npu:1"], not a kind of device.
    return tree_.is(item, NodeKind::String) && std::ranges::none_of(tree_.text(item), isDigit)
               ? mentions_[item]
               : 0;
  };
  const std::vector<NodeId> items = tree_.children(parent, role).toVector();
  if (std::ranges::none_of(items, [&](NodeId item) { return (label(item) & kNpu) != 0; })) return;
  for (const NodeId item : items) {
    if (label(item) == kCuda) mark(item);
  }
}

/// The choices show that the program handles the NPU, so this default is no part of a group.
void Guards::markDefaultAmongChoices(NodeId call) {
  const NodeId choices = findArgument(tree_, call, "choices").value;
  const NodeId fallback = findArgument(tree_, call, "default").value;
  if (choices != kNoNode && tree_.is(fallback, NodeKind::String) &&
      (mentions_[choices] & kNpu) != 0 && mentions_[fallback] == kCuda)
    mark(fallback);
}

void Guards::markHandlers(NodeId tryStatement) {
  const NodeId first = tree_.child(tree_.child(tryStatement, Role::Body), Role::Item);
  const bool isImport = tree_.is(first, NodeKind::Import) || tree_.is(first, NodeKind::ImportFrom);
  if (!isImport || (mentions_[first] & kNpu) == 0) return;
  for (const NodeId handler : tree_.children(tryStatement, Role::Item)) mark(handler);
}

void Guards::mark(NodeId node) {
  if (node == kNoNode) return;
  std::fill(offNpu_.begin() + node, offNpu_.begin() + tree_[node].next, true);
}

bool Guards::provesAccelerator(NodeId test, int depth) const {
  if (test == kNoNode || depth > kDeepestTest || isNegation(tree_, test)) return false;
  if (tree_.is(test, NodeKind::BoolOp)) {
    return tree_[test].op == Operator::And &&
           std::ranges::any_of(tree_.children(test).toVector(),
                               [&](NodeId item) { return provesAccelerator(item, depth + 1); });
  }
  if (tree_.is(test, NodeKind::Name)) {
    const Reaching& reaching = model_.scopes().reaching(test);
    return reaching.bindings.size() == 1 && tree_.is(reaching.bindings[0], NodeKind::Name) &&
           provesAccelerator(assignedValue(tree_, reaching.bindings[0]), depth + 1);
  }
  if (tree_.is(test, NodeKind::Compare)) {
    const NodeId comparison = tree_.child(test, Role::Item);
    const NodeId right = tree_.child(comparison, Role::Value);
    return tree_[comparison].op == Operator::Equal && tree_.is(right, NodeKind::String) &&
           ownMentions(right) != 0;
  }
  return isOneOf(tree_.name(test), {"is_cuda", "is_npu"}) ||
         (tree_.is(test, NodeKind::Call) &&
          isOneOf(model_.calleeName(test), {"torch.cuda.is_available", "torch.npu.is_available"}));
}

bool Guards::needsAccelerator(NodeId place) const {
  for (const auto [parent, node] : Surroundings(tree_, place)) {
    const bool isBranch = tree_.is(parent, NodeKind::If) || tree_.is(parent, NodeKind::IfExp);
    if (isBranch && tree_.role(node) == Role::Body &&
        provesAccelerator(tree_.child(parent, Role::Test), 0)) {
      return true;
    }
    if (tree_.is(parent, NodeKind::BoolOp) && tree_[parent].op == Operator::And) {
      for (NodeId item = parent + 1; item != node; item = tree_[item].next) {
        tree_.spend(10);
        if (provesAccelerator(item, 0)) return true;
      }
    }
  }
  return false;
}

}  // namespace att
