#include "analyzer/engine/site_keys.h"

#include "analyzer/engine/api_tables.h"
#include "analyzer/semantic/tensor_facts.h"

namespace att {
namespace {

std::string_view plainConstruct(NodeKind kind) {
  switch (kind) {
    case NodeKind::Try:
      return "try";
    case NodeKind::Delete:
      return "del";
    case NodeKind::Import:
    case NodeKind::ImportFrom:
      return "import";
    case NodeKind::Global:
      return "global";
    case NodeKind::Nonlocal:
      return "nonlocal";
    case NodeKind::Match:
      return "match";
    case NodeKind::ClassDef:
      return "class";
    case NodeKind::FunctionDef:
      return "nested-function";
    case NodeKind::Lambda:
      return "lambda";
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
      return "yield";
    case NodeKind::Await:
      return "await";
    case NodeKind::NamedExpr:
      return "walrus";
    case NodeKind::Set:
    case NodeKind::SetComp:
      return "set";
    case NodeKind::AnnAssign:
      return "annotated-assignment";

    default:
      return "";
  }
}

/// A short list is no evidence: hundreds of APIs list only float32, `Tensor.dim` among them.
bool lacksWideDtype(const SupportRow& row, std::string_view dtype) {
  const std::vector<std::string_view> listed = split(row.dtypes, ',');
  return listed.size() > 1 &&
         (isOneOf(dtype, {"float64", "uint16", "uint32", "uint64"}) ||
          dtype.starts_with("complex")) &&
         !contains(listed, dtype);
}

}  // namespace

std::vector<Construct> constructsAt(const Tree& tree, NodeId node) {
  if (const std::string_view name = plainConstruct(tree.kind(node)); !name.empty()) return {{name}};
  std::vector<Construct> constructs;
  switch (tree.kind(node)) {
    case NodeKind::For:
    case NodeKind::While:
      if (tree.child(node, Role::OrElse) != kNoNode) constructs.push_back({"loop-else"});
      constructs.push_back(tree.is(node, NodeKind::For)
                               ? Construct{"for", tree.child(node, Role::Value)}
                               : Construct{"branch", node + 1});
      break;
    case NodeKind::If:
    case NodeKind::IfExp:
      constructs.push_back({"branch", tree.child(node, Role::Test)});
      break;
    case NodeKind::Comprehension:
      if (tree.child(node, Role::Test) != kNoNode) constructs.push_back({"filtered-comprehension"});
      if (tree.child(tree.parent(node), Role::Item) != node)
        constructs.push_back({"nested-comprehension"});
      break;
    case NodeKind::Compare:
      if (tree.children(node, Role::Item).toVector().size() > 1)
        constructs.push_back({"chained-comparison"});
      break;
    case NodeKind::Comparison:
      if (tree[node].op == Operator::Is || tree[node].op == Operator::IsNot)
        constructs.push_back({"identity-test", node + 1});
      break;
    case NodeKind::Subscript:
      constructs.push_back({tree.has(node, Flag::Store) ? "index-write" : "index",
                            tree.child(node, Role::Index), node + 1});
      break;
    default:
      break;
  }
  return constructs;
}

std::vector<std::string_view> supportVerdicts() {
  std::vector<std::string_view> verdicts(kSupportNames.begin(), kSupportNames.end());
  verdicts.insert(verdicts.end(),
                  {"absent", "unknown-keyword", "no-kernel", "no-backward-kernel", "unlisted-dtype",
                   "paddle-missing-kernel", "paddle-cpu-fallback", "paddle-gradient-fallback",
                   "paddle-dtype-fallback", "mindspore-no-ascend", "mindspore-deprecated"});
  return verdicts;
}

std::vector<std::string_view> verdictsOn(std::string_view api, const Value& input,
                                         const Target& target, const Knowledge& knowledge) {
  const ApiTables& tables = ApiTables::builtIn();
  const bool computes = actsAsTensor(input) && input.text &&
                        !knowledge.operations.transparent.contains(lastComponent(api));
  const std::string dtype = computes ? input.text.value_or("") : "";
  std::vector<std::string_view> verdicts;
  if (const KernelRow* row = tables.kernelRowOf(api)) {
    if (!row->verdict.empty()) verdicts.push_back(row->verdict);
    if (computes && contains(split(row->missingDtypes, ','), dtype))
      verdicts.emplace_back("paddle-dtype-fallback");
  }
  if (!isWithin(api, "torch") || tables.cudaPrefix(api) != nullptr) return verdicts;
  const std::optional<SupportRow> row = tables.rowOf(api, target.table);
  // The page's "no" to plain Python, such as Adam.step, is a gap in its tests.
  if (row && row->hasFlag("doubtful_no")) return verdicts;
  const Support support = row ? row->on(target.chip) : Support::Unlisted;
  // The list of kernels says more exactly what the page's "no" or "may fall back" means.
  if (const FallbackRow* fallback = tables.fallbackOf(api, target.torch);
      fallback != nullptr && support != Support::CpuOnly)
    return {fallback->onlyBackward ? "no-backward-kernel" : "no-kernel"};
  verdicts.push_back(nameOf(kSupportNames, support));
  if (row && lacksWideDtype(*row, dtype)) verdicts.emplace_back("unlisted-dtype");
  return verdicts;
}

}  // namespace att
