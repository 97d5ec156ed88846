// In-place methods. A new value is enough where nothing else can see the old tensor.

#include <algorithm>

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

bool isWholeStatement(Place call) {
  return call.parent().is(NodeKind::ExprStatement) && call.parent().parent().is(NodeKind::Block);
}

/// True if a step of the chain is one such as `unsqueeze_`.
bool changesShape(Place chain, Place target) {
  for (; chain != target; chain = receiverOf(chain)) {
    if (Mappings::builtIn().lists("reshapers", chain.methodName())) return true;
  }
  return false;
}

}  // namespace

bool FileConverter::isInPlaceCall(Place call) const {
  if (call.methodName().empty() || !apiCalledAt(call).empty()) return false;
  const std::vector<Mapping>* overloads = mappings_.member(kTensorClass, call.methodName());
  return overloads != nullptr && overloads->front().inPlace &&
         mayBeTensor(receiverOf(call), call.methodName());
}

bool FileConverter::mustAssign(Place target, Place use) const {
  return aliases_.mayBeShared(target, use) ||
         (target.is(NodeKind::Name) && !isWholeStatement(use) && aliases_.isReadAfter(target, use));
}

std::string FileConverter::write(Place target, const std::string& value, Place use, bool assigns) {
  if (assigns)
    return fmt::format("{}({}, {})", prelude_.spell("assign"), render(withoutData(target)), value);
  if (target.is(NodeKind::Name) && isWholeStatement(use)) rebinding_[use.parent()] = target.text();
  return value;
}

FileConverter::Code FileConverter::computeInPlace(Place call, const std::string& start) {
  const Place object = receiverOf(call);
  const Code inner = isInPlaceCall(object) ? computeInPlace(object, start) : start;
  Message cause;
  return inner ? applyMappings(*mappings_.member(kTensorClass, call.methodName()), call, object,
                               cause, inner)
               : std::nullopt;
}

/// No write can change a shape, so only the variable at hand gets the new one.
FileConverter::Code FileConverter::reshapeShared(Place call, Place target,
                                                 const std::string& start) {
  const std::string api = fmt::format("{}.{}", kTensorClass, call.methodName());
  const Message& note = mappings_.note("shared-shape").text;
  const bool isStatement = call.parent().is(NodeKind::ExprStatement);
  const bool isLocal =
      target.is(NodeKind::Name) && std::ranges::all_of(bindingsOf(target), [&](Place binding) {
        return binding.function() == call.function();
      });
  Code value = receiverOf(call) == target ? computeInPlace(call, start) : std::nullopt;
  if (!value || (isStatement && !isLocal && !target.is(NodeKind::Attribute)))
    return leaveToHand(call, api, note);
  if (isStatement) rebinding_[call.parent()] = start;
  remark(call, api, Fit::Differs, note, true);
  return value;
}

/// A chain such as `x.mul_(a).add_(b)` is computed out of place, and written once.
FileConverter::Code FileConverter::convertInPlace(Place call) {
  Place target = receiverOf(call);
  while (isInPlaceCall(target)) target = receiverOf(target);
  const std::string plain = hasSubstring(target.text(), "\n") ? operand(target) : render(target);
  const bool isWritten = mustAssign(target, call);
  if (isWritten && changesShape(call, target)) return reshapeShared(call, target, plain);
  // The backward pass needs the old values, which the write would destroy.
  const bool mayNeedGradient = isWritten && withoutData(target) == target &&
                               call.function().name() != "__init__" &&
                               !mappings_.lists("fillers", call.methodName());
  const Code value = computeInPlace(call, mayNeedGradient ? asAtom(plain) + ".copy()" : plain);
  if (value) return write(target, *value, call, isWritten);
  const std::string api = fmt::format("{}.{}", kTensorClass, call.methodName());
  return leaveToHand(call, api,
                     say("These arguments have no counterpart.", "这种参数组合没有对应的写法。"));
}

}  // namespace att::mindspore
