#include "analyzer/semantic/scopes.h"

#include <algorithm>
#include <optional>

#include "analyzer/base/strings.h"

namespace att {
namespace {

constexpr std::size_t kMostBindings = 32;

std::optional<ScopeKind> scopeOpenedBy(NodeKind kind) {
  switch (kind) {
    case NodeKind::FunctionDef:
    case NodeKind::Lambda:
      return ScopeKind::Function;
    case NodeKind::ClassDef:
      return ScopeKind::Class;
    case NodeKind::ListComp:
    case NodeKind::SetComp:
    case NodeKind::DictComp:
    case NodeKind::GeneratorExp:
      return ScopeKind::Comprehension;
    default:
      return std::nullopt;
  }
}

/// True for the iterable of a comprehension's first `for`, which runs in the enclosing scope.
bool isOutermostIterable(const Tree& tree, NodeId node) {
  const NodeId clause = tree.parent(node);
  return tree.is(clause, NodeKind::Comprehension) && tree.role(node) == Role::Value &&
         tree.child(tree.parent(clause), Role::Item) == clause;
}

/// True if `earlier` lies in an arm of an `if` or `match`, and `place` in a later arm.
bool inExclusiveArms(const Tree& tree, NodeId earlier, NodeId place) {
  if (place >= tree.size()) return false;
  NodeId arm = earlier;
  while (!tree.within(place, tree.parent(arm))) arm = tree.parent(arm);
  const NodeId fork = tree.parent(arm);
  return !tree.within(place, arm) &&
         ((tree.is(fork, NodeKind::If) && tree.role(arm) == Role::Body) ||
          tree.is(arm, NodeKind::MatchCase));
}

}  // namespace

std::string_view boundName(const Tree& tree, NodeId alias) {
  const NodeId asName = tree.child(alias, Role::AsName);
  return asName != kNoNode ? tree.text(asName) : trim(firstComponent(tree.name(alias)));
}

Scopes::Scopes(const Tree& tree) : tree_(tree) {
  assignScopes();
  collectBindings();
}

void Scopes::assignScopes() {
  scopes_.reserve(tree_.size() / 64);
  scopes_.push_back({ScopeKind::Module, 0, kModuleScope});
  scopeOf_.assign(tree_.size(), kModuleScope);
  loopOf_.assign(tree_.size(), kNoNode);
  std::vector<ScopeId> opened(tree_.size(), kModuleScope);
  for (NodeId node = 1; node < tree_.size(); ++node) {
    const NodeId parent = tree_.parent(node);
    const Role role = tree_.role(node);
    ScopeId scope = scopeOf_[parent];
    NodeId loop = loopOf_[parent];
    if (const ScopeId inner = opened[parent]; inner != kModuleScope) {
      if (scopes_[inner].kind == ScopeKind::Comprehension) {
        scope = inner;
      } else if (role == Role::Body || role == Role::Parameter || role == Role::TypeParameter) {
        scope = inner;
        loop = kNoNode;
      }
    } else if (tree_.is(parent, NodeKind::Parameter) || isOutermostIterable(tree_, node)) {
      scope = scopes_[scope].parent;
    } else if (tree_.is(parent, NodeKind::While) ||
               (tree_.is(parent, NodeKind::For) && role != Role::Value)) {
      loop = parent;
    }
    scopeOf_[node] = scope;
    loopOf_[node] = loop;
    if (const auto kind = scopeOpenedBy(tree_.kind(node))) {
      opened[node] = static_cast<ScopeId>(scopes_.size());
      scopes_.push_back({*kind, node, scope});
    } else if (tree_.is(parent, NodeKind::Global) || tree_.is(parent, NodeKind::Nonlocal)) {
      if (scope != kModuleScope) scopes_[scope].declared[tree_.text(node)] = tree_.kind(parent);
    }
  }
}

void Scopes::collectBindings() {
  for (NodeId node = 1; node < tree_.size(); ++node) {
    const ScopeId scope = scopeOf_[node];
    switch (tree_.kind(node)) {
      case NodeKind::Name:
        if (tree_.has(node, Flag::Store)) bindTarget(node);
        break;
      case NodeKind::Parameter:
      case NodeKind::TypeParameter:
        if (!tree_.is(tree_.parent(node), NodeKind::TypeAlias)) {
          bind(scope, tree_.name(node), {node, 0, scopes_[scope].node});
        }
        break;
      case NodeKind::FunctionDef:
      case NodeKind::ClassDef:
        bind(scope, tree_.name(node), {node, tree_[node].next, regionOf(node)});
        break;
      case NodeKind::Alias:
        if (tree_.name(node) == "*") break;
        bind(scope, boundName(tree_, node), {node, tree_[node].next, regionOf(tree_.parent(node))});
        break;
      default:
        break;
    }
  }
  // `nonlocal` can name a variable that its function binds further down, so these move last.
  for (Scope& scope : scopes_) {
    for (const auto& [name, declaration] : scope.declared) {
      const auto own = scope.variables.extract(name);
      ScopeId owner = declaration == NodeKind::Global ? kModuleScope : scope.parent;
      while (owner != kModuleScope && (scopes_[owner].kind == ScopeKind::Class ||
                                       !scopes_[owner].variables.contains(name))) {
        owner = scopes_[owner].parent;
      }
      if (own.empty()) continue;
      Variable& variable =
          scopes_[owner].variables.try_emplace(name, Variable{name, owner}).first->second;
      for (const Binding& binding : own.mapped().bindings)
        variable.outsiders.push_back(binding.node);
    }
    for (auto& [name, variable] : scope.variables) {
      if (variable.bindings.size() > 1)
        std::ranges::stable_sort(variable.bindings, {}, &Binding::from);
    }
  }
}

void Scopes::bind(ScopeId scope, std::string_view name, Binding binding) {
  Variable& variable =
      scopes_[scope].variables.try_emplace(name, Variable{name, scope}).first->second;
  if (binding.node != kNoNode) variable.bindings.push_back(binding);
}

void Scopes::bindTarget(NodeId name) {
  NodeId target = name;
  while (tree_.role(target) != Role::Target ||
         tree_.is(tree_.parent(target), NodeKind::AsPattern)) {
    target = tree_.parent(target);
  }
  const NodeId owner = tree_.parent(target);
  ScopeId scope = scopeOf_[name];
  Binding binding{name, tree_[owner].next, kNoNode};
  switch (tree_.kind(owner)) {
    case NodeKind::For:
      binding.from = binding.region = tree_.child(owner, Role::Body);
      break;
    case NodeKind::ExceptHandler:
    case NodeKind::MatchCase:
      binding = {name, tree_[target].next, owner};
      break;
    case NodeKind::Comprehension:
      binding = {name, 0, scopes_[scope].node};
      break;
    case NodeKind::WithItem:
      binding.region = regionOf(tree_.parent(owner));
      break;
    case NodeKind::NamedExpr:
      // It may be skipped, and `a if (x := b) else c` runs it before text to its left.
      binding.from = tree_.statementOf(owner);
      while (scopes_[scope].kind == ScopeKind::Comprehension) scope = scopes_[scope].parent;
      break;
    default:
      binding.region = regionOf(owner);
      // `x: int` makes the name local and gives it no value.
      if (tree_.child(owner, Role::Value) == kNoNode) binding.node = kNoNode;
  }
  bind(scope, tree_.text(name), binding);
}

NodeId Scopes::regionOf(NodeId statement) const {
  NodeId block = tree_.parent(statement);
  while (tree_.is(tree_.parent(block), NodeKind::With)) block = tree_.parent(tree_.parent(block));
  return block;
}

void Scopes::findInScope(const Variable& variable, NodeId place, Reaching& result) const {
  result.variable = &variable;
  result.local = true;
  const auto add = [&](NodeId node) {
    result.tooMany = result.bindings.size() == kMostBindings;
    if (!result.tooMany && !contains(result.bindings, node)) result.bindings.push_back(node);
  };
  const bool atEnd = place == kNoNode;
  const std::vector<Binding>& bindings = variable.bindings;
  const auto later = std::ranges::upper_bound(bindings, place, {}, &Binding::from);
  const NodeId body = atEnd ? tree_.child(scopes_[variable.scope].node, Role::Body) : kNoNode;
  const Binding* certain = nullptr;
  for (auto at = later; at != bindings.begin() && certain == nullptr && !result.tooMany;) {
    const Binding& binding = *--at;
    result.tooMany = static_cast<std::size_t>(later - at) > 4 * kMostBindings;
    if (result.tooMany || inExclusiveArms(tree_, binding.node, place)) continue;
    add(binding.node);
    if (binding.region != kNoNode && tree_.within(atEnd ? body : place, binding.region)) {
      certain = &binding;
    }
  }
  // A loop carries all its bindings round to the use, unless one is certain to run on the way.
  NodeId loop = kNoNode;
  for (NodeId outer = atEnd ? kNoNode : loopOf_[place]; outer != kNoNode; outer = loopOf_[outer]) {
    if (certain != nullptr && tree_.within(certain->node, outer)) break;
    loop = outer;
  }
  if (loop != kNoNode) {
    for (auto at = std::ranges::upper_bound(bindings, loop, {}, &Binding::from);
         at != bindings.end() && at->from <= tree_[loop].next && !result.tooMany; ++at) {
      add(at->node);
    }
  }
  for (const NodeId node : variable.outsiders) {
    if (!result.tooMany) add(node);
  }
}

Reaching Scopes::reachingEnd(const Variable& variable) const {
  Reaching result;
  findInScope(variable, kNoNode, result);
  return result;
}

Reaching Scopes::reaching(std::string_view name, NodeId place) const {
  Reaching result;
  find(name, place, result);
  return result;
}

const Reaching& Scopes::reaching(NodeId name) const {
  static const Reaching kUnbound;
  if (reachingOf_.empty()) reachingOf_.resize(tree_.size());
  if (reachingOf_[name] != nullptr) return *reachingOf_[name];
  find(tree_.text(name), name, scratch_);
  const Variable* variable = scratch_.variable;
  if (variable != nullptr && (variable->latest == nullptr || *variable->latest != scratch_))
    variable->latest = &reachings_.emplace_back(scratch_);
  reachingOf_[name] = variable != nullptr ? variable->latest : &kUnbound;
  return *reachingOf_[name];
}

void Scopes::find(std::string_view name, NodeId place, Reaching& result) const {
  bool deferred = false;  // The use runs when a function is called, not where it is written.
  for (ScopeId id = scopeOf_[place];; id = scopes_[id].parent) {
    result.bindings.clear();
    result.variable = nullptr;
    result.local = result.tooMany = false;
    const Scope& scope = scopes_[id];
    const bool visible = scope.kind != ScopeKind::Class || id == scopeOf_[place];
    const NodeKind* declaration =
        visible && !scope.declared.empty() ? lookup(scope.declared, name) : nullptr;
    if (declaration != nullptr && *declaration == NodeKind::Global) {
      id = kModuleScope;
      deferred = true;
    }
    if (const Variable* variable = visible ? lookup(scopes_[id].variables, name) : nullptr) {
      if (deferred) {
        result.variable = variable;
        result.tooMany = variable->bindings.size() + variable->outsiders.size() > kMostBindings;
        if (result.tooMany) return;
        result.bindings = variable->outsiders;
        for (const Binding& binding : variable->bindings) result.bindings.push_back(binding.node);
      } else {
        findInScope(*variable, place, result);
      }
      // A class or module looks further out while its own variable is still unbound.
      if (!result.bindings.empty() || result.tooMany || scope.kind == ScopeKind::Function) return;
    }
    if (id == kModuleScope) {
      result.variable = nullptr;
      result.local = false;
      return;
    }
    deferred = deferred || scope.kind == ScopeKind::Function;
  }
}

NodeId Scopes::enclosingFunction(NodeId node) const {
  ScopeId id = scopeOf_[node];
  while (id != kModuleScope && scopes_[id].kind != ScopeKind::Function) id = scopes_[id].parent;
  return id == kModuleScope ? kNoNode : scopes_[id].node;
}

NodeId Scopes::classOfMethod(NodeId function) const {
  if (!tree_.is(function, NodeKind::FunctionDef)) return kNoNode;
  const Scope& scope = scopes_[scopeOf_[function]];
  return scope.kind == ScopeKind::Class ? scope.node : kNoNode;
}

}  // namespace att
