#include "analyzer/semantic/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "analyzer/semantic/string_folding.h"
#include "analyzer/semantic/tensor_facts.h"

namespace att {
namespace {

constexpr int kDeepestEvaluation = 150;
constexpr int kMostPaired = 256;  // Targets with values, and parameters with arguments.
constexpr std::size_t kValuesInBlock = 256;
const Value kUnknownValue;

bool isSequenceDisplay(const Tree& tree, NodeId node) {
  return tree.is(node, NodeKind::Tuple) || tree.is(node, NodeKind::List);
}

/// Different for each address, in the low bits too.
std::uint64_t mixed(const Value* address) {
  return std::rotl(std::uint64_t{reinterpret_cast<std::uintptr_t>(address)} * 0x9E3779B97F4A7C15,
                   32);
}

Value numberValue(std::string_view spelling) {
  const bool prefixed = spelling.size() > 1 && hasSubstring("xXoObB", spelling.substr(1, 1));
  const bool isInteger = prefixed || spelling.find_first_of(".eEjJ") == std::string_view::npos;
  return Value::constant(isInteger ? Kind::Integer : Kind::Float, replaceAll(spelling, "_", ""));
}

}  // namespace

std::vector<NodeId> plainItems(const Tree& tree, NodeId tuple) {
  std::vector<NodeId> items;
  if (!tree.is(tuple, NodeKind::Tuple)) return items;
  for (const NodeId item : tree.children(tuple)) {
    if (tree.is(item, NodeKind::Starred)) return {};
    items.push_back(item);
  }
  return items;
}

std::vector<NodeId> returnedItems(const Tree& tree, NodeId statement) {
  const bool returns = tree.is(statement, NodeKind::Return);
  return plainItems(tree, returns ? tree.child(statement, Role::Value) : kNoNode);
}

NodeId assignedValue(const Tree& tree, NodeId target) {
  const NodeId parent = tree.parent(target);
  if (tree.role(target) == Role::Target) {
    const bool assigns = tree.is(parent, NodeKind::Assign) ||
                         tree.is(parent, NodeKind::AnnAssign) ||
                         tree.is(parent, NodeKind::NamedExpr);
    return assigns ? tree.child(parent, Role::Value) : kNoNode;
  }
  const NodeId values = isSequenceDisplay(tree, parent) ? assignedValue(tree, parent) : kNoNode;
  if (!isSequenceDisplay(tree, values)) return kNoNode;
  int passed = 0;
  for (NodeId left = parent + 1, right = values + 1;
       right < tree[values].next && ++passed <= kMostPaired;
       left = tree[left].next, right = tree[right].next) {
    if (tree.is(left, NodeKind::Starred) || tree.is(right, NodeKind::Starred)) break;
    if (left == target) return right;
  }
  return kNoNode;
}

Model::Model(const Tree& tree, const Scopes& scopes, const Resolver& resolver, ModuleName name)
    : tree_(tree),
      scopes_(scopes),
      resolver_(resolver),
      name_(std::move(name)),
      slots_(tree.size(), nullptr) {
  tree.renewSteps();
}

const Value& Model::findValue(NodeId node) const {
  if (node == kNoNode || depth_ >= kDeepestEvaluation) return kUnknownValue;
  slots_[node] = &kUnknownValue;  // What a cycle back to this node sees.
  ++depth_;
  const NodeId source = soleSourceOf(node);
  slots_[node] = source != kNoNode ? &valueOf(source) : &keep(evaluate(node));
  --depth_;
  return *slots_[node];
}

NodeId Model::soleSourceOf(NodeId node) const {
  if (!tree_.is(node, NodeKind::Name)) return kNoNode;
  if (tree_.has(node, Flag::Store)) {
    const bool isPlain = tree_.is(tree_.parent(node), NodeKind::Assign);
    return isPlain ? tree_.child(tree_.parent(node), Role::Value) : kNoNode;
  }
  const Reaching& reaching = scopes_.reaching(node);
  return reaching.bindings.size() == 1 && !reaching.tooMany ? reaching.bindings.front() : kNoNode;
}

const Value& Model::keep(Value value) const {
  if (!value.isKnown()) return kUnknownValue;
  if (values_.empty() || values_.back().size() == kValuesInBlock)
    values_.emplace_back().reserve(kValuesInBlock);
  return values_.back().emplace_back(std::move(value));
}

Value Model::valueOf(const Reaching& reaching) const {
  if (reaching.tooMany || reaching.bindings.empty()) return {};
  Value value = valueOf(reaching.bindings.front());
  for (const NodeId binding : reaching.bindings) {
    if (const Value& other = valueOf(binding); other != value) value = join(value, other);
  }
  return value;
}

Value Model::evaluate(NodeId node) const {
  switch (tree_.kind(node)) {
    case NodeKind::Name:
      return tree_.has(node, Flag::Store) ? evaluateTarget(node) : evaluateName(node);
    case NodeKind::Attribute:
      return resolver_.member(valueOf(tree_.child(node, Role::Value)), tree_.name(node));
    case NodeKind::Call:
      return evaluateCall(node);
    case NodeKind::Parameter:
      return evaluateParameter(node);
    case NodeKind::Alias:
      return evaluateAlias(node);
    case NodeKind::FunctionDef:
    case NodeKind::Lambda:
      return Value::of(Kind::Function, definitionName(node));
    case NodeKind::ClassDef:
      return Value::of(Kind::Class, definitionName(node));
    case NodeKind::String:
      return foldString(*this, node);
    case NodeKind::Number:
      return numberValue(tree_.text(node));
    case NodeKind::True:
    case NodeKind::False:
      return Value::constant(Kind::Bool, std::string(tree_.text(node)));
    case NodeKind::None:
      return Value::constant(Kind::None, "None");
    case NodeKind::List:
    case NodeKind::Tuple:
    case NodeKind::Set:
    case NodeKind::ListComp:
    case NodeKind::SetComp:
      return Value::of(Kind::Sequence);
    case NodeKind::Dict:
    case NodeKind::DictComp:
      return Value::of(Kind::Mapping);
    case NodeKind::NamedExpr:
      return valueOf(tree_.child(node, Role::Value));
    case NodeKind::IfExp: {
      const Value& body = valueOf(tree_.child(node, Role::Body));
      const Value& orElse = valueOf(tree_.child(node, Role::OrElse));
      // Given the choice, the NPU host that we analyse for takes its own module.
      if (body.isExternal("torch.npu") &&
          (orElse.isExternal("torch.cuda") || orElse.isExternal("torch")))
        return body;
      return join(body, orElse);
    }
    default:
      return evaluateOperator(node);
  }
}

Value Model::evaluateOperator(NodeId node) const {
  switch (tree_.kind(node)) {
    case NodeKind::BoolOp: {
      Value value = valueOf(tree_.child(node, Role::Item));
      for (const NodeId item : tree_.children(node)) value = join(value, valueOf(item));
      return value;
    }
    case NodeKind::UnaryOp: {
      if (tree_[node].op == Operator::Not) return Value::of(Kind::Bool);
      const Value& operand = valueOf(tree_.child(node, Role::Value));
      if (operand.kind == Kind::Tensor) return operand;
      if (operand.kind != Kind::Integer && operand.kind != Kind::Float) return {};
      const bool negates =
          tree_[node].op == Operator::Minus && operand.text && !operand.text->starts_with('-');
      return negates ? Value::constant(operand.kind, "-" + *operand.text) : Value::of(operand.kind);
    }
    case NodeKind::BinOp: {
      const Value& left = valueOf(tree_.child(node, Role::Left));
      const Value& right = valueOf(tree_.child(node, Role::Right));
      if (left.kind == Kind::String || right.kind == Kind::String) return foldOperator(*this, node);
      const Operator op = tree_[node].op;
      if (actsAsTensor(left) || actsAsTensor(right)) return derivedTensor(left, op, right);
      const bool staysWhole = op != Operator::Divide && op != Operator::Power;
      if (left.kind == Kind::Integer && right.kind == Kind::Integer && staysWhole) {
        return Value::of(Kind::Integer);
      }
      return {};
    }
    case NodeKind::Compare: {
      const NodeId comparison = tree_.child(node, Role::Item);
      const Value& left = valueOf(node + 1);
      const Value& right = valueOf(comparison + 1);
      const bool isElementwise =
          tree_[comparison].op < Operator::Is && (actsAsTensor(left) || actsAsTensor(right));
      return isElementwise ? derivedTensor(left, tree_[comparison].op, right) : Value();
    }
    case NodeKind::Subscript: {
      const Value& container = valueOf(tree_.child(node, Role::Value));
      if (actsAsTensor(container) && valueOf(tree_.child(node, Role::Index)).kind != Kind::String) {
        return {.kind = Kind::Tensor,
                .placement = container.placement,
                .name = container.name,
                .text = container.text};
      }
      return container.kind == Kind::String ? Value::of(Kind::String) : Value();
    }
    default:
      return {};
  }
}

Value Model::evaluateName(NodeId name) const {
  const std::string_view spelling = tree_.text(name);
  const Reaching& reaching = scopes_.reaching(name);
  if (reaching.variable != nullptr) return valueOf(reaching);
  std::string builtin = "builtins." + std::string(spelling);
  if (knowledge().names.contains(builtin)) return Value::of(Kind::External, std::move(builtin));
  // Unbound here, so it comes from a star import if from anywhere.
  const ModuleSummary* own = resolver_.project().moduleNamed(module());
  if (own != nullptr && own->starImports.empty()) return {};
  return resolver_.member(Value::of(Kind::Package, module()), spelling);
}

Value Model::evaluateTarget(NodeId target) const {
  const NodeId owner = tree_.parent(target);
  if (const NodeId value = assignedValue(tree_, target); value != kNoNode) {
    const Value& assigned = valueOf(value);
    return assigned.isKnown() ? assigned : annotated(tree_.child(owner, Role::Annotation));
  }
  const Value& source = valueOf(tree_.child(owner, Role::Value));
  switch (tree_.kind(owner)) {
    case NodeKind::WithItem:
      // Nearly every context manager with members of interest yields itself.
      return source.kind == Kind::Instance && !source.inProject() ? source : Value();
    case NodeKind::For:
    case NodeKind::Comprehension:
      return source.name == "builtins.range" ? Value::of(Kind::Integer) : Value();
    case NodeKind::AugAssign: {
      const Value before = valueOf(scopes_.reaching(target));
      if (before.kind == Kind::String && tree_[owner].op == Operator::Plus) {
        return concatenate(before, source);
      }
      return before.kind == Kind::Tensor ? before : Value();
    }
    default:
      return {};
  }
}

Value Model::annotated(NodeId annotation) const {
  if (tree_.is(annotation, NodeKind::Subscript) &&
      valueOf(tree_.child(annotation, Role::Value)).isExternal("typing.Optional")) {
    const Value inner = annotated(tree_.child(annotation, Role::Index));
    return join(inner, Value::constant(Kind::None, "None"));
  }
  const Value& type = valueOf(annotation);
  if (type.kind != Kind::External && type.kind != Kind::Class && type.kind != Kind::Deferred) {
    return {};
  }
  Value instance = resolver_.call(type);
  // Hints such as `device: str = None` are often untrue of scalars, and Any says nothing.
  const bool trusted = instance.kind != Kind::String && instance.kind != Kind::Integer &&
                       !instance.name.starts_with("typing.");
  return trusted ? instance : Value();
}

Value Model::selfIn(NodeId classNode) const {
  if (resolver_.project().linked()) return resolver_.call(valueOf(classNode));
  return {.kind = Kind::Deferred,
          .origin = Kind::Instance,
          .name = definitionName(classNode),
          .text = ""};
}

Value Model::evaluateParameter(NodeId parameter) const {
  if (tree_.has(parameter, Flag::Variadic)) return Value::of(Kind::Sequence);
  if (tree_.has(parameter, Flag::VariadicKeywords)) return Value::of(Kind::Mapping);
  const NodeId function = tree_.parent(parameter);
  const NodeId classNode = scopes_.classOfMethod(function);
  if (classNode == kNoNode || tree_.child(function, Role::Parameter) != parameter ||
      hasDecorator(function, "staticmethod")) {
    Value passed = tensorPassedAs(parameter);
    return passed.isKnown() ? passed : annotated(tree_.child(parameter, Role::Annotation));
  }
  return hasDecorator(function, "classmethod") ? valueOf(classNode) : selfIn(classNode);
}

Value Model::tensorPassedAs(NodeId parameter) const {
  const NodeId function = tree_.parent(parameter);
  if (!tree_.is(function, NodeKind::FunctionDef) ||
      scopes_.enclosingFunction(function) != kNoNode || scopes_.classOfMethod(function) != kNoNode)
    return {};
  if (!callsByName_) {
    callsByName_.emplace();
    for (NodeId node = 0; node < tree_.size(); ++node) {
      if (tree_.is(node, NodeKind::Call) && tree_.is(node + 1, NodeKind::Name))
        (*callsByName_)[tree_.text(node + 1)].push_back(node);
    }
  }
  const std::vector<NodeId>* calls = lookup(*callsByName_, tree_.name(function));
  if (calls == nullptr) return {};
  std::size_t position = 0;
  for (NodeId at = tree_.child(function, Role::Parameter); at != parameter; at = tree_[at].next) {
    if (++position == kMostPaired) return {};
  }
  Value joined;
  for (const NodeId call : *calls) {
    if (valueOf(call + 1) != valueOf(function)) return {};
    const Value& given = valueOf(findArgument(tree_, call, tree_.name(parameter), position).value);
    if (given.kind != Kind::Tensor || !given.onDevice()) return {};
    joined = call == calls->front() ? given : join(joined, given);
  }
  return joined;
}

bool Model::hasDecorator(NodeId function, std::string_view name) const {
  for (const NodeId decorator : tree_.children(function, Role::Decorator)) {
    if (lastComponent(tree_.text(decorator)) == name) return true;
  }
  return false;
}

Value Model::findModule(std::string_view dotted, bool firstOnly) const {
  const ProjectView& project = resolver_.project();
  const std::size_t level = std::min(dotted.find_first_not_of('.'), dotted.size());
  std::optional<std::string> module = name_.folder;
  std::string_view rest = dotted.substr(level);
  if (level == 0) {
    const std::string_view first = firstComponent(dotted);
    // The helper of a cloud job is a library, whether or not it has been written yet.
    const bool outside = first == "openi_job" || knowledge().frameworks.contains(first) ||
                         knowledge().standardLibrary.contains(first);
    module = outside ? std::nullopt : project.findTopLevel(name_.folder, dotted);
    if (!module) return Value::of(Kind::External, std::string(firstOnly ? first : dotted));
    rest = firstOnly ? "" : dotted.substr(std::min(first.size() + 1, dotted.size()));
  }
  for (std::size_t up = 1; up < level; ++up) module = module->substr(0, module->rfind('/'));
  for (const std::string_view part : split(rest, '.')) {
    if (module && !part.empty()) module = project.findSubmodule(*module, part);
  }
  return module ? Value::of(Kind::Package, *module) : Value();
}

Value Model::importedModule(NodeId node) const {
  return findModule(dottedName(tree_, tree_.child(node, Role::Name)), false);
}

Value Model::evaluateAlias(NodeId alias) const {
  const NodeId statement = tree_.parent(alias);
  if (tree_.is(statement, NodeKind::ImportFrom)) {
    return resolver_.member(importedModule(statement), tree_.name(alias));
  }
  return findModule(dottedName(tree_, tree_.child(alias, Role::Name)),
                    tree_.child(alias, Role::AsName) == kNoNode);
}

Value Model::evaluateCall(NodeId call) const {
  const NodeId calleeNode = tree_.child(call, Role::Callee);
  const Value& callee = valueOf(calleeNode);
  if (const Result* result = knowledge().resultOfSnippet(callee))
    return {.kind = result->kind, .placement = result->placement};
  if (callee.kind == Kind::Unknown) return methodOfUnknown(*this, call);
  if (callee.kind != Kind::External) return resolver_.call(callee);
  const Value& first = valueOf(positionalArgument(tree_, call, 0));
  if (callee.name == "builtins.getattr") {
    const auto name = valueOf(positionalArgument(tree_, call, 1)).exactString();
    return name ? resolver_.member(first, *name) : Value();
  }
  if (isOneOf(callee.name, {"importlib.import_module", "builtins.__import__"})) {
    const auto name = first.exactString();
    return name && !name->empty() ? findModule(*name, callee.name.starts_with("builtins"))
                                  : Value();
  }
  if (callee.name == "builtins.super") {
    const NodeId classNode = scopes_.classOfMethod(scopes_.enclosingFunction(call));
    Value self = classNode != kNoNode ? selfIn(classNode) : Value();
    self.viaSuper = true;
    return self;
  }
  if (isWithin(callee.name, "builtins.str")) {
    if (Value folded = foldCall(*this, call); folded.kind == Kind::String) return folded;
  }
  const Result* result = knowledge().resultOf(usualName(callee));
  if (result == nullptr) return Value::of(Kind::Instance, callee.name);
  if (result->sameAs == Result::From::FirstArgument) return first;
  const bool isMethod = callee.bound && tree_.is(calleeNode, NodeKind::Attribute);
  const Value& receiver = valueOf(isMethod ? tree_.child(calleeNode, Role::Value) : kNoNode);
  Value value = result->sameAs == Result::From::Receiver ? receiver : resolver_.call(callee);
  value.viaSuper = false;
  addTensorFacts(*this, call, *result, isMethod ? receiver : first, value);
  return value;
}

const std::string& Model::usualName(const Value& kept) const {
  const auto [usual, added] = usualNames_.insert(mixed(&kept), &kept.name);
  if (added && knowledge().hasSynonym(kept.name))
    usual = &*synonyms_.insert(knowledge().canonical(kept.name)).first;
  return *usual;
}

const std::string& Model::calleeName(NodeId call) const {
  const Value& callee = valueOf(tree_.child(call, Role::Callee));
  return callee.kind == Kind::External ? usualName(callee) : kUnknownValue.name;
}

Argument Model::argument(NodeId call, std::string_view parameter) const {
  std::optional<std::size_t> position;
  if (const auto* signature = lookup(knowledge().signatures, calleeName(call))) {
    const auto found = std::ranges::find(*signature, parameter);
    if (found != signature->end()) position = static_cast<std::size_t>(found - signature->begin());
  }
  return findArgument(tree_, call, parameter, position);
}

std::optional<MemberAccess> Model::memberAccess(NodeId node) const {
  if (tree_.is(node, NodeKind::Attribute)) {
    const NodeId name = tree_.child(node, Role::Name);
    return MemberAccess{tree_.child(node, Role::Value), tree_.text(name), tree_.range(name)};
  }
  if (!tree_.is(node, NodeKind::Call)) return std::nullopt;
  const Value& callee = valueOf(tree_.child(node, Role::Callee));
  if (!callee.isExternal("builtins.getattr") && !callee.isExternal("builtins.hasattr")) {
    return std::nullopt;
  }
  const NodeId name = soleStringText(tree_, positionalArgument(tree_, node, 1));
  if (name == kNoNode) return std::nullopt;
  return MemberAccess{positionalArgument(tree_, node, 0), tree_.text(name), tree_.range(name)};
}

const std::vector<std::string>& Model::definitionNames() const {
  if (!definitionNames_.empty()) return definitionNames_;
  // Counting namesakes, unlike a place in the file, keeps the name through most edits. What other
  // files have learnt of this one then stays true.
  ViewMap<int> namesakes;
  for (const Scope& scope : scopes_.all()) {
    std::string& full = definitionNames_.emplace_back();
    if (scope.kind != ScopeKind::Function && scope.kind != ScopeKind::Class) continue;
    const std::string_view name = tree_.name(scope.node);
    full = fmt::format("{}{}{}@{}", module(), kDefinitionMark, name, namesakes[name]++);
  }
  return definitionNames_;
}

const std::string& Model::definitionName(NodeId definition) const {
  const std::vector<Scope>& scopes = scopes_.all();
  const auto scope = std::ranges::lower_bound(scopes, definition, {}, &Scope::node);
  const bool isFound = scope != scopes.end() && scope->node == definition;
  return definitionNames()[isFound ? static_cast<std::size_t>(scope - scopes.begin()) : 0];
}

NodeId Model::definitionNamed(std::string_view fullName) const {
  if (!fullName.starts_with(module())) return kNoNode;
  if (definitions_.empty()) {
    for (ScopeId scope = 1; scope < definitionNames().size(); ++scope)
      definitions_.emplace(definitionNames_[scope], scopes_[scope].node);
  }
  const NodeId* node = lookup(definitions_, fullName);
  return node != nullptr ? *node : kNoNode;
}

}  // namespace att
