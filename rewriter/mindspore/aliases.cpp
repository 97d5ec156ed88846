#include "rewriter/mindspore/aliases.h"

#include <algorithm>
#include <set>

#include "analyzer/base/strings.h"

namespace att::mindspore {
namespace {

constexpr int kLongestChain = 20;

bool isAnyOf(Place place, std::initializer_list<NodeKind> kinds) {
  return std::ranges::any_of(kinds, [&](NodeKind kind) { return place.is(kind); });
}

/// True if a loop can lead from one place to the other while the variable keeps its tensor.
bool leadsRound(Place from, Place to, const std::set<Place>& origins) {
  const Place made = origins.size() == 1 ? origins.begin()->statement() : Place();
  const bool isRenewedOnTheWay = made.is(NodeKind::For)
                                     ? to.isUnder(made.child(Role::Body))
                                     : made.is(NodeKind::Assign) && made < to &&
                                           !to.isUnder(made) && to.isUnder(made.parent());
  for (Place loop = from.parent(); loop && loop != from.function(); loop = loop.parent()) {
    const bool repeats =
        isAnyOf(loop, {NodeKind::For, NodeKind::While, NodeKind::ListComp, NodeKind::SetComp,
                       NodeKind::DictComp, NodeKind::GeneratorExp});
    if (repeats && to.isUnder(loop) && !(isRenewedOnTheWay && made.isUnder(loop))) return true;
  }
  return false;
}

}  // namespace

/// The bindings that gave the variable its tensor, which `+=` does not replace.
const std::set<Place>& Aliases::originsOf(Place name) const {
  const auto [entry, isNew] = origins_.try_emplace(name);
  std::set<Place>& seen = entry->second;
  if (!isNew) return seen;
  for (std::vector<Place> open{name}; !open.empty();) {
    const Place next = open.back();
    open.pop_back();
    for (const Place binding : bindingsOf(next)) {
      if (seen.insert(binding).second && binding.parent().is(NodeKind::AugAssign))
        open.push_back(binding);
    }
  }
  std::erase_if(seen, [](Place binding) { return binding.parent().is(NodeKind::AugAssign); });
  return seen;
}

/// The places that read the variable while it may hold one of these origins' tensors.
std::vector<Place> Aliases::readsOf(Place name, const std::set<Place>& origins) const {
  std::vector<Place> reads = name.function().subtree();
  std::erase_if(reads, [&](Place other) {
    return !other.is(NodeKind::Name) || other.text() != name.text() ||
           (isStored(other) && !other.parent().is(NodeKind::AugAssign)) ||
           std::ranges::none_of(originsOf(other), [&](Place one) { return origins.contains(one); });
  });
  return reads;
}

bool Aliases::isReadAfterFrom(const std::set<Place>& origins, Place name, Place use) const {
  return std::ranges::any_of(readsOf(name, origins), [&](Place read) {
    return leadsRound(use, read, origins) ||
           (!read.isUnder(use) && (use < read || read.function() != name.function()));
  });
}

/// True if one of an assignment's targets, other than `name`, can be read once `write` has run.
bool Aliases::isOtherTargetRead(Place assignment, std::string_view name, Place write) const {
  return std::ranges::any_of(assignment.children(Role::Target), [&](Place target) {
    return !target.is(NodeKind::Name) ||
           (target.text() != name && isReadAfterFrom({target}, target, write));
  });
}

bool Aliases::isReadAfter(Place name, Place use) const {
  return isReadAfterFrom(originsOf(name), name, use);
}

/// What the expression shares its memory with, one step down; or nothing.
Place Aliases::viewedBy(Place expression) const {
  if (expression.is(NodeKind::Subscript) ||
      (expression.is(NodeKind::Attribute) && mappings_.lists("views", expression.name())))
    return expression.child(Role::Value);
  if (const std::string api = apiCalledAt(expression); !api.empty()) {
    const bool isView = api == "torch.nn.Parameter" || mappings_.lists("views", lastComponent(api));
    return isView ? expression.argument("input", 0) : Place();
  }
  const std::string_view method = expression.methodName();
  const bool isView = mappings_.lists("views", method) || method.ends_with('_') ||
                      mappings_.lists("getters", method);
  return isView ? receiverOf(expression) : Place();
}

Place Aliases::baseOf(Place expression) const {
  while (const Place inner = viewedBy(expression)) expression = inner;
  return expression;
}

/// True for a function of the project that returns an argument, an attribute or a global.
bool Aliases::handsOutItsOwn(Place call) const {
  return std::ranges::any_of(sorts_.returnedTo(call), [&](Place value) {
    const Place base = baseOf(value);
    if (!base.is(NodeKind::Name)) return base.is(NodeKind::Attribute);
    return std::ranges::any_of(originsOf(base), [&](Place origin) {
      return origin.is(NodeKind::Parameter) || origin.function() != value.function();
    });
  });
}

bool Aliases::isOwnCopy(Place expression, int depth) const {
  if (isAnyOf(expression,
              {NodeKind::BinOp, NodeKind::UnaryOp, NodeKind::Compare, NodeKind::Number}))
    return true;
  if (depth > kLongestChain || expression.is(NodeKind::Attribute)) return false;
  if (isOneOf(apiCalledAt(expression), {"torch.nn.Parameter", "torch.from_numpy"})) return false;
  if (const Place source = viewedBy(expression)) {
    // The old name of a tensor is gone after `x = x.view(...)`.
    const bool replacesSource = expression.is(NodeKind::Call) &&
                                expression.parent().is(NodeKind::Assign) &&
                                expression.parent().child(Role::Target).text() == source.text();
    return (!source.is(NodeKind::Name) || replacesSource) && isOwnCopy(source, depth + 1);
  }
  if (expression.is(NodeKind::Call))
    return expression.model().calleeName(expression.node) != "builtins.getattr" &&
           !handsOutItsOwn(expression);
  if (!expression.is(NodeKind::Name)) return false;
  const std::set<Place>& origins = originsOf(expression);
  return !origins.empty() && std::ranges::all_of(origins, [&](Place origin) {
    const Place value = origin.function() == expression.function() ? valueGivenTo(origin) : Place();
    return value && !value.is(NodeKind::Name) && isOwnCopy(value, depth + 1);
  });
}

/// True if this read of a variable hands its tensor to something that outlasts `write`.
bool Aliases::keeps(Place read, Place write) const {
  Place held = read;
  Place outer = held.parent();
  while (!isStored(outer)) {
    if (roleOf(outer) == Role::Callee && viewedBy(outer.parent()) == held) {
      held = outer.parent();
    } else if (viewedBy(outer) == held || isAnyOf(outer, {NodeKind::BoolOp, NodeKind::Keyword}) ||
               (outer.is(NodeKind::IfExp) && roleOf(held) != Role::Test)) {
      held = outer;
    } else {
      break;
    }
    outer = held.parent();
  }
  if (isAnyOf(outer, {NodeKind::Assign, NodeKind::AnnAssign, NodeKind::NamedExpr}))
    return isOtherTargetRead(outer, read.text(), write);
  if (isAnyOf(outer, {NodeKind::List, NodeKind::Tuple}))
    return roleOf(outer) != Role::Index && apiCalledAt(outer.parent()).empty() &&
           !outer.parent().is(NodeKind::Return);
  if (roleOf(held) != Role::Argument) return isAnyOf(outer, {NodeKind::Pair, NodeKind::Yield});
  const Value& callee = outer.model().valueOf(outer.child(Role::Callee).node);
  return mappings_.lists("keepers", outer.methodName()) || callee.isExternal("builtins.dict") ||
         (callee.kind == Kind::Class && callee.inProject());
}

bool Aliases::isKeptElsewhere(Place name, Place write) const {
  const std::set<Place>& origins = originsOf(name);
  const auto hasTwin = [&](Place origin) {
    return origin.parent().is(NodeKind::Assign) &&
           isOtherTargetRead(origin.parent(), name.text(), write);
  };
  return std::ranges::any_of(origins, hasTwin) ||
         std::ranges::any_of(readsOf(name, origins), [&](Place read) {
           if (read.isUnder(write)) return false;
           // A later line may have kept this very tensor in an earlier turn of a loop.
           return (read < write || leadsRound(read, write, origins)) && keeps(read, write);
         });
}

bool Aliases::mayBeShared(Place tensor, Place write) const {
  return !isOwnCopy(tensor, 0) || (tensor.is(NodeKind::Name) && isKeptElsewhere(tensor, write));
}

bool Aliases::isUpdateSeen(Place name, Place update) const {
  const std::set<Place>& origins = originsOf(name);
  // An update that the function never reads is there for its caller.
  if (origins.size() == 1 && origins.begin()->is(NodeKind::Parameter))
    return sorts_.of(*origins.begin()) == Sort::Tensor && !isReadAfter(name, update);
  const auto isTensor = [&](Place origin) {
    return origin.is(NodeKind::Name) && sorts_.of(origin) == Sort::Tensor;
  };
  if (origins.empty() || !std::ranges::all_of(origins, isTensor)) return false;
  return isKeptElsewhere(name, update) || std::ranges::any_of(origins, [&](Place origin) {
           const Place loop = origin.parent();
           const Place source =
               loop.is(NodeKind::For) ? loop.child(Role::Value) : valueGivenTo(origin);
           if (!source || (sorts_.of(source) != Sort::Tensor && sorts_.of(source) != Sort::Tensors))
             return false;
           const Place base = baseOf(source);
           return base.is(NodeKind::Attribute) ||
                  (base.is(NodeKind::Name) && isReadAfter(base, update));
         });
}

}  // namespace att::mindspore
