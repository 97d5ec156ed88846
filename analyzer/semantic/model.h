#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/base/hashed_map.h"
#include "analyzer/semantic/arguments.h"
#include "analyzer/semantic/resolver.h"
#include "analyzer/semantic/scopes.h"

namespace att {

/// A module of the project, and the folder that its imports start from.
struct ModuleName {
  std::string module;
  std::string folder;
};

/// `x.name`, or the same through getattr or hasattr with a literal name.
struct MemberAccess {
  NodeId receiver;
  std::string_view name;
  ByteRange nameRange;
};

/// What the expressions of one file mean, worked out on demand. A value that may have changed is
/// unknown; so is one that depends on itself through a loop, or on a very long chain of others.
class Model {
 public:
  Model(const Tree& tree, const Scopes& scopes, const Resolver& resolver, ModuleName name);

  [[nodiscard]] const Tree& tree() const { return tree_; }
  [[nodiscard]] const Scopes& scopes() const { return scopes_; }
  [[nodiscard]] const Resolver& resolver() const { return resolver_; }
  [[nodiscard]] const Knowledge& knowledge() const { return resolver_.knowledge(); }
  [[nodiscard]] const std::string& module() const { return name_.module; }

  /// The value of an expression, or the value that a binding gives. Unknown for kNoNode.
  const Value& valueOf(NodeId node) const {
    return node != kNoNode && slots_[node] != nullptr ? *slots_[node] : findValue(node);
  }
  [[nodiscard]] Value valueOf(const Reaching& reaching) const;
  /// The instance that a type annotation promises.
  [[nodiscard]] Value annotated(NodeId annotation) const;

  /// The canonical form of the name of a value that `valueOf(NodeId)` gave.
  [[nodiscard]] const std::string& usualName(const Value& kept) const;
  /// The canonical name of the outside API that a call calls, or "".
  [[nodiscard]] const std::string& calleeName(NodeId call) const;
  /// Finds an argument by keyword, or by its place in the callee's known signature.
  [[nodiscard]] Argument argument(NodeId call, std::string_view parameter) const;
  [[nodiscard]] std::optional<MemberAccess> memberAccess(NodeId node) const;

  /// The module that an ImportFrom reads, or that an Alias of an Import loads.
  [[nodiscard]] Value importedModule(NodeId node) const;
  /// The name of a function, lambda or class, unique in the project.
  [[nodiscard]] const std::string& definitionName(NodeId definition) const;
  /// kNoNode unless it is in this file.
  [[nodiscard]] NodeId definitionNamed(std::string_view fullName) const;
  [[nodiscard]] bool hasDecorator(NodeId function, std::string_view name) const;

 private:
  const Value& findValue(NodeId node) const;
  /// The node whose value this one only passes on, or kNoNode.
  [[nodiscard]] NodeId soleSourceOf(NodeId node) const;
  const Value& keep(Value value) const;
  [[nodiscard]] Value evaluate(NodeId node) const;
  [[nodiscard]] Value evaluateName(NodeId name) const;
  [[nodiscard]] Value evaluateTarget(NodeId target) const;
  [[nodiscard]] Value evaluateParameter(NodeId parameter) const;
  /// The device tensor that every call in this file passes to a top-level function; else unknown.
  [[nodiscard]] Value tensorPassedAs(NodeId parameter) const;
  [[nodiscard]] Value evaluateAlias(NodeId alias) const;
  [[nodiscard]] Value evaluateOperator(NodeId node) const;
  [[nodiscard]] Value evaluateCall(NodeId call) const;
  [[nodiscard]] Value findModule(std::string_view dotted, bool firstOnly) const;
  [[nodiscard]] Value selfIn(NodeId classNode) const;
  [[nodiscard]] const std::vector<std::string>& definitionNames() const;

  const Tree& tree_;
  const Scopes& scopes_;
  const Resolver& resolver_;
  ModuleName name_;
  mutable std::vector<const Value*> slots_;           // By node; null until it is asked for.
  mutable std::vector<std::vector<Value>> values_;    // No block grows, so no value moves.
  mutable HashedMap<const std::string*> usualNames_;  // By the address of the value.
  mutable StringSet synonyms_;
  mutable std::optional<ViewMap<std::vector<NodeId>>> callsByName_;
  mutable std::vector<std::string> definitionNames_;  // By scope.
  mutable ViewMap<NodeId> definitions_;
  mutable int depth_ = 0;
};

/// The expression that an assignment gives to one of its targets, seeing through
/// `a, b = x, y`; or kNoNode.
NodeId assignedValue(const Tree& tree, NodeId target);

/// The items of a tuple that is written out and has no starred one. Otherwise none.
std::vector<NodeId> plainItems(const Tree& tree, NodeId tuple);
/// The same for what a `return` statement gives.
std::vector<NodeId> returnedItems(const Tree& tree, NodeId statement);

}  // namespace att
