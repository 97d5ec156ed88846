#include "analyzer/semantic/flow_builder.h"

#include "analyzer/semantic/device_words.h"

namespace att {
namespace {

constexpr std::size_t kStepsForEdge = 50;  // Which bounds the memory too.

}  // namespace

FlowBuilder::FlowBuilder(const Model& model, const Guards& guards)
    : model_(model),
      guards_(guards),
      tree_(model.tree()),
      knowledge_(model.knowledge()),
      moduleCell_(cellNamed({model.module()}) | kLocalCell) {
  graph_.edges.reserve(tree_.size() / 2);
  graph_.seeds.reserve(tree_.size() / 4);
  built_.reserve(tree_.size() / 16);
  for (NodeId node = 0; node < tree_.size(); ++node) {
    if (tree_.is(node, NodeKind::String) && !guards_.isOffNpu(node)) addLiteral(node);
  }
  // Under a key such as `backend`, "nccl" can mean only one thing, whoever reads it.
  for (const std::string& key : knowledge_.backends.parameters) {
    graph_.seeds.push_back({fieldRead(key), 0, used::anywhereAs(Domain::Backend)});
  }
  for (NodeId node = 0; node < tree_.size(); ++node) visit(node);
  for (const Scope& scope : model_.scopes().all()) {
    if (scope.kind != ScopeKind::Module && scope.kind != ScopeKind::Class) continue;
    const Value& owner = model_.valueOf(scope.node);
    for (const auto& [name, variable] : scope.variables) {
      const Cell cell = variableCell(variable);
      if (scope.kind == ScopeKind::Class) writeField(owner, name, {{cell}});
    }
  }
}

void FlowBuilder::addLiteral(NodeId string) {
  const std::vector<std::string> words = deviceWords(knowledge_, tree_, string);
  if (const auto domain = cudaDomain(knowledge_, words)) {
    literals_.emplace(string, *domain);
    graph_.literals.push_back({nodeCell(string), *domain});
    if (isInDialect(knowledge_, words))
      graph_.seeds.push_back({nodeCell(string), meets::kDialectName, 0});
  } else if (knowledge_.hasDialect() && namesNpu(knowledge_, words)) {
    // What an earlier rewrite defined says nothing of the program's own branches.
    if (knowledge_.translates(model_.valueOf(model_.scopes().enclosingFunction(string)))) return;
    npuNames_.insert(string);
    graph_.seeds.push_back({nodeCell(string), meets::kNpuName, 0});
  }
}

/// Where `target == "GPU"` stays, so does the "nccl" under it.
void FlowBuilder::tieToGuards(NodeId string) {
  for (const auto [outer, arm] : Surroundings(tree_, string)) {
    if (tree_.role(arm) == Role::Body) tieToTest(outer, string, Link::Guards);
  }
}

void FlowBuilder::tieToTest(NodeId choice, NodeId string, Link link) {
  const NodeId test = tree_.child(choice, Role::Test);
  for (NodeId node = test; test != kNoNode && node < tree_[test].next; ++node) {
    tree_.spend(1);
    if (literals_.contains(node)) flow({{nodeCell(node)}}, nodeCell(string), link);
  }
}

std::optional<Domain> FlowBuilder::domainOfLiteral(NodeId string) const {
  const Domain* domain = lookup(literals_, string);
  return domain != nullptr ? std::optional(*domain) : std::nullopt;
}

Cell FlowBuilder::cellOf(NodeId expression) {
  if (literals_.contains(expression)) return nodeCell(expression);
  // A cell of its own, so that what is learnt here stays apart from other uses of a variable.
  const Cell cell = nodeCell(expression, "value");
  if (built_.insert(cell).second) flow(sourcesOf(expression), cell);
  return cell;
}

void FlowBuilder::visit(NodeId node) {
  if (isSettingRead(model_, node)) use(node, used::kAsInput);
  switch (tree_.kind(node)) {
    case NodeKind::Assign:
    case NodeKind::AnnAssign:
    case NodeKind::NamedExpr:
      for (const NodeId target : tree_.children(node, Role::Target)) storeAssigned(target);
      break;
    case NodeKind::Return:
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
      if (const NodeId function = model_.scopes().enclosingFunction(node); function != kNoNode) {
        const std::string& name = model_.definitionName(function);
        flow(sourcesOf(tree_.child(node, Role::Value)), cellNamed({"result", name}));
        std::uint32_t position = 0;
        for (const NodeId item : returnedItems(tree_, node))
          flow(sourcesOf(item), cellNamed({"result item", name}, position++));
      }
      break;
    case NodeKind::FunctionDef:
    case NodeKind::Lambda:
      visitDefinition(node);
      break;
    case NodeKind::Call:
      visitCall(node);
      break;
    case NodeKind::String:
      if (knowledge_.hasOnlyDialect()) {
        if (literals_.contains(node)) tieToGuards(node);
      } else if (const NodeId choice = tree_.parent(node);
                 tree_.is(choice, NodeKind::IfExp) && domainOfLiteral(node) == Domain::Device) {
        tieToTest(choice, node, Link::Echoes);
      }
      break;
    case NodeKind::Compare:
      visitComparison(node);
      break;
    case NodeKind::MatchCase:
      visitPattern(tree_.child(node, Role::Target),
                   sourcesOf(tree_.child(tree_.parent(node), Role::Value)));
      break;
    case NodeKind::Subscript:
      relate(tree_.child(node, Role::Index), tree_.child(node, Role::Value), Link::Lookup);
      break;
    case NodeKind::Pair:
      use(tree_.child(node, Role::Key), used::kAsText);
      if (const auto key = model_.valueOf(tree_.child(node, Role::Key)).exactString()) {
        writeField({}, *key, sourcesOf(tree_.child(node, Role::Value)));
      }
      break;
    case NodeKind::Interpolation:
      if (!keepsDeviceShape(node)) use(tree_.child(node, Role::Value), used::kAsText);
      break;
    case NodeKind::BinOp:
      if (model_.valueOf(node).kind != Kind::String || keepsDeviceShape(node)) break;
      for (const NodeId operand : tree_.children(node)) use(operand, used::kAsText);
      break;
    default:
      visitBinding(node);
  }
}

void FlowBuilder::visitBinding(NodeId node) {
  switch (tree_.kind(node)) {
    case NodeKind::For:
    case NodeKind::Comprehension: {
      const NodeId target = tree_.child(node, Role::Target);
      store(target, taken(tree_.child(node, Role::Value), target, Link::Iterate));
      break;
    }
    case NodeKind::AugAssign: {
      const NodeId target = tree_.child(node, Role::Target);
      Sources value = sourcesOf(target);
      if (tree_[node].op == Operator::Plus) gather(tree_.child(node, Role::Value), value);
      store(target, value);
      break;
    }
    case NodeKind::WithItem:
    case NodeKind::ExceptHandler:
      store(tree_.child(node, Role::Target), {{}, holds::kOther});
      break;
    case NodeKind::Alias: {
      const NodeId statement = tree_.parent(node);
      if (!tree_.is(statement, NodeKind::ImportFrom)) break;
      const Value module = model_.importedModule(statement);
      const std::string_view name = tree_.name(node);
      const std::string owner =
          module.kind == Kind::Package ? model_.resolver().ownerOfGlobal(module.name, name) : "";
      if (!owner.empty()) flow({{cellNamed({"global", owner, name})}}, bindingCell(node));
      break;
    }
    default:
      break;
  }
}

void FlowBuilder::visitDefinition(NodeId definition) {
  for (const NodeId parameter : tree_.children(definition, Role::Parameter)) {
    const NodeId fallback = tree_.child(parameter, Role::Value);
    if (fallback != kNoNode) flow(sourcesOf(fallback), bindingCell(parameter));
  }
  const Cell result = cellNamed({"result", model_.definitionName(definition)});
  if (tree_.is(definition, NodeKind::Lambda)) {
    flow(sourcesOf(tree_.child(definition, Role::Body)), result);
  } else if (model_.hasDecorator(definition, "property") ||
             model_.hasDecorator(definition, "cached_property")) {
    flow({{result}}, bindingCell(definition));
  }
}

void FlowBuilder::visitComparison(NodeId compare) {
  NodeId left = tree_.child(compare, Role::Left);
  for (const NodeId comparison : tree_.children(compare, Role::Item)) {
    const NodeId right = tree_.child(comparison, Role::Value);
    const Operator op = tree_[comparison].op;
    if (op == Operator::In || op == Operator::NotIn) {
      relate(left, right, Link::Contains);
    } else if (op == Operator::Equal || op == Operator::NotEqual || op == Operator::Is ||
               op == Operator::IsNot) {
      relate(left, right, Link::Equal);
    }
    left = right;
  }
}

void FlowBuilder::visitPattern(NodeId pattern, const Sources& subject) {
  const Cell whole = asCell(subject, pattern);
  for (NodeId node = pattern; node < tree_[pattern].next; ++node) {
    if (tree_.is(node, NodeKind::Name) && tree_.has(node, Flag::Store)) store(node, subject);
    const bool isName = literals_.contains(node) || npuNames_.contains(node);
    if (!isName || tree_.role(node) == Role::Key) continue;
    const NodeId parent = tree_.parent(node);
    const auto key = tree_.is(parent, NodeKind::Pair)
                         ? model_.valueOf(tree_.child(parent, Role::Key)).exactString()
                         : std::nullopt;
    graph_.edges.push_back({nodeCell(node), key ? fieldRead(*key) : whole, Link::Equal});
  }
}

void FlowBuilder::storeAssigned(NodeId target) {
  const NodeId value = assignedValue(tree_, target);
  if (value == kNoNode) return;
  if (!tree_.is(target, NodeKind::Tuple) && !tree_.is(target, NodeKind::List)) {
    return store(target, sourcesOf(value));
  }
  if (storeResultItems(target, value)) return;
  std::optional<Sources> anyItem;
  for (const NodeId item : tree_.children(target)) {
    if (assignedValue(tree_, item) != kNoNode) {
      storeAssigned(item);
      continue;
    }
    if (!anyItem) anyItem = taken(value, target, Link::Iterate);
    store(item, *anyItem);
  }
}

/// After `a, b = f()`, each name holds only what `f` returns in its position.
bool FlowBuilder::storeResultItems(NodeId targets, NodeId call) {
  if (!tree_.is(call, NodeKind::Call) || model_.valueOf(call + 1).kind != Kind::Function ||
      projectCallees(call).size() != 1)
    return false;
  const std::string& function = model_.valueOf(call + 1).name;
  const FunctionSummary* summary = model_.resolver().function(function);
  const std::vector<NodeId> items = plainItems(tree_, targets);
  if (summary == nullptr || items.empty() || summary->resultItems != items.size()) return false;
  std::uint32_t position = 0;
  for (const NodeId item : items) store(item, {{cellNamed({"result item", function}, position++)}});
  return true;
}

void FlowBuilder::store(NodeId target, const Sources& value) {
  if (target == kNoNode) return;
  if (tree_.is(target, NodeKind::Name)) return flow(value, bindingCell(target));
  if (!tree_.is(target, NodeKind::Attribute) && !tree_.is(target, NodeKind::Subscript)) {
    for (const NodeId item : tree_.children(target)) store(item, value);
    return;
  }
  const NodeId object = tree_.child(target, Role::Value);
  if (tree_.is(target, NodeKind::Attribute)) {
    return writeField(model_.valueOf(object), tree_.name(target), value);
  }
  const NodeId index = tree_.child(target, Role::Index);
  const auto key = model_.valueOf(index).exactString();
  if (key) writeField({}, *key, value);
  for (const Cell container : sourcesOf(object).cells) {
    flow(value, container);
    flow({sourcesOf(index).cells}, container, Link::Key);
  }
}

void FlowBuilder::writeField(const Value& object, std::string_view name, const Sources& value) {
  const Resolver& resolver = model_.resolver();
  if (object.kind == Kind::Package) {
    const std::string owner = resolver.ownerOfGlobal(object.name, name);
    return flow(value, cellNamed({"global", owner.empty() ? object.name : owner, name}));
  }
  const Cell cell = resolver.definesMember(object, name)
                        ? cellNamed({"field", resolver.familyOf(object.name), name})
                        : fieldWrite(name);
  flow(value, cell);
  if (built_.insert(cell).second) flow({{cell}}, fieldRead(name));
}

Cell FlowBuilder::nodeCell(NodeId node, std::string_view purpose) const {
  return moduleCell_ ^ cellNamed({purpose}, node);
}

Cell FlowBuilder::bindingCell(NodeId binding) const {
  if (!tree_.is(binding, NodeKind::Parameter)) return nodeCell(binding, "binding");
  return cellNamed(
      {"parameter", model_.definitionName(tree_.parent(binding)), tree_.name(binding)});
}

Cell FlowBuilder::variableCell(const Variable& variable) {
  const Cell cell = variable.scope == kModuleScope
                        ? cellNamed({"global", model_.module(), variable.name})
                        : moduleCell_ ^ cellNamed({"variable", variable.name}, variable.scope);
  if (built_.insert(cell).second) {
    for (const Binding& binding : variable.bindings) flow({{bindingCell(binding.node)}}, cell);
    for (const NodeId binding : variable.outsiders) flow({{bindingCell(binding)}}, cell);
  }
  return cell;
}

Cell FlowBuilder::asCell(const Sources& sources, NodeId node) {
  if (sources.cells.size() == 1 && sources.holds == 0) return sources.cells.front();
  const Cell cell = nodeCell(node, "value");
  if (built_.insert(cell).second) flow(sources, cell);
  return cell;
}

void FlowBuilder::flow(const Sources& from, Cell to, Link link) {
  tree_.spend(kStepsForEdge * (from.cells.size() + 1));
  for (const Cell cell : from.cells) graph_.edges.push_back({cell, to, link});
  if (from.holds != 0) graph_.seeds.push_back({to, from.holds, 0});
}

void FlowBuilder::use(NodeId expression, FlowBits uses) {
  for (const Cell cell : sourcesOf(expression).cells) graph_.seeds.push_back({cell, 0, uses});
}

void FlowBuilder::relate(NodeId from, NodeId to, Link link) {
  if (from == kNoNode || to == kNoNode) return;
  const auto matters = [](const Sources& side) {
    return !side.cells.empty() || (side.holds & (holds::kDeviceName | holds::kBackendName)) != 0;
  };
  const Sources left = sourcesOf(from);
  if (!matters(left)) return;
  if (link == Link::Lookup) use(from, used::kAsText);
  const Sources right = sourcesOf(to);
  if (matters(right)) graph_.edges.push_back({asCell(left, from), asCell(right, to), link});
}

}  // namespace att
