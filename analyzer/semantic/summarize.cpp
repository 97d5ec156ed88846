#include "analyzer/semantic/summarize.h"

#include <unordered_map>

#include "analyzer/semantic/operation.h"

namespace att {
namespace {

constexpr std::size_t kLongestBuilderName = 400;

class Summarizer {
 public:
  explicit Summarizer(const Model& model)
      : model_(model),
        tree_(model.tree()),
        mayBuildExtensions_(hasSubstring(tree_.source(), "CUDA") ||
                            hasSubstring(tree_.source(), ".cu\"") ||
                            hasSubstring(tree_.source(), ".cu'")) {}

  Definitions run() && {
    for (const Scope& scope : model_.scopes().all()) {
      if (scope.kind == ScopeKind::Module) addVariables(scope, definitions_.globals);
      if (scope.kind == ScopeKind::Class) addClass(scope);
    }
    for (NodeId node = 0; node < tree_.size(); ++node) visit(node);
    for (const Scope& scope : model_.scopes().all()) {
      if (scope.kind == ScopeKind::Function) addFunction(scope.node);
    }
    readExportList();
    return std::move(definitions_);
  }

 private:
  void visit(NodeId node) {
    switch (tree_.kind(node)) {
      case NodeKind::Alias:
        addImport(node);
        break;
      case NodeKind::Call:
        if (mayBuildExtensions_) addExtension(node);
        break;
      case NodeKind::Return:
        if (const NodeId value = tree_.child(node, Role::Value); value != kNoNode) {
          addResult(node, model_.valueOf(value));
        }
        break;
      case NodeKind::Yield:
      case NodeKind::YieldFrom:
        addResult(node, {});
        break;
      case NodeKind::Attribute:
        if (tree_.has(node, Flag::Store)) addInstanceAttribute(node);
        break;
      default:
        break;
    }
  }

  void addExtension(NodeId call) {
    const auto isBuilder = [&](NodeId builder) {
      const std::string_view text = tree_.text(builder);
      if (text.size() > kLongestBuilderName ||
          (!text.ends_with("Extension") && !hasSubstring(text, "_ext")))
        return false;
      return hasSubstring(text, "CUDA") || hasSubstring(tree_.text(call), ".cu\"") ||
             hasSubstring(tree_.text(call), ".cu'");
    };
    // The class is often chosen first: `extension = CUDAExtension`.
    if (!isBuilder(call + 1) && std::ranges::none_of(valuesBehind(model_, call + 1), isBuilder))
      return;
    const auto name = model_.valueOf(findArgument(tree_, call, "name", 0).value).exactString();
    if (name) definitions_.cudaExtensions.emplace_back(lastComponent(*name));
  }

  void addVariables(const Scope& scope, StringMap<Value>& values) {
    for (const auto& [name, variable] : scope.variables) {
      values.emplace(name, model_.valueOf(model_.scopes().reachingEnd(variable)));
    }
  }

  void addClass(const Scope& scope) {
    ClassSummary& summary = definitions_.classes[model_.definitionName(scope.node)];
    addVariables(scope, summary.members);
    for (NodeId base : positionalArguments(tree_, scope.node)) {
      if (tree_.is(base, NodeKind::Subscript)) base = tree_.child(base, Role::Value);
      summary.bases.push_back(model_.valueOf(base));
    }
    for (const NodeId statement : tree_.children(tree_.child(scope.node, Role::Body))) {
      if (!tree_.is(statement, NodeKind::AnnAssign)) continue;
      const std::string& field =
          summary.fields.emplace_back(tree_.text(tree_.child(statement, Role::Target)));
      // The default of a field says nothing about what a caller passes.
      summary.members[field] = model_.annotated(tree_.child(statement, Role::Annotation));
    }
  }

  void addInstanceAttribute(NodeId attribute) {
    const Value& owner = model_.valueOf(tree_.child(attribute, Role::Value));
    ClassSummary* summary = owner.origin == Kind::Instance && owner.text == ""
                                ? lookup(definitions_.classes, owner.name)
                                : nullptr;
    if (summary == nullptr) return;
    const Value& value = model_.valueOf(assignedValue(tree_, attribute));
    // `self.net = self.net.to(device)` leaves what the attribute is to its other assignments.
    const std::string name(tree_.name(attribute));
    if (value.name == owner.name && value.text && value.text->starts_with("." + name + ".")) return;
    const auto [member, added] = summary->members.try_emplace(name, value);
    if (!added) member->second = join(member->second, value);
  }

  void addResult(NodeId statement, const Value& value) {
    const auto [result, added] =
        results_.try_emplace(model_.scopes().enclosingFunction(statement), value);
    if (!added) result->second = join(result->second, value);
    if (value.kind == Kind::None || result->first == kNoNode) return;
    // By name, since two definitions of one name share their summary.
    const std::size_t items = returnedItems(tree_, statement).size();
    const auto known = resultItems_.try_emplace(model_.definitionName(result->first), items).first;
    if (known->second != items) known->second = 0;
  }

  void addFunction(NodeId function) {
    FunctionSummary& summary = definitions_.functions[model_.definitionName(function)];
    for (const NodeId parameter : tree_.children(function, Role::Parameter)) {
      if (tree_.has(parameter, Flag::Variadic)) {
        summary.variadic = tree_.name(parameter);
      } else if (!tree_.has(parameter, Flag::VariadicKeywords)) {
        summary.parameters.emplace_back(tree_.name(parameter));
        if (!tree_.has(parameter, Flag::KeywordOnly)) ++summary.positionalCount;
      }
    }
    summary.name = tree_.name(function);
    if (const std::size_t* items = lookup(resultItems_, model_.definitionName(function)))
      summary.resultItems = *items;
    for (const NodeId decorator : tree_.children(function, Role::Decorator)) {
      summary.isTritonKernel |=
          model_.valueOf(tree_.is(decorator, NodeKind::Call) ? decorator + 1 : decorator)
              .isExternal("triton.jit");
    }
    const NodeId owner = model_.scopes().classOfMethod(function);
    if (owner != kNoNode) summary.owner = model_.definitionName(owner);
    if (owner != kNoNode && !model_.hasDecorator(function, "staticmethod")) {
      summary.receiver = model_.hasDecorator(function, "classmethod")
                             ? FunctionSummary::Receiver::Class
                             : FunctionSummary::Receiver::Instance;
    }
    summary.isProperty = model_.hasDecorator(function, "property") ||
                         model_.hasDecorator(function, "cached_property");
    if (tree_.is(function, NodeKind::Lambda)) {
      summary.result = model_.valueOf(tree_.child(function, Role::Body));
    } else if (!tree_.has(function, Flag::Async)) {
      const Value* returned = lookup(results_, function);
      summary.result = returned != nullptr && returned->kind != Kind::Unknown
                           ? *returned
                           : model_.annotated(tree_.child(function, Role::Annotation));
    }
  }

  void addImport(NodeId alias) {
    const NodeId statement = tree_.parent(alias);
    const bool isFrom = tree_.is(statement, NodeKind::ImportFrom);
    const Value module = model_.importedModule(isFrom ? statement : alias);
    if (module.kind != Kind::Unknown && tree_.name(alias) == "*") {
      definitions_.module.starImports.push_back(module);
    }
    if (module.kind != Kind::Package) return;
    definitions_.imports.push_back(module.name);
    const Value& root = model_.valueOf(alias);
    if (root.kind == Kind::Package) definitions_.imports.push_back(root.name);
    if (!isFrom) return;
    definitions_.importedNames.push_back(module.name + kDefinitionMark +
                                         std::string(tree_.name(alias)));
    if (auto inner = model_.resolver().project().findSubmodule(module.name, tree_.name(alias))) {
      definitions_.imports.push_back(std::move(*inner));
    }
  }

  void readExportList() {
    const Variable* all = lookup(model_.scopes()[kModuleScope].variables, "__all__");
    if (all == nullptr || all->bindings.size() != 1) return;
    const NodeId list = assignedValue(tree_, all->bindings.front().node);
    if (!tree_.is(list, NodeKind::List) && !tree_.is(list, NodeKind::Tuple)) return;
    std::vector<std::string> names;
    for (const NodeId item : tree_.children(list)) {
      const auto name = model_.valueOf(item).exactString();
      if (!name) return;
      names.emplace_back(*name);
    }
    if (!names.empty()) definitions_.module.exported = std::move(names);
  }

  const Model& model_;
  const Tree& tree_;
  bool mayBuildExtensions_;
  Definitions definitions_;
  std::unordered_map<NodeId, Value> results_;
  StringMap<std::size_t> resultItems_;
};

}  // namespace

Definitions summarizeDefinitions(const Model& model) { return Summarizer(model).run(); }

}  // namespace att
