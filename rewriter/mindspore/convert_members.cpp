#include <algorithm>

#include "rewriter/mindspore/code_text.h"
#include "rewriter/mindspore/file_converter.h"

namespace att::mindspore {
namespace {

bool isInLayerClass(Place place) {
  return Sorts::isLayerClass(place.at(place.tree().enclosing(place.node, NodeKind::ClassDef)));
}

/// The classes that an `isinstance` around it has shown the object to be one of.
Names classesTestedFor(Place object) {
  Names classes;
  for (Place inner = object; inner != object.function() && classes.empty();
       inner = inner.parent()) {
    if (!inner.parent().is(NodeKind::If) || roleOf(inner) != Role::Body) continue;
    Place test = inner.parent().child(Role::Test);
    if (test.is(NodeKind::BoolOp) && test.tree()[test.node].op == Operator::And)
      test = test.child(Role::Item);
    if (!test.is(NodeKind::Call) || test.child(Role::Callee).text() != "isinstance" ||
        !test.argument("", 1) || test.argument("", 0).text() != object.text())
      continue;
    const Place types = test.argument("", 1);
    for (const Place type : types.is(NodeKind::Tuple) ? types.children() : std::vector{types})
      classes.push_back(apiAt(type));
  }
  return classes;
}

}  // namespace

bool FileConverter::mayBeTensor(Place object, std::string_view member) const {
  const Sort sort = sorts_.of(object);
  if (sort != Sort::Unknown)
    return sort == Sort::Tensor || (sort == Sort::Tensors && !mappings_.lists("shared", member));
  if (!mappings_.lists("shared", member))
    return !sorts_.isPlainMethod(member) || isInLayerClass(object);
  const Place call = object.parent().parent();
  if (call.is(NodeKind::Call) && (call.argument("dim") || call.argument("keepdim"))) return true;
  if (call.is(NodeKind::Call) && call.argument("axis")) return false;
  return !sorts_.isOwnMethod(member) && !mappings_.lists("everyday", member) &&
         (isInLayerClass(object) || (usesTorch_ && !hasArrays_));
}

FileConverter::Code FileConverter::convertMove(Place call) {
  const Place object = receiverOf(call);
  Place type = call.argument("dtype");
  Place open;
  for (const Place argument : call.children(Role::Argument)) {
    if (argument.is(NodeKind::Keyword)) continue;
    const Sort sort = sorts_.of(argument);
    const std::string name = toLower(argument.text());
    const Kind kind = argument.model().valueOf(argument.node).kind;
    if (argument.is(NodeKind::Starred) || argument.is(NodeKind::DoubleStarred)) {
      return leaveToHand(call, "torch.Tensor.to", mappings_.note("only-calls").text);
    }
    if (sort == Sort::Dtype) {
      type = argument;
    } else if (sort != Sort::Device && sort != Sort::Number && kind != Kind::String &&
               !name.ends_with("device")) {
      open = argument;
    }
  }
  const bool isModule = sorts_.of(object) == Sort::Module;
  record(call, isModule ? "torch.nn.Module.to" : "torch.Tensor.to", type || open ? "$input.to" : "",
         type ? "" : "one-device");
  if (type) return fmt::format("{}.to({})", operand(object), render(type));
  if (open)
    return fmt::format("{}({}, {})", prelude_.spell("cast_like"), render(object), render(open));
  return hasSubstring(object.text(), "\n") ? operand(object) : render(object);
}

FileConverter::Code FileConverter::convertMethodCall(Place call) {
  const std::string name(call.methodName());
  const Place object = receiverOf(call);
  const Sort sort = sorts_.of(object);
  const Value& instance = call.model().valueOf(object.node);
  if (sort == Sort::Foreign || !apiAt(object).empty()) return std::nullopt;
  const bool takesMode = call.children(Role::Argument).size() <= 1;
  const bool setsMode =
      name == "train" && sort == Sort::Module && takesMode && !sorts_.hasTrainingLoopMethod();
  if (!setsMode && call.model().resolver().definesMember(instance, name)) return std::nullopt;
  if (name == "to" && sort <= Sort::Module) return convertMove(call);
  if (isInPlaceCall(call)) return convertInPlace(call);
  const Place taker = call.parent().is(NodeKind::Keyword) ? call.parent().parent() : call.parent();
  if (name == "parameters" && call.children(Role::Argument).empty() &&
      parentName(apiCalledAt(taker)) == "torch.optim") {
    record(call, "torch.nn.Module.parameters", "$input.trainable_params", "statistics");
    return operand(object) + ".trainable_params()";
  }

  const std::vector<Mapping>* ofTensor = mappings_.member(kTensorClass, name);
  const std::vector<Mapping>* overloads = nullptr;
  const bool isTensor = mayBeTensor(object, name);
  if (sort == Sort::Scheduler) {
    overloads = mappings_.member("torch.optim.lr_scheduler.LRScheduler", name);
  } else if (sort == Sort::Optimizer && name == "state_dict") {
    overloads = mappings_.member("torch.optim.Optimizer", name);
  } else if (sort == Sort::Module || sort == Sort::Optimizer || sort == Sort::Modules ||
             (sort == Sort::Unknown && ofTensor == nullptr && !sorts_.isPlainMethod(name))) {
    overloads = mappings_.member(kModuleClass, name);
  } else if (isTensor) {
    overloads = ofTensor;
  }
  Message cause;
  if (overloads != nullptr && !overloads->front().isValue) {
    if (Code code = applyMappings(*overloads, call, object, cause)) return code;
  }

  const std::string api = fmt::format(
      "{}.{}",
      sort == Sort::Module || (overloads != nullptr && overloads != ofTensor) ? kModuleClass
                                                                              : kTensorClass,
      name);
  const bool exists = overloads != nullptr || call.model().knowledge().exists(api);
  if (!exists || mappings_.lists("everyday", name) || name == "forward" || name.starts_with('_'))
    return std::nullopt;
  if (sort == Sort::Tensor || sort == Sort::Module) {
    rendered_[call.child(Role::Callee).node] = leaveToHand(call.child(Role::Callee), api, cause);
    std::string& marker = rendered_[call.child(Role::Callee).node];
    marker.insert(marker.size() - 1, ", " + render(object));
  } else if (sort == Sort::Unknown && usesTorch_ && !call.argument("axis") &&
             (overloads == nullptr ? isTensor != (ofTensor != nullptr)
                                   : isTensor && !mappings_.lists("shared", name)) &&
             (ofTensor == nullptr ||
              !ofTensor->front().forms.back().code.ends_with(name + "(...)"))) {
    remark(call, api, Fit::Unsure, mappings_.note("unknown-object").text);
  }
  return std::nullopt;
}

/// The torch class of a layer; "" if it keeps torch's names, and "?" if that is not known.
std::string FileConverter::layerAt(Place object) const {
  const auto renamed = [&](const std::string& layer) {
    const std::string* name = mappings_.entry("weights", layer);
    return name != nullptr ? *name : "";
  };
  const Value& value = object.model().valueOf(object.node);
  if (value.inProject()) return "";
  std::set<std::string> names;
  for (const std::string& layer : classesTestedFor(object))
    names.insert(layer.empty() ? "?" : renamed(layer));
  if (names.empty() && value.kind == Kind::Module && !isOneOf(value.name, {"", kModuleClass}))
    names.insert(renamed(mappings_.canonical(value.name)));
  return names.size() == 1 ? *names.begin() : "?";
}

FileConverter::Code FileConverter::convertLayerPart(Place attribute) {
  const Place object = attribute.child(Role::Value);
  const std::string_view name = attribute.name();
  const Sort sort = sorts_.of(object);
  if (object.text() == "self") return std::nullopt;
  const bool mayBeLayer = sort == Sort::Module || (sort == Sort::Unknown && usesTorch_ &&
                                                   sorts_.isUsedWith(object, "weight"));
  if (!mayBeLayer) return std::nullopt;
  const std::string weight = layerAt(object);
  if (weight.empty() || (name == "bias" && !isOneOf(weight, {"?", "gamma"}))) return std::nullopt;
  if (weight == "?" && isStored(attribute)) return std::nullopt;
  record(attribute, fmt::format("{}.{}", kModuleClass, name), "", "renamed-parameters");
  if (weight == "?")
    return fmt::format("{}({})", prelude_.spell(fmt::format("{}_of", name)), render(object));
  return fmt::format("{}.{}", operand(object), name == "bias" ? "beta" : weight);
}

FileConverter::Code FileConverter::convertAttribute(Place attribute) {
  const Place object = attribute.child(Role::Value);
  const std::string_view name = attribute.name();
  const Sort sort = sorts_.of(object);
  const Value& instance = attribute.model().valueOf(object.node);
  if (name == "forward") {
    const bool isLayer =
        sort == Sort::Module || instance.viaSuper
            ? instance.kind == Kind::Module || !instance.inProject()
        : instance.kind == Kind::Class
            ? isWithin(attribute.model().resolver().outsideClassOf(instance.name), "torch.nn")
            : sort == Sort::Unknown && !sorts_.isPlainMethod(name);
    if (!isLayer) return std::nullopt;
    record(attribute, "torch.nn.Module.forward", "$input.construct");
    return operand(object) + ".construct";
  }
  if (roleOf(attribute) == Role::Callee || sort == Sort::Foreign) return std::nullopt;
  if (isOneOf(name, {"weight", "bias"})) return convertLayerPart(attribute);
  if (name == "type" && sort == Sort::Device)
    return fmt::format("str({}){}", render(object), spell(".split(\":\")[0]", attribute));
  if (isOneOf(name, {"values", "indices"})) {
    const std::vector<Place> bindings =
        object.is(NodeKind::Name) ? bindingsOf(object) : std::vector<Place>();
    const Place source = bindings.size() == 1 ? valueGivenTo(bindings.front()) : object;
    if (!source || !mappings_.lists("pairs", source.methodName()) ||
        sorts_.of(source) != Sort::Tensor)
      return std::nullopt;
    return fmt::format("{}[{}]", operand(object), name == "values" ? 0 : 1);
  }
  if (attribute.model().resolver().definesMember(instance, name)) return std::nullopt;
  const bool isOfLayer = sort == Sort::Module || (sort == Sort::Unknown && usesTorch_);
  const std::vector<Mapping>* overloads = mappings_.member(kTensorClass, name);
  if (overloads == nullptr ? !isOfLayer : !mayBeTensor(object, name)) return std::nullopt;
  if (overloads == nullptr) overloads = mappings_.member(kModuleClass, name);
  if (overloads == nullptr || !overloads->front().isValue) return std::nullopt;
  if (isStored(attribute) && !overloads->front().forms.back().code.starts_with('$'))
    return std::nullopt;
  Message cause;
  return applyMappings(*overloads, attribute, object, cause);
}

}  // namespace att::mindspore
