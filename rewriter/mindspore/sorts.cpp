#include "rewriter/mindspore/sorts.h"

#include <algorithm>

#include "rewriter/mindspore/prelude.h"

namespace att::mindspore {
namespace {

constexpr int kDeepestInference = 120;

/// Evidence for a sort. The torch sorts outweigh a lack of it, and the others need all of it.
class Evidence {
 public:
  void add(Sort sort) { seen_.insert(sort); }

  [[nodiscard]] Sort verdict() const {
    std::set<Sort> known = seen_;
    known.erase(Sort::Unknown);
    // As in `total = 0` before tensors are added to it, or `layers = []`.
    if (known.contains(Sort::Tensor)) known.erase(Sort::Number);
    if (known.contains(Sort::Tensors) || known.contains(Sort::Modules)) known.erase(Sort::Plain);
    if (known.contains(Sort::Tensor)) known.erase(Sort::Tensors);
    if (known.size() != 1) return Sort::Unknown;
    return *known.begin() >= Sort::Number && seen_.contains(Sort::Unknown) ? Sort::Unknown
                                                                           : *known.begin();
  }

 private:
  std::set<Sort> seen_;
};

Sort sortOfValue(const Value& value) {
  switch (value.kind) {
    case Kind::Tensor:
      return Sort::Tensor;
    case Kind::Module:
      return Sort::Module;
    case Kind::Optimizer:
      return Sort::Optimizer;
    case Kind::Device:
      return Sort::Device;
    case Kind::Array:
      return Sort::Foreign;
    case Kind::Integer:
    case Kind::Float:
    case Kind::Bool:
      return Sort::Number;
    case Kind::String:
    case Kind::Sequence:
    case Kind::Mapping:
    case Kind::Loader:
    case Kind::Package:
    case Kind::Class:
    case Kind::Function:
      return Sort::Plain;
    case Kind::Instance:
      return value.inProject() ? Sort::Plain : Sort::Unknown;
    default:
      return Sort::Unknown;
  }
}

Sort itemOf(Sort container) {
  if (container == Sort::Tensor || container == Sort::Tensors) return Sort::Tensor;
  if (container == Sort::Module || container == Sort::Modules) return Sort::Module;
  return container == Sort::Foreign ? Sort::Foreign : Sort::Unknown;
}

Sort listOf(Sort item) {
  return item == Sort::Tensor ? Sort::Tensors : item == Sort::Module ? Sort::Modules : Sort::Plain;
}

Sort ofOperands(Sort left, Sort right) {
  for (const Sort strong : {Sort::Tensor, Sort::Tensors, Sort::Modules, Sort::Plain}) {
    if (left == strong || right == strong) return strong;
  }
  if (left == right) return left;
  return std::min(left, right) == Sort::Number ? std::max(left, right) : Sort::Unknown;
}

std::size_t positionIn(Place parent, Place child, Role role) {
  const std::vector<Place> all = parent.children(role);
  return static_cast<std::size_t>(std::ranges::find(all, child) - all.begin());
}

const Value& valueAt(Place place) { return place.model().valueOf(place.node); }

/// The root of `a.b.c`, if imports are all that bind it.
bool startsAtImport(Place place) {
  while (place.is(NodeKind::Attribute)) place = place.child(Role::Value);
  if (!place.is(NodeKind::Name) || isStored(place)) return false;
  return std::ranges::all_of(bindingsOf(place),
                             [](Place binding) { return binding.is(NodeKind::Alias); });
}

/// For a name that several imports of torch bind, as in `try` and `except`: the first one's API.
std::string apiOfFirstImport(Place place) {
  if (place.is(NodeKind::Attribute)) {
    const std::string owner = apiOfFirstImport(place.child(Role::Value));
    return owner.empty() ? "" : fmt::format("{}.{}", owner, place.name());
  }
  if (!place.is(NodeKind::Name) || isStored(place)) return {};
  const std::vector<Place> bindings = bindingsOf(place);
  const bool isTorch = bindings.size() > 1 && std::ranges::all_of(bindings, importsTorch);
  return isTorch ? valueAt(*std::min_element(bindings.begin(), bindings.end())).name : "";
}

}  // namespace

std::vector<Place> bindingsOf(Place name) {
  std::vector<Place> places;
  for (const NodeId node : name.model().scopes().reaching(name.text(), name.node).bindings) {
    if (node != kNoNode) places.push_back(name.at(node));
  }
  return places;
}

Place valueGivenTo(Place target) { return target.at(assignedValue(target.tree(), target.node)); }

std::string apiAt(Place place) {
  if (!place.is(NodeKind::Name) && !place.is(NodeKind::Attribute)) return {};
  const Value& value = valueAt(place);
  const Mappings& mappings = Mappings::builtIn();
  if (value.kind == Kind::Unknown) return mappings.canonical(apiOfFirstImport(place));
  const std::string_view package = firstComponent(value.name);
  if (value.kind != Kind::External || value.bound ||
      !(mappings.lists("converted", package) || mappings.lists("built-on-torch", package)) ||
      !startsAtImport(place))
    return {};
  return mappings.canonical(value.name);
}

std::string apiCalledAt(Place call) {
  return call.is(NodeKind::Call) ? apiAt(call.child(Role::Callee)) : "";
}

bool Sorts::isLayerClass(Place definition) {
  if (!definition.is(NodeKind::ClassDef)) return false;
  const std::string base = definition.model().resolver().outsideClassOf(valueAt(definition).name);
  return isWithin(base, "torch.nn");
}

Sorts::Sorts(const Program& program) {
  for (const ProgramFile& file : program.files()) {
    for (const Place node : Place{&file, 0}.subtree()) index(node);
  }
}

void Sorts::index(Place node) {
  if (node.is(NodeKind::FunctionDef)) {
    functions_[valueAt(node).name] = node;
    if (const Place owner = node.at(node.model().scopes().classOfMethod(node.node))) {
      methods_.emplace(node.name());
      if (!isLayerClass(owner)) plain_.emplace(node.name());
      hasTrainingLoopMethod_ |=
          node.name() == "train" && isLayerClass(owner) && !hasSubstring(node.text(), "mode");
    }
  } else if (node.is(NodeKind::Call)) {
    const Resolver& resolver = node.model().resolver();
    Value callee = valueAt(node.child(Role::Callee));
    if (callee.kind == Kind::Class) callee = resolver.member(resolver.call(callee), "__init__");
    if (callee.kind == Kind::Function) calls_[callee.name].push_back(node);
  } else if (node.is(NodeKind::Attribute)) {
    if (isStored(node)) attributes_[std::string(node.name())].push_back(node);
    uses_.emplace(node.file->number, node.child(Role::Value).text(), node.name());
    mentioned_.emplace(node.name());
  } else if (node.is(NodeKind::Alias)) {
    hasStarImports_ |= node.name() == "*";
    if (importsTorch(node) ||
        Mappings::builtIn().lists("built-on-torch", firstComponent(valueAt(node).name)))
      mentioned_.emplace("torch");
  }
  if (std::string api = apiAt(node); !api.empty()) mentioned_.insert(std::move(api));
}

bool Sorts::isUsedWith(Place expression, std::string_view member) const {
  return uses_.contains({expression.file->number, expression.text(), member});
}

Sort Sorts::of(Place expression) const {
  if (!expression) return Sort::Unknown;
  if (const Sort* known = lookup(known_, expression)) return *known;
  if (depth_ > kDeepestInference) return Sort::Unknown;
  known_[expression] = Sort::Unknown;  // What a cycle sees.
  ++depth_;
  Sort sort = infer(expression);
  --depth_;
  if (sort == Sort::Unknown) sort = byUse(expression);
  return known_[expression] = sort;
}

Sort Sorts::byUse(Place expression) const {
  if (!expression.is(NodeKind::Name) && !expression.is(NodeKind::Attribute)) return Sort::Unknown;
  const auto has = [&](std::string_view member) { return isUsedWith(expression, member); };
  if (has("param_groups") || (has("zero_grad") && has("step"))) return Sort::Optimizer;
  if (has("scale") && has("update") && has("step")) return Sort::Scaler;
  if (has("get_last_lr")) return Sort::Scheduler;
  if (has("parameters") || has("named_parameters") || has("modules") ||
      (has("train") && has("eval")))
    return Sort::Module;
  return Sort::Unknown;
}

Sort Sorts::infer(Place expression) const {
  if (const std::string api = apiAt(expression); !api.empty()) {
    const std::vector<Mapping>* found = mappings_.find(api);
    return found != nullptr && found->front().isValue ? found->front().gives : Sort::Plain;
  }
  Evidence evidence;
  switch (expression.tree().kind(expression.node)) {
    case NodeKind::Name:
      if (isStored(expression)) return ofBinding(expression);
      for (const Place binding : bindingsOf(expression)) evidence.add(of(binding));
      return evidence.verdict();
    case NodeKind::Parameter:
      return ofParameter(expression);
    case NodeKind::Alias:
      return valueAt(expression).kind != Kind::External ? sortOfValue(valueAt(expression))
             : mappings_.lists("foreign", firstComponent(valueAt(expression).name)) ? Sort::Foreign
                                                                                    : Sort::Plain;
    case NodeKind::Attribute:
      return ofAttribute(expression);
    case NodeKind::Call:
      return ofCall(expression);
    case NodeKind::Subscript: {
      const Sort container = of(expression.child(Role::Value));
      if (container == Sort::Number) return container;  // A shape.
      return expression.child(Role::Index).is(NodeKind::Slice) ? container : itemOf(container);
    }
    case NodeKind::BinOp:
      return ofOperands(of(expression.child(Role::Left)), of(expression.child(Role::Right)));
    case NodeKind::Compare:
      return ofOperands(of(expression.child(Role::Left)),
                        of(expression.child(Role::Item).child(Role::Value)));
    case NodeKind::UnaryOp:
    case NodeKind::NamedExpr:
    case NodeKind::Starred:
      return of(expression.child(Role::Value));
    case NodeKind::IfExp:
    case NodeKind::BoolOp:
      for (const Place arm : expression.children()) {
        if (roleOf(arm) != Role::Test && !arm.is(NodeKind::None)) evidence.add(of(arm));
      }
      return evidence.verdict();
    case NodeKind::List:
    case NodeKind::Tuple:
      for (const Place item : expression.children()) evidence.add(of(item));
      return listOf(evidence.verdict());
    case NodeKind::ListComp:
    case NodeKind::GeneratorExp:
      return listOf(of(expression.child(Role::Value)));
    default:
      return sortOfValue(valueAt(expression));
  }
}

Sort Sorts::ofBinding(Place binding) const {
  if (const Place value = valueGivenTo(binding)) return of(value);
  Place target = binding;
  std::optional<std::size_t> position;
  for (; target.parent().is(NodeKind::Tuple) || target.parent().is(NodeKind::List);
       target = target.parent())
    position = positionIn(target.parent(), target, Role::Item);
  const Place owner = target.parent();
  const Place source = owner.child(Role::Value);
  if (owner.is(NodeKind::AugAssign)) {
    const Sort added = of(source);
    return added == Sort::Tensor || added == Sort::Number ? added : Sort::Unknown;
  }
  if (owner.is(NodeKind::For) || owner.is(NodeKind::Comprehension))
    return ofElement(source, position);
  if (!owner.is(NodeKind::Assign)) return Sort::Unknown;
  if (source.is(NodeKind::Call) && valueAt(source.child(Role::Callee)).kind == Kind::Function)
    return ofResult(source, position);
  return of(source) == Sort::Number ? Sort::Number : itemOf(of(source));
}

Sort Sorts::ofElement(Place iterable, std::optional<std::size_t> position) const {
  if (iterable.is(NodeKind::Call)) {
    const std::string callee = iterable.model().calleeName(iterable.node);
    const Place first = iterable.argument("iterable", 0);
    if (callee == "builtins.range") return Sort::Number;
    if (callee == "builtins.enumerate") return position == 0U ? Sort::Number : ofElement(first, {});
    if (callee == "builtins.zip" && position) return ofElement(iterable.argument("", position), {});
    if (isWithin(callee, "tqdm")) return ofElement(first, position);
    if (iterable.methodName().starts_with("named_") && position == 0U) return Sort::Plain;
  }
  if (!iterable) return Sort::Unknown;
  return valueAt(iterable).kind == Kind::Loader ? Sort::Tensor : itemOf(of(iterable));
}

Sort Sorts::ofParameter(Place parameter) const {
  const Place function = parameter.parent();
  const Sort declared = sortOfValue(valueAt(parameter));
  if (declared != Sort::Unknown) return declared;
  const std::size_t position = positionIn(function, parameter, Role::Parameter);
  const Place owner = function.at(function.model().scopes().classOfMethod(function.node));
  Evidence evidence;
  if (const Place fallback = parameter.child(Role::Value); fallback && !fallback.is(NodeKind::None))
    evidence.add(of(fallback));
  else if (function.name() == "forward" && owner && isLayerClass(owner))
    return Sort::Tensor;
  const std::vector<Place>* calls = lookup(calls_, valueAt(function).name);
  if (calls == nullptr) return evidence.verdict();
  for (const Place call : *calls) {
    const Value& callee = valueAt(call.child(Role::Callee));
    const std::size_t skipped = callee.bound || callee.kind == Kind::Class ? 1 : 0;
    if (const Place given = call.argument(parameter.name(), position - skipped))
      evidence.add(of(given));
  }
  return evidence.verdict();
}

Sort Sorts::ofAttribute(Place attribute) const {
  const std::string_view name = attribute.name();
  const Place object = attribute.child(Role::Value);
  const Sort owner = of(object);
  if (owner == Sort::Foreign) return owner;
  if (const std::string* fixed = mappings_.entry("attributes", name);
      fixed != nullptr && !attributes_.contains(name))
    return valueNamed<Sort>(kSortNames, *fixed).value_or(Sort::Unknown);
  if (isOneOf(name, {"data", "T", "mT", "values", "indices"}) && owner == Sort::Tensor)
    return owner;
  if (name == "grad" && owner < Sort::Module) return Sort::Tensor;
  if (name == "module" && owner == Sort::Module) return owner;
  Evidence evidence;
  const Value& instance = valueAt(object);
  const Resolver& resolver = attribute.model().resolver();
  if (const std::vector<Place>* stores = lookup(attributes_, name)) {
    for (const Place store : *stores) {
      const Value& other = valueAt(store.child(Role::Value));
      const bool isUnrelated = instance.inProject() && other.inProject() &&
                               resolver.familyOf(instance.name) != resolver.familyOf(other.name);
      const Place value = valueGivenTo(store);
      if (!isUnrelated && !value.is(NodeKind::None)) evidence.add(ofBinding(store));
    }
  }
  if (evidence.verdict() != Sort::Unknown) return evidence.verdict();
  if (isOneOf(name, {"weight", "bias"}) && owner == Sort::Module) return Sort::Tensor;
  return sortOfValue(valueAt(attribute));
}

Sort Sorts::ofCall(Place call) const {
  const Place callee = call.child(Role::Callee);
  if (const std::string api = apiAt(callee); !api.empty()) {
    const std::vector<Mapping>* found = mappings_.find(api);
    return found != nullptr ? found->front().gives : sortOfValue(valueAt(call));
  }
  const Value& known = valueAt(callee);
  if (known.kind == Kind::Function) return ofResult(call, {});
  if (known.kind == Kind::External && !known.bound) {
    const Place first = call.argument("", 0);
    if (isOneOf(known.name, {"builtins.list", "builtins.tuple", "builtins.reversed",
                             "builtins.iter", "builtins.abs", "copy.deepcopy"}))
      return of(first);
    if (isOneOf(known.name, {"builtins.next", "builtins.sum"})) return ofElement(first, {});
    if (mappings_.lists("numbers", known.name) || isWithin(known.name, "math")) return Sort::Number;
    if (mappings_.lists("foreign", firstComponent(known.name))) return Sort::Foreign;
  }
  if (of(callee) == Sort::Module) return Sort::Tensor;
  const Sort result = call.methodName().empty() ? Sort::Unknown : ofMethodCall(call);
  return result != Sort::Unknown ? result : sortOfValue(valueAt(call));
}

Sort Sorts::ofMethodCall(Place call) const {
  const std::string_view name = call.methodName();
  const Sort owner = of(receiverOf(call));
  if (name == "item" || name == "size") return Sort::Number;
  if (owner == Sort::Foreign) return owner;
  if (owner == Sort::Scaler) return name == "scale" ? Sort::Tensor : Sort::Unknown;
  const std::vector<Mapping>* ofTensor = mappings_.member(kTensorClass, name);
  const std::vector<Mapping>* ofModule = mappings_.member(kModuleClass, name);
  if (owner == Sort::Tensor) return ofTensor != nullptr ? ofTensor->front().gives : Sort::Unknown;
  if (owner == Sort::Module) return ofModule != nullptr ? ofModule->front().gives : Sort::Unknown;
  if (owner != Sort::Unknown || (ofTensor == nullptr) == (ofModule == nullptr) ||
      mappings_.lists("shared", name) || isOwnMethod(name))
    return Sort::Unknown;
  return (ofTensor != nullptr ? ofTensor : ofModule)->front().gives;
}

std::vector<Place> Sorts::returnedTo(Place call) const {
  const Place* function = lookup(functions_, valueAt(call.child(Role::Callee)).name);
  if (function == nullptr) return {};
  std::vector<Place> values;
  for (const Place node : function->subtree()) {
    if (!node.is(NodeKind::Return) || node.function() != *function) continue;
    if (const Place value = node.child(Role::Value); value && !value.is(NodeKind::None))
      values.push_back(value);
  }
  return values;
}

Sort Sorts::ofResult(Place call, std::optional<std::size_t> position) const {
  Evidence evidence;
  for (const Place value : returnedTo(call)) {
    const std::vector<Place> items = value.children();
    if (!position) {
      evidence.add(of(value));
    } else {
      const bool isItem = value.is(NodeKind::Tuple) && *position < items.size();
      evidence.add(isItem ? of(items[*position]) : itemOf(of(value)));
    }
  }
  return evidence.verdict();
}

}  // namespace att::mindspore
