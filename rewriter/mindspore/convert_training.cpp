#include <algorithm>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/mindspore/code_text.h"
#include "rewriter/mindspore/file_converter.h"

namespace att::mindspore {
namespace {

const std::string kBackward = "torch.Tensor.backward";

bool isInside(Place node, const std::vector<Place>& statements) {
  return std::ranges::any_of(statements, [&](Place statement) { return node.isUnder(statement); });
}

/// True if every way through the statement gives the variable a value.
bool alwaysBinds(Place statement, std::string_view name) {
  const auto inBlock = [&](Place block) {
    return block &&
           (block.is(NodeKind::If) ? alwaysBinds(block, name)
                                   : std::ranges::any_of(block.children(), [&](Place inner) {
                                       return alwaysBinds(inner, name);
                                     }));
  };
  if (statement.is(NodeKind::If))
    return inBlock(statement.child(Role::Body)) && inBlock(statement.child(Role::OrElse));
  if (statement.is(NodeKind::With)) return inBlock(statement.child(Role::Body));
  return !statement.child(Role::Body) && std::ranges::any_of(statement.subtree(), [&](Place node) {
    return node.is(NodeKind::Name) && node.text() == name &&
           (isStored(node) || node.parent().parent().methodName().ends_with('_'));
  });
}

}  // namespace

void FileConverter::planTraining() {
  plans_ = planGradients(*root_.file, sorts_, facts_);
  gradientsName_ = prelude_.freeName("grads");
  for (const GradientPlan& plan : plans_) {
    if (!plan.step) continue;
    removed_.insert({plan.zeroing.statement(), plan.sites.front().statement()});
    record(plan.zeroing, "torch.optim.Optimizer.zero_grad", "", "gradient-function");
  }
}

std::string FileConverter::weightsOf(const GradientPlan& plan) {
  Names parts;
  for (const Place optimiser : plan.optimisers) parts.push_back(operand(optimiser) + ".parameters");
  for (const Place network : plan.networks)
    parts.push_back(fmt::format("tuple({}.trainable_params())", network.text()));
  return join(parts, " + ");
}

FileConverter::Code FileConverter::convertTrainingCall(Place call) {
  const std::string_view method = call.methodName();
  const std::string api = apiCalledAt(call);
  for (const GradientPlan& plan : plans_) {
    if (contains(plan.sites, call)) {
      if (plan.refusal.empty())
        return fmt::format("{}({}, {})", prelude_.spell("add_gradients"), weightsOf(plan),
                           gradientsName_);
      std::string marker = leaveToHand(
          call, kBackward,
          say("No gradient function was made: {}.", "未能生成梯度函数：{}。", plan.refusal));
      return marker.insert(marker.size() - 1, ", " + render(receiverOf(call)));
    }
    if (plan.step == call) {
      record(call, "torch.optim.Optimizer.step", "", "gradient-function");
      return fmt::format("{}({})", operand(receiverOf(call)), gradientsName_);
    }
    if (contains(plan.clips, call)) {
      const bool byNorm = hasSubstring(api, "norm");
      const std::string limit = render(call.argument(byNorm ? "max_norm" : "clip_value", 1));
      const std::string helper = prelude_.spell(byNorm ? "clipped_by_norm" : "clipped_by_value");
      record(call, api, helper, "gradient-function");
      rebinding_[call.parent()] = gradientsName_;
      return fmt::format("{}({}, {})", helper, gradientsName_, limit);
    }
  }
  if (method.empty() || !api.empty()) return std::nullopt;
  const Place object = receiverOf(call);
  const Sort sort = sorts_.of(object);
  if (call.model().resolver().definesMember(call.model().valueOf(object.node), method))
    return std::nullopt;
  if (method == "zero_grad" && (sort == Sort::Module || sort == Sort::Optimizer ||
                                (sort == Sort::Unknown && !sorts_.isOwnMethod(method)))) {
    record(call, "torch.optim.Optimizer.zero_grad", "clear_gradients", "gradient-function");
    return fmt::format("{}({})", prelude_.spell("clear_gradients"), render(object));
  }
  if (optimiserSteppedAt(call, sorts_, facts_) != object) return std::nullopt;
  if (!call.children(Role::Argument).empty())
    return leaveToHand(call, "torch.optim.Optimizer.step", mappings_.note("closure").text);
  record(call, "torch.optim.Optimizer.step", "apply_gradients", "gradient-function");
  return fmt::format("{}({})", prelude_.spell("apply_gradients"), render(object));
}

std::string FileConverter::objectiveOf(const GradientPlan& plan) {
  const Place loss = receiverOf(plan.sites.front());
  std::string first = hasSubstring(loss.text(), "\n") ? operand(loss) : render(loss);
  const std::string& second = render(receiverOf(plan.sites.back()));
  if (plan.sites.size() == 1 || first == second) return first;
  const Place test = plan.sites.front().statement().parent().parent().child(Role::Test);
  return fmt::format("({} if {} else {})", asAtom(first), operand(test), asAtom(second));
}

/// How the variables that the body sets get out of the function.
FileConverter::Closure FileConverter::closureOf(const GradientPlan& plan) const {
  const Place site = plan.sites.front();
  const Scopes& scopes = site.model().scopes();
  const ScopeId scope = scopes.scopeOf(site.statement().node);
  std::vector<std::string_view> names;
  for (const Place statement : plan.body) {
    for (const Place node : statement.subtree()) {
      const bool defines = node.is(NodeKind::FunctionDef) || node.is(NodeKind::ClassDef);
      const std::string* rebound = lookup(rebinding_, node);
      const std::string_view name = rebound != nullptr ? *rebound
                                    : defines          ? node.name()
                                                       : node.text();
      if ((defines || rebound != nullptr || (node.is(NodeKind::Name) && isStored(node))) &&
          scopes.scopeOf(node.node) == scope && !contains(names, name))
        names.push_back(name);
    }
  }
  std::vector<Place> reused;
  for (const GradientPlan& other : plans_)
    reused.insert(reused.end(), other.repeated.begin(), other.repeated.end());

  Closure closure;
  std::map<std::string, Names> declared;
  for (const std::string_view name : names) {
    bool isCarriedIn = false;
    bool isReadOutside = false;
    bool isBoundOutside = scope == kModuleScope;
    for (const Place node : site.function().subtree()) {
      if (node.is(NodeKind::Parameter) && node.name() == name)
        isBoundOutside |= node.parent() == site.function();
      if (!node.is(NodeKind::Name) || node.text() != name) continue;
      const bool isInBody = isInside(node, plan.body);
      if (isStored(node) && !isInBody) isBoundOutside |= scopes.scopeOf(node.node) == scope;
      if (isStored(node) && !node.parent().is(NodeKind::AugAssign)) continue;
      const std::vector<Place> bindings = bindingsOf(node);
      const auto isOurs = [&](Place binding) { return isInside(binding, plan.body); };
      const bool isSetBefore = std::ranges::any_of(plan.body, [&](Place statement) {
        return statement < node && !isInside(node, {statement}) && alwaysBinds(statement, name);
      });
      isCarriedIn |= isInBody && !isSetBefore && !std::ranges::all_of(bindings, isOurs);
      const bool isObjective =
          std::ranges::any_of(plan.sites, [&](Place call) { return isInside(node, {call}); });
      isReadOutside |= (isInBody ? isInside(node, reused) : !isObjective) &&
                       std::ranges::any_of(bindings, isOurs);
    }
    const NodeKind* declaration = lookup(scopes[scope].declared, name);
    const bool isSure = std::ranges::any_of(
        plan.body, [&](Place statement) { return alwaysBinds(statement, name); });
    if (declaration != nullptr || (isBoundOutside && (isCarriedIn || (isReadOutside && !isSure)))) {
      const bool isGlobal =
          scope == kModuleScope || (declaration != nullptr && *declaration == NodeKind::Global);
      declared[isGlobal ? "global" : "nonlocal"].emplace_back(name);
    } else if (isReadOutside) {
      if (!isSure) closure.declarations.push_back(fmt::format("{} = None", name));
      closure.results.emplace_back(name);
    }
  }
  for (const auto& [keyword, variables] : declared)
    closure.declarations.insert(closure.declarations.begin(),
                                fmt::format("{} {}", keyword, join(variables, ", ")));
  return closure;
}

void FileConverter::addGradientFunction(const GradientPlan& plan) {
  const Place site = plan.sites.front().statement();
  for (const Place call : plan.sites) {
    record(call, kBackward, "ms.value_and_grad",
           !plan.repeated.empty() ? "forward-repeated"
           : plan.isVerified      ? "gradient-function"
                                  : "gradient-unverified");
  }
  Closure closure = closureOf(plan);
  const std::string objective = objectiveOf(plan);
  const bool isReturned = std::erase(closure.results, objective) > 0;
  const std::string function = prelude_.freeName("forward_fn");
  const std::string others = closure.results.empty() ? "" : ", " + join(closure.results, ", ");

  Names opening = std::move(closure.declarations);
  for (const Place statement : plan.repeated) opening.push_back(editedText(statement));
  std::string header = fmt::format("def {}():", function);
  for (const std::string& code : opening) header += "\n    " + replaceAll(code, "\n", "\n    ");
  const std::string result = fmt::format("    return {}{}\n", objective, others);
  const std::string first = isReturned ? objective : prelude_.freeName("_");
  const std::string call = fmt::format("{}, {} = {}.value_and_grad({}, None, {}{})()",
                                       others.empty() ? first : "(" + first + others + ")",
                                       gradientsName_, prelude_.spell("ms"), function,
                                       weightsOf(plan), others.empty() ? "" : ", has_aux=True");
  if (plan.body.empty()) return addBefore(site, fmt::format("{}\n{}\n{}", header, result, call));

  const Place last = plan.body.back();
  const std::uint32_t end = afterLine(tree_, tree_.range(last.node).end);
  // The comments above the first statement belong with it.
  std::uint32_t begin = lineStart(tree_, tree_.range(plan.body.front().node).begin);
  const auto isComment = [&](std::uint32_t start) {
    return std::ranges::any_of(tree_.comments(), [&](ByteRange comment) {
      return comment.begin >= start && comment.end <= begin &&
             trim(ByteRange{start, comment.begin}.in(tree_.source())).empty();
    });
  };
  while (begin > 0 && isComment(lineStart(tree_, begin - 1))) begin = lineStart(tree_, begin - 1);
  indent({begin, end});
  const std::string_view above =
      begin == 0 ? "" : trim(ByteRange{lineStart(tree_, begin - 1), begin}.in(tree_.source()));
  const bool isAfterStatement =
      !above.empty() && std::ranges::any_of(last.parent().children(), [&](Place statement) {
        const auto edit = replacements_.find({lineStart(tree_, tree_.range(statement.node).begin),
                                              afterLine(tree_, tree_.range(statement.node).end)});
        return statement < plan.body.front() && edit == replacements_.end();
      });
  insertLines(begin, Turn::Opening,
              (isAfterStatement ? "\n" : "") + linesLike(tree_, last.node, header));
  const bool isBlankNext =
      tree_.source().substr(end, afterLine(tree_, end) - end).find_first_not_of(" \t\n") ==
      std::string_view::npos;
  addAfter(last,
           result + (plan.callsAtSite && isBlankNext ? "" : "\n") + (plan.callsAtSite ? "" : call));
  if (plan.callsAtSite) addBefore(site, call);
}

}  // namespace att::mindspore
