#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analyzer/base/hashed_map.h"
#include "analyzer/semantic/flow.h"
#include "analyzer/semantic/guards.h"
#include "analyzer/semantic/model.h"

namespace att {

/// True for `sys.argv[i]`, `os.environ[name]` and a variable that is read with a text as default.
bool isProgramInput(const Model& model, NodeId node);

/// True where code reads a key such as "device" from a mapping or another bag of settings.
bool isSettingRead(const Model& model, NodeId node);

/// Builds one file's part of the flow graph. flow_builder.cpp has the statements,
/// flow_expressions.cpp where values come from, and flow_calls.cpp where arguments go.
class FlowBuilder {
 public:
  FlowBuilder(const Model& model, const Guards& guards);

  /// The place that holds the value of an expression, for a rule to ask about.
  Cell cellOf(NodeId expression);
  /// The domain of a literal that reads like one of CUDA's names.
  [[nodiscard]] std::optional<Domain> domainOfLiteral(NodeId string) const;
  /// The attribute that a call declares as a command-line option, or "".
  [[nodiscard]] std::string optionName(NodeId call) const;

  FlowGraph finish() && { return std::move(graph_); }

 private:
  using Link = FlowGraph::Link;

  /// The places that a value is copied from, and what else it may be.
  struct Sources {
    std::vector<Cell> cells;
    FlowBits holds = 0;
  };

  void addLiteral(NodeId string);
  void tieToGuards(NodeId string);
  void tieToTest(NodeId choice, NodeId string, Link link);
  void visit(NodeId node);
  void visitBinding(NodeId node);
  void visitComparison(NodeId compare);
  void visitPattern(NodeId pattern, const Sources& subject);
  void visitDefinition(NodeId definition);
  void storeAssigned(NodeId target);
  bool storeResultItems(NodeId targets, NodeId call);
  void store(NodeId target, const Sources& value);
  void writeField(const Value& object, std::string_view name, const Sources& value);

  Sources sourcesOf(NodeId expression);
  void gather(NodeId expression, Sources& into);
  void gatherByShape(NodeId expression, Sources& into);
  void gatherVariable(NodeId name, Sources& into);
  void gatherMember(NodeId receiver, std::string_view name, Sources& into);
  void gatherString(NodeId string, Sources& into);
  void gatherAsText(const Sources& parts, NodeId whole, Sources& into);
  void gatherSubscript(NodeId container, NodeId index, NodeId whole, Sources& into);
  void gatherDict(NodeId dict, Sources& into);
  void gatherCall(NodeId call, Sources& into);
  bool gatherBuiltinCall(NodeId call, std::string_view callee, Sources& into);
  bool gatherMethodCall(NodeId call, Sources& into);
  void gatherArguments(NodeId call, Sources& into);
  [[nodiscard]] bool keepsDeviceShape(NodeId formatting) const;
  Sources taken(NodeId container, NodeId whole, Link link);
  Cell variableCell(const Variable& variable);

  void visitCall(NodeId call);
  const std::vector<Value>& projectCallees(NodeId call);
  [[nodiscard]] std::vector<Value> findProjectCallees(NodeId call) const;
  void passToFunction(NodeId call, const Value& function);
  void passToFields(NodeId call, const Value& object);
  void passOutside(NodeId call);
  bool passToContainerOrText(NodeId call);
  void passThroughCallback(NodeId call);
  void declareOption(NodeId call, const std::string& name);
  void forEachParameter(const Value& callable, const Sources& value);

  [[nodiscard]] Cell nodeCell(NodeId node, std::string_view purpose = {}) const;
  [[nodiscard]] Cell bindingCell(NodeId binding) const;
  Cell asCell(const Sources& sources, NodeId node);
  void flow(const Sources& from, Cell to, Link link = Link::Copy);
  void use(NodeId expression, FlowBits uses);
  void relate(NodeId from, NodeId to, Link link);

  const Model& model_;
  const Guards& guards_;
  const Tree& tree_;
  const Knowledge& knowledge_;
  Cell moduleCell_;
  FlowGraph graph_;
  std::unordered_map<NodeId, Domain> literals_;
  std::unordered_set<NodeId> npuNames_;  // Only in a dialect.
  HashedSet built_;                      // Cells whose incoming edges are in the graph.
  std::unordered_map<NodeId, std::vector<Value>> callees_;
  int depth_ = 0;
};

}  // namespace att
