#include "analyzer/engine/site.h"

#include <algorithm>

#include "analyzer/checks/checks.h"
#include "analyzer/documents/document.h"
#include "analyzer/engine/api_tables.h"
#include "analyzer/engine/site_keys.h"
#include "analyzer/semantic/device_words.h"
#include "analyzer/semantic/operation.h"
#include "analyzer/semantic/string_folding.h"
#include "analyzer/semantic/tensor_facts.h"

namespace att {
namespace {

constexpr std::size_t kLongestLiteralKey = 100;
// Any of CUDA's names, methods or device strings.
constexpr std::string_view kCudaMention = "cuda";

NodeId inputOf(const Tree& tree, const Site& site) {
  const bool isLayerCall = site.call != kNoNode && site.receiver == site.call + 1;
  if (site.call == kNoNode || (site.receiver != kNoNode && !isLayerCall)) return site.receiver;
  return findArgument(tree, site.call, "input", 0).value;
}

class SiteFinder {
 public:
  SiteFinder(const FileContext& file, const std::function<void(const Site&)>& visit,
             MentionPlaces& mentions)
      : file_(file), model_(file.model), tree_(file.tree), visit_(visit), mentions_(mentions) {}

  void run() {
    for (NodeId node = 0; node < tree_.size(); ++node) {
      current_ = node;
      if (!file_.guards.isOffNpu(node)) {
        visitNode(node);
        visitConstructs(node);
        visitOperation(node);
      } else if (tree_.is(node, NodeKind::Attribute) &&
                 isOneOf(tree_.name(node), {"cuda", "is_cuda"})) {
        mention(kCudaBranchMention);
      }
    }
    for (const Check& check : allChecks()) {
      const bool asked = file_.run.index.asksAbout(check.name);
      if (!asked && !wants(SiteKind::Check, check.name)) continue;
      for (const NodeId node : check.find(model_)) {
        if (file_.guards.isOffNpu(node)) continue;
        current_ = node;
        mention(check.name);
        Site site{SiteKind::Check, check.name, node, tree_.range(node)};
        if (tree_.is(node, NodeKind::Subscript)) site.receiver = node + 1;
        offer(site);
      }
    }
  }

 private:
  [[nodiscard]] bool wants(SiteKind kind, std::string_view key) const {
    return file_.run.index.wants(kind, key);
  }

  void offer(const Site& site) const {
    if (wants(site.kind, site.key)) visit_(site);
  }

  void mention(std::string_view name) {
    if (file_.run.index.asksAbout(name)) mentions_[std::string(name)].push_back(current_);
  }

  void visitNode(NodeId node) {
    switch (tree_.kind(node)) {
      case NodeKind::Call:
        visitCall(node);
        [[fallthrough]];
      case NodeKind::Attribute:
        visitMember(node);
        [[fallthrough]];
      case NodeKind::Name:
        visitReference(node);
        break;
      case NodeKind::Alias:
        visitImport(node);
        break;
      case NodeKind::String:
        visitString(node);
        break;
      case NodeKind::FunctionDef:
        visitDefinition(node);
        break;
      case NodeKind::Keyword:
        visitEnvironmentKeyword(node);
        break;
      default:
        break;
    }
  }

  /// False for a variable that merely holds an API: the place where it was assigned speaks for it.
  [[nodiscard]] bool spellsReference(NodeId node) const {
    if (const auto access = model_.memberAccess(node))
      return !model_.valueOf(access->receiver).inProject();
    if (!tree_.is(node, NodeKind::Name) || tree_.has(node, Flag::Store)) return false;
    const Reaching& reaching = model_.scopes().reaching(node);
    return std::ranges::all_of(reaching.bindings,
                               [&](NodeId binding) { return tree_.is(binding, NodeKind::Alias); });
  }

  void visitReference(NodeId node) {
    const Value& value = model_.valueOf(node);
    if (value.kind != Kind::External || value.name.starts_with("builtins.") ||
        !spellsReference(node))
      return;
    const std::string& name = model_.usualName(value);
    mention(name);
    Site site{SiteKind::Name, name, node, tree_.range(node), name, name, node, callOf(tree_, node)};
    if (const auto access = model_.memberAccess(node); access && value.bound) {
      site.receiver = access->receiver;
      site.range = access->nameRange;
    }
    if (tree_.has(node, Flag::Store) && tree_.is(node, NodeKind::Attribute)) {
      site.kind = SiteKind::Assign;
      site.value = assignedValue(tree_, node);
    }
    offer(site);
    if (value.bound) return;
    if (outermostReference(model_, node) == node) visitCudaName(site);
    // An imported name is reported at its import.
    if (site.kind == SiteKind::Name && tree_.is(node, NodeKind::Attribute))
      visitAbsent(node, site.range, value.name);
  }

  void visitAbsent(NodeId node, ByteRange range, std::string_view name) const {
    if (ApiTables::builtIn().isAbsent(name))
      offer({SiteKind::Support, "absent", node, range, name, name});
  }

  /// Narrows a whole reference to the part that the table of CUDA names has a row for.
  void visitCudaName(Site site) {
    const ApiTables& tables = ApiTables::builtIn();
    const CudaName* row = tables.cudaPrefix(site.name);
    if (row == nullptr) return;
    const bool unlistedMember =
        row->isModule && row->name != site.name && !row->counterpart.empty();
    for (auto access = model_.memberAccess(site.node);
         !unlistedMember && access && site.name != row->name;
         access = model_.memberAccess(site.node)) {
      if (row->isModule || tables.cudaPrefix(model_.valueOf(access->receiver).name) != row) break;
      site.node = site.reference = access->receiver;
      site.name = site.api = model_.usualName(model_.valueOf(site.node));
      site.call = kNoNode;
    }
    mention(kCudaMention);
    site.kind = SiteKind::CudaName;
    site.range = tree_.range(site.node);
    const bool tooNew = !row->counterpart.empty() && !row->existsIn(file_.run.target.torch);
    site.key = unlistedMember ? "unlisted" : tooNew ? "newer" : row->group;
    offer(site);
  }

  /// Unknown if the object could be a tensor or module; empty if it is surely something else.
  [[nodiscard]] std::optional<Kind> kindOfReceiver(const Value& receiver,
                                                   std::string_view member) const {
    const Knowledge& knowledge = model_.knowledge();
    if (model_.resolver().definesMember(receiver, member)) return std::nullopt;
    const std::string_view package = firstComponent(receiver.name);
    const bool isForeign =
        !knowledge.frameworks.contains(package) || hasSubstring(member, kCudaMention);
    if (isForeign && knowledge.otherRuntimes.contains(package)) return std::nullopt;
    switch (receiver.kind) {
      case Kind::External: {
        // `from zoo import net` and `layer.weight` may be objects; `torch` and `numba` are modules.
        const bool isModule =
            !receiver.bound && (package == receiver.name || knowledge.frameworks.contains(package));
        return isModule ? std::nullopt : std::optional(Kind::Unknown);
      }
      case Kind::Instance:
        return Kind::Unknown;
      case Kind::Package:
      case Kind::Function:
      case Kind::Class:
        return std::nullopt;
      default:
        return receiver.kind;
    }
  }

  void visitMember(NodeId node) {
    const std::optional<MemberAccess> access = model_.memberAccess(node);
    if (!access) return;
    const std::string& dotted = dotted_.erase(1).append(access->name);
    if (access->name != kCudaMention && !wants(SiteKind::Member, access->name) &&
        !file_.run.index.asksAbout(dotted))
      return;
    const std::optional<Kind> kind = kindOfReceiver(model_.valueOf(access->receiver), access->name);
    if (!kind) return;
    if (callOf(tree_, node) != kNoNode) {
      if (*kind != Kind::Tensor || access->name != kCudaMention) mention(dotted);
      if (access->name == kCudaMention) mention(kCudaMention);
    }
    const Value& value = model_.valueOf(node);
    offer({.kind = SiteKind::Member,
           .key = access->name,
           .node = node,
           .range = access->nameRange,
           .name = access->name,
           .api = value.kind == Kind::External ? model_.usualName(value) : std::string_view(),
           .call = callOf(tree_, node),
           .receiver = access->receiver,
           .receiverKind = *kind});
  }

  void visitCall(NodeId call) {
    const NodeId callee = tree_.child(call, Role::Callee);
    const Value& called = model_.valueOf(callee);
    const bool isObject = (called.kind == Kind::Module || called.kind == Kind::Instance) &&
                          !called.inProject() && !called.name.empty();
    const std::string ofObject = isObject ? model_.usualName(called) + ".__call__" : "";
    const std::string& name = isObject ? ofObject : model_.calleeName(call);
    Site site{SiteKind::Call, name, call, tree_.range(callee), name, name, callee, call};
    if (isObject) site.receiver = callee;
    const std::optional<MemberAccess> access = model_.memberAccess(callee);
    if (access && !isObject && (called.bound || called.kind == Kind::Unknown)) {
      site.receiver = access->receiver;
      site.range = access->nameRange;
    }
    if (!name.empty()) offer(site);
    if (!name.starts_with("builtins.")) visitSupport(site);
    if (isObject) site.api = {};
    if (called.kind != Kind::Function && called.kind != Kind::Class) visitArguments(site);
    if (std::string option = file_.flow.optionName(call); !option.empty()) {
      offer({.kind = SiteKind::Option,
             .key = option,
             .node = call,
             .range = tree_.range(positionalArgument(tree_, call, 0) == kNoNode
                                      ? callee
                                      : positionalArgument(tree_, call, 0)),
             .name = option,
             .api = tree_.name(callee),
             .call = call});
    }
  }

  void visitSupport(const Site& call) {
    std::string_view name = call.name;
    std::string ofTensor;
    if (name.empty()) {
      if (call.receiver == kNoNode) return;
      // A name such as `to_sparse` is a tensor's unless the project has a method of its own so
      // called.
      const std::string_view method = tree_.name(call.reference);
      const bool distinctive = method.starts_with("to_sparse") || method == "to_mkldnn";
      if (!distinctive || !model_.resolver().project().methodsNamed(method).empty()) return;
      name = ofTensor.append("torch.Tensor.").append(method);
    }
    const Value& input = model_.valueOf(inputOf(tree_, call));
    for (const std::string_view verdict :
         verdictsOn(name, input, file_.run.target, model_.knowledge())) {
      if (!wants(SiteKind::Support, verdict)) continue;
      Site site = call;
      site.kind = SiteKind::Support;
      site.key = verdict;
      site.name = site.api = name;
      visit_(site);
    }
  }

  void visitOperation(NodeId node) {
    const bool isCall = tree_.is(node, NodeKind::Call);
    const std::optional<Operation> operation =
        isCall || tree_.is(node, NodeKind::BinOp) ? operationAt(model_, node) : std::nullopt;
    if (!operation || !wants(SiteKind::Operation, operation->name)) return;
    Site site{SiteKind::Operation, operation->name, node, tree_.range(node), operation->name};
    if (!isCall) {
      // `a * b * c` is one place.
      if (tree_.is(tree_.parent(node), NodeKind::BinOp) &&
          tree_[tree_.parent(node)].op == tree_[node].op)
        return;
      site.receiver = operation->operands[0];
      site.value = operation->operands[1];
    } else if (operation->isMethod) {
      site.receiver = node + 2;
      site.range = tree_.range(tree_.child(node + 1, Role::Name));
    } else {
      site.range = tree_.range(node + 1);
      site.inputArguments = 1;
    }
    site.call = isCall ? node : kNoNode;
    if (isCall) site.api = model_.calleeName(node);
    if (!site.api.empty()) site.name = site.api;
    const Value& receiver = model_.valueOf(site.receiver);
    site.receiverKind =
        site.receiver == kNoNode || actsAsTensor(receiver) ? Kind::Tensor : receiver.kind;
    offer(site);
  }

  void visitConstructs(NodeId node) {
    for (const Construct& construct : constructsAt(tree_, node)) {
      if (!wants(SiteKind::Syntax, construct.name)) continue;
      ByteRange range = tree_.range(
          construct.value != kNoNode && construct.receiver == kNoNode ? construct.value : node);
      range.end = std::min(range.end,
                           rangeWithin(file_.source.text(), file_.source.lineAt(range.begin)).end);
      offer({.kind = SiteKind::Syntax,
             .key = construct.name,
             .node = node,
             .range = range,
             .name = construct.name,
             .receiver = construct.receiver,
             .value = construct.value,
             .receiverKind = model_.valueOf(construct.receiver).kind});
    }
  }

  void visitDefinition(NodeId function) {
    const std::string_view name = tree_.name(function);
    if (!wants(SiteKind::Define, name)) return;
    const NodeId owner = model_.scopes().classOfMethod(function);
    offer({SiteKind::Define, name, function, tree_.range(tree_.child(function, Role::Name)), name,
           owner == kNoNode ? "" : model_.resolver().outsideClassOf(model_.definitionName(owner))});
  }

  void visitArguments(Site site) {
    const auto* signature = lookup(model_.knowledge().signatures, site.api);
    site.kind = SiteKind::Argument;
    site.reference = kNoNode;
    std::size_t position = 0;
    for (const NodeId argument : tree_.children(site.call, Role::Argument)) {
      if (tree_.is(argument, NodeKind::Keyword)) {
        site.key = tree_.name(argument);
        site.node = tree_.child(argument, Role::Value);
        if (ApiTables::builtIn().refusesKeyword(site.api, site.key))
          offer({SiteKind::Support, "unknown-keyword", argument, tree_.range(argument), site.key,
                 site.api});
      } else if (tree_.is(argument, NodeKind::Starred) ||
                 tree_.is(argument, NodeKind::DoubleStarred)) {
        signature = nullptr;
        continue;
      } else if (signature != nullptr && position < signature->size()) {
        site.key = (*signature)[position++];
        site.node = argument;
      } else {
        continue;
      }
      site.value = site.node;
      site.range = tree_.range(site.node);
      site.name = site.key;
      offer(site);
    }
  }

  void visitImport(NodeId alias) {
    const NodeId statement = tree_.parent(alias);
    const bool isFrom = tree_.is(statement, NodeKind::ImportFrom);
    const Value module = model_.importedModule(isFrom ? statement : alias);
    if (module.kind != Kind::External) return;
    const std::string name =
        isFrom ? module.name + "." + std::string(tree_.name(alias)) : module.name;
    for (std::string_view prefix = name; !prefix.empty(); prefix = parentName(prefix)) {
      mention(prefix);
      // One finding for a statement, unless the rule is about one of its names.
      if (isFrom && prefix != name && tree_.child(statement, Role::Item) != alias) continue;
      visitAbsent(alias, tree_.range(isFrom && prefix != name ? statement : alias), prefix);
      offer(
          {SiteKind::Import, prefix, alias, tree_.range(isFrom ? statement : alias), prefix, name});
    }
    const Value& imported = model_.valueOf(alias);
    const CudaName* row = ApiTables::builtIn().cudaName(imported.name);
    if (row == nullptr) return;
    // After `try: from a import x / except: from b import x`, no use says which it is.
    const auto isAmbiguous = [&](NodeId use) { return model_.valueOf(use).kind != Kind::External; };
    if (std::ranges::any_of(file_.speller.usesOf(alias), isAmbiguous)) {
      offer({SiteKind::CudaName, row->group, alias, tree_.range(alias), imported.name,
             imported.name, alias});
    }
  }

  [[nodiscard]] bool isShownOnly(NodeId string) const {
    if (tree_.is(tree_.parent(string), NodeKind::ExprStatement)) return true;
    for (NodeId node = string; !isStatement(tree_.kind(node)); node = tree_.parent(node)) {
      node = tree_.chainAround(node);
      const NodeId call = callTaking(tree_, node);
      if (call == kNoNode) continue;
      const NodeId callee = tree_.child(call, Role::Callee);
      const std::string_view name =
          tree_.is(callee, NodeKind::Attribute) ? tree_.name(callee) : tree_.text(callee);
      return isOneOf(name, {"print", "debug", "info", "warn", "warning", "error", "write",
                            "add_argument"}) ||
             name.ends_with("Error");
    }
    return tree_.is(tree_.parent(string), NodeKind::Assert);
  }

  void visitString(NodeId string) {
    if (const auto domain = file_.flow.domainOfLiteral(string)) {
      const Knowledge& knowledge = model_.knowledge();
      const std::vector<std::string> words = deviceWords(knowledge, tree_, string);
      if (tree_.role(string) != Role::Index && !isInDialect(knowledge, words))
        mention(kCudaMention);
      offer({SiteKind::String, nameKind(knowledge, *domain, words), string, tree_.range(string)});
    }
    const NodeId first = tree_.children(string).empty() ? kNoNode : string + 1;
    if (!tree_.is(first, NodeKind::StringText) || tree_.has(string, Flag::Bytes)) return;
    const std::string_view text = tree_.text(first);
    const bool sole = soleStringText(tree_, string) != kNoNode;
    if (sole && text.size() < kLongestLiteralKey && wants(SiteKind::Literal, text) &&
        !isShownOnly(string)) {
      offer({SiteKind::Literal, text, string, tree_.range(string), text});
    }
    // A variable's name alone, or at the start of a shell command.
    const std::string_view command = text.starts_with("export ") ? text.substr(7) : text;
    const std::string_view lead = command.substr(0, kLongestLiteralKey);
    if (!isVariableName(lead.substr(0, lead.find('=')))) return;
    const std::string_view variable = lead.substr(0, lead.find('='));
    const bool isCommand = variable.size() < command.size();
    if ((!isCommand && !sole) || isShownOnly(string)) return;
    mention(variable);
    offer({.kind = SiteKind::Env,
           .key = variable,
           .node = string,
           .range = tree_.range(string),
           .name = variable,
           .value = isCommand ? kNoNode : valueSetFor(string)});
  }

  [[nodiscard]] NodeId valueSetFor(NodeId key) const {
    const NodeId parent = tree_.parent(key);
    if (tree_.role(key) == Role::Key) return tree_.child(parent, Role::Value);
    if (tree_.role(key) == Role::Index) return assignedValue(tree_, parent);
    const NodeId call = callTaking(tree_, key);
    if (call == kNoNode || !isOneOf(tree_.name(call + 1), {"setdefault", "putenv", "setenv"}))
      return kNoNode;
    return positionalArgument(tree_, call, 1);
  }

  /// `os.environ.update(NAME="1")` and `dict(os.environ, NAME="1")`.
  void visitEnvironmentKeyword(NodeId keyword) {
    const std::string_view name = tree_.name(keyword);
    const NodeId call = tree_.parent(keyword);
    if (!isVariableName(name) || !tree_.is(call, NodeKind::Call)) return;
    if (model_.calleeName(call) != "builtins.dict" && tree_.name(call + 1) != "update") return;
    mention(name);
    offer({.kind = SiteKind::Env,
           .key = name,
           .node = keyword + 1,
           .range = tree_.range(keyword + 1),
           .name = name,
           .value = tree_.child(keyword, Role::Value)});
  }

  const FileContext& file_;
  const Model& model_;
  const Tree& tree_;
  const std::function<void(const Site&)>& visit_;
  MentionPlaces& mentions_;
  NodeId current_ = 0;
  std::string dotted_ = ".";  // Reused for the name of each member.
};

}  // namespace

void findSites(const FileContext& file, const std::function<void(const Site&)>& visit,
               MentionPlaces& mentions) {
  SiteFinder(file, visit, mentions).run();
}

Argument argumentAt(const FileContext& file, const Site& site, const Pattern& pattern,
                    std::string_view parameter) {
  if (parameter == "value" && (site.call == kNoNode || site.kind == SiteKind::Argument)) {
    return {site.value != kNoNode ? Answer::Yes : Answer::No, site.value, site.value};
  }
  if (parameter == "receiver")
    return {answer(site.receiver != kNoNode), site.receiver, site.receiver};
  if (parameter == "input") {
    const NodeId input = inputOf(file.tree, site);
    return {input != kNoNode ? Answer::Yes : Answer::Unknown, input, input};
  }
  if (parameter == "it") return {Answer::Yes, site.node, site.node};
  if (site.call == kNoNode) return {Answer::Unknown};
  const auto test = std::ranges::find(pattern.where, parameter, &ValueTest::parameter);
  const std::optional<std::size_t> position =
      test != pattern.where.end() ? test->position : std::nullopt;
  if (position)
    return findArgument(file.tree, site.call, parameter, *position + site.inputArguments);
  return file.model.argument(site.call, parameter);
}

}  // namespace att
