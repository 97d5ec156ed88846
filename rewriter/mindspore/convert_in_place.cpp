// In-place methods. A new value is enough where nothing else can see the old tensor.
#include <algorithm>
#include <array>

#include "rewriter/mindspore/code_text.h"
#include "rewriter/mindspore/file_converter.h"

namespace att::mindspore {
namespace {

Place withoutData(Place tensor) {
  while (true) {
    if (tensor.is(NodeKind::Attribute) && tensor.name() == "data" &&
        tensor.child(Role::Value).text() != "self") {
      tensor = tensor.child(Role::Value);
    } else if (tensor.methodName() == "detach") {
      tensor = receiverOf(tensor);
    } else {
      return tensor;
    }
  }
}

bool liesWithin(Place inner, Place outer) {
  return outer && inner.tree().within(inner.node, outer.node);
}

bool repeatsItsBody(Place place) {
  constexpr std::array kLoops{NodeKind::For,     NodeKind::While,    NodeKind::ListComp,
                              NodeKind::SetComp, NodeKind::DictComp, NodeKind::GeneratorExp};
  return std::ranges::any_of(kLoops, [&](NodeKind kind) { return place.is(kind); });
}

/// True if a loop can lead from one place to the other while the variable keeps its tensor.
bool leadsRound(Place from, Place to, Place name) {
  const std::vector<Place> bindings = bindingsOf(name);
  const Place made = bindings.size() == 1 ? bindings.front().statement() : Place();
  const bool isRenewedOnTheWay = made.is(NodeKind::Assign) && made < to && !liesWithin(to, made) &&
                                 liesWithin(to, made.parent());
  for (Place loop = from.parent(); loop && loop != from.function(); loop = loop.parent()) {
    if (repeatsItsBody(loop) && liesWithin(to, loop) &&
        !(isRenewedOnTheWay && liesWithin(made, loop)))
      return true;
  }
  return false;
}

bool isReadAfter(Place name, Place use) {
  const std::vector<Place> own = bindingsOf(name);
  return std::ranges::any_of(name.function().subtree(), [&](Place other) {
    if (!other.is(NodeKind::Name) || other.text() != name.text()) return false;
    if (isStored(other) && !other.parent().is(NodeKind::AugAssign)) return false;
    if (leadsRound(use, other, name)) return true;
    if (liesWithin(other, use)) return false;
    const bool isSameVariable =
        isStored(other) || std::ranges::any_of(bindingsOf(other), [&](Place binding) {
          return contains(own, binding);
        });
    return isSameVariable && (name < other || other.function() != name.function());
  });
}

/// True if a container, another variable or a view may hold the tensor at the write.
bool isKeptElsewhere(Place target, Place use, const Mappings& mappings) {
  if (!target.is(NodeKind::Name)) return false;
  return std::ranges::any_of(target.function().subtree(), [&](Place other) {
    if (!other.is(NodeKind::Name) || other.text() != target.text() || isStored(other)) return false;
    if (!(other < use) && (liesWithin(other, use) || !leadsRound(other, use, target))) return false;
    const Place outer = other.parent();
    return outer.is(NodeKind::Assign) || outer.is(NodeKind::List) || outer.is(NodeKind::Tuple) ||
           outer.is(NodeKind::Pair) || isOneOf(outer.methodName(), {"append", "register_buffer"}) ||
           apiCalledAt(outer) == "torch.nn.Parameter" ||
           ((outer.is(NodeKind::Subscript) || mappings.lists("views", outer.name())) &&
            !isStored(outer) && outer.statement().is(NodeKind::Assign) &&
            outer.statement().child(Role::Target).text() != target.text() &&
            (outer.parent() == outer.statement() || outer.parent().parent() == outer.statement()) &&
            !outer.parent().is(NodeKind::BinOp));
  });
}

}  // namespace

bool FileConverter::isInPlaceCall(Place call) const {
  if (call.methodName().empty() || !apiCalledAt(call).empty()) return false;
  const std::vector<Mapping>* overloads = mappings_.member(kTensorClass, call.methodName());
  return overloads != nullptr && overloads->front().inPlace &&
         mayBeTensor(receiverOf(call), call.methodName());
}

/// True if nothing else can see the tensor's memory.
bool FileConverter::isOwnCopy(Place expression, int depth) const {
  if (expression.is(NodeKind::BinOp) || expression.is(NodeKind::UnaryOp) ||
      expression.is(NodeKind::Compare))
    return true;
  if (depth > 20) return false;
  if (expression.is(NodeKind::Subscript))
    return !expression.child(Role::Value).is(NodeKind::Name) &&
           isOwnCopy(expression.child(Role::Value), depth + 1);
  if (expression.is(NodeKind::Call)) {
    const bool isView =
        mappings_.lists("views", expression.methodName()) || isInPlaceCall(expression);
    if (isOneOf(apiCalledAt(expression), {"torch.nn.Parameter", "torch.from_numpy"})) return false;
    if (!isView) return true;
    const Place source =
        apiCalledAt(expression).empty() ? receiverOf(expression) : expression.argument("input", 0);
    // The old name of a tensor is gone after `x = x.view(...)`.
    const bool replacesSource = expression.parent().is(NodeKind::Assign) && source &&
                                expression.parent().child(Role::Target).text() == source.text();
    return source && (!source.is(NodeKind::Name) || replacesSource) && isOwnCopy(source, depth + 1);
  }
  if (!expression.is(NodeKind::Name)) return false;
  const std::vector<Place> bindings = bindingsOf(expression);
  return !bindings.empty() && std::ranges::all_of(bindings, [&](Place binding) {
    if (binding.function() != expression.function()) return false;
    if (binding.parent().is(NodeKind::AugAssign)) return true;
    const Place value = binding.at(assignedValue(tree_, binding.node));
    return value && !value.is(NodeKind::Name) && isOwnCopy(value, depth + 1);
  });
}

std::string FileConverter::write(Place target, const std::string& value, Place use) {
  if (isOwnCopy(target) && !isKeptElsewhere(target, use, mappings_)) {
    if (!target.is(NodeKind::Name)) return value;
    if (use.parent().is(NodeKind::ExprStatement) && use.parent().parent().is(NodeKind::Block)) {
      rebinding_[use.parent()] = target.text();
      return value;
    }
    if (!isReadAfter(target, use)) return value;
  }
  return fmt::format("{}({}, {})", prelude_.spell("assign"), render(withoutData(target)), value);
}

FileConverter::Code FileConverter::computeInPlace(Place call, const std::string& start) {
  const Place object = receiverOf(call);
  const Code inner = isInPlaceCall(object) ? computeInPlace(object, start) : start;
  Message cause;
  return inner ? applyMappings(*mappings_.member(kTensorClass, call.methodName()), call, object,
                               cause, inner)
               : std::nullopt;
}

/// A chain such as `x.mul_(a).add_(b)` is computed out of place, and written once.
FileConverter::Code FileConverter::convertInPlace(Place call) {
  Place target = receiverOf(call);
  while (isInPlaceCall(target)) target = receiverOf(target);
  const std::string plain = hasSubstring(target.text(), "\n") ? operand(target) : render(target);
  const bool isWritten = write(target, "", call).starts_with(prelude_.spell("assign") + "(");
  // The backward pass needs the old values, which the write would destroy.
  const bool mayNeedGradient = isWritten && withoutData(target) == target &&
                               call.function().name() != "__init__" &&
                               !mappings_.lists("fillers", call.methodName());
  const Code value = computeInPlace(call, mayNeedGradient ? asAtom(plain) + ".copy()" : plain);
  if (value) return write(target, *value, call);
  rebinding_.erase(call.parent());
  const std::string api = fmt::format("{}.{}", kTensorClass, call.methodName());
  return leaveToHand(call, api,
                     say("These arguments have no counterpart.", "这种参数组合没有对应的写法。"));
}

}  // namespace att::mindspore
