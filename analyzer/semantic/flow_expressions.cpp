#include <algorithm>

#include "analyzer/semantic/device_words.h"
#include "analyzer/semantic/flow_builder.h"

namespace att {
namespace {

constexpr int kDeepestExpression = 64;

/// False for values that can neither be nor contain a name of a device.
bool isFollowed(Kind kind) {
  return kind == Kind::Unknown || kind == Kind::Instance || kind == Kind::Device ||
         kind == Kind::String || kind == Kind::Sequence || kind == Kind::Mapping ||
         kind == Kind::External;
}

bool isTextMethod(std::string_view name) {
  return isOneOf(name, {"lower", "upper", "casefold", "strip", "lstrip", "rstrip", "split",
                        "rsplit", "partition", "rpartition", "replace", "removeprefix",
                        "removesuffix", "copy", "items", "keys"});
}

bool namesSetting(std::string_view key) {
  return key.size() >= std::string_view("device").size() &&
         (hasSubstring(key, "device") || hasSubstring(key, "backend"));
}

/// The parameter of a function under `@hydra.main`.
bool isHydraConfig(const Model& model, NodeId name) {
  const Tree& tree = model.tree();
  const NodeId function = model.scopes().enclosingFunction(name);
  if (function == kNoNode || tree.child(function, Role::Parameter) == kNoNode) return false;
  const NodeId decorator = tree.child(function, Role::Decorator);
  return tree.is(decorator, NodeKind::Call) && model.calleeName(decorator) == "hydra.main" &&
         tree.name(tree.child(function, Role::Parameter)) == tree.text(name);
}

/// Outside PyTorch, `config.device` on an object of unknown class is a setting. Options have their
/// own translation.
bool isDialectSetting(const Model& model, NodeId attribute) {
  const Knowledge& knowledge = model.knowledge();
  const std::string_view name = model.tree().name(attribute);
  if (!knowledge.hasOnlyDialect() || !knowledge.devices.parameters.contains(name)) return false;
  const Value& owner = model.valueOf(attribute + 1);
  return (owner.kind == Kind::Unknown || owner.kind == Kind::Instance) &&
         !owner.name.starts_with("argparse.") && !model.resolver().definesMember(owner, name);
}

/// What follows "cuda:", or is formatted into it, is only an index.
bool fixesDeviceType(const Value& start) {
  const auto text = start.exactString();
  const std::size_t mark = text ? text->find_first_of(":%{") : std::string::npos;
  return text && mark != 0 && mark != std::string::npos && (*text)[mark] == ':';
}

}  // namespace

bool isProgramInput(const Model& model, NodeId node) {
  const Tree& tree = model.tree();
  if (tree.is(node, NodeKind::Subscript)) {
    const Value& table = model.valueOf(node + 1);
    return table.kind == Kind::External && isOneOf(table.name, {"sys.argv", "os.environ"}) &&
           tree[node].flags == 0 && !tree.is(tree.child(node, Role::Index), NodeKind::Slice);
  }
  return tree.is(node, NodeKind::Call) && model.valueOf(node + 1).kind == Kind::External &&
         isOneOf(model.valueOf(node + 1).name, {"os.getenv", "os.environ.get"}) &&
         model.valueOf(findArgument(tree, node, "default", 1).value).kind == Kind::String;
}

bool isSettingRead(const Model& model, NodeId node) {
  const Tree& tree = model.tree();
  if (tree.is(tree.parent(node), NodeKind::DoubleStarred)) {
    const NodeId call = callTaking(tree, tree.parent(node));
    const bool isTranslated =
        tree.is(node, NodeKind::Call) && model.knowledge().translates(model.valueOf(node + 1));
    if (call != kNoNode)
      return !isTranslated && model.knowledge().backends.patched.contains(model.calleeName(call));
  }
  std::string_view key;
  if (tree.is(node, NodeKind::Subscript) && tree[node].flags == 0) {
    key = model.valueOf(tree.child(node, Role::Index)).exactString().value_or("");
  } else if (tree.is(node, NodeKind::Call) && tree.name(node + 1) == "get") {
    key = model.valueOf(positionalArgument(tree, node, 0)).exactString().value_or("");
  } else if (tree.is(node, NodeKind::Attribute) && tree[node].flags == 0) {
    if (!namesSetting(tree.name(node))) return false;
    NodeId root = node + 1;
    while (tree.is(root, NodeKind::Attribute) && root - node < kDeepestExpression) ++root;
    // Any tensor has a `device`, so the object must be known for a bag of settings.
    const Value& owner = model.valueOf(root);
    const bool isBag = owner.kind == Kind::Mapping || owner.name.ends_with("Namespace") ||
                       owner.name.starts_with("omegaconf.") || isHydraConfig(model, root);
    if (isBag || isDialectSetting(model, node)) key = tree.name(node);
  }
  return !key.empty() && namesSetting(key) && callOf(tree, node) == kNoNode;
}

FlowBuilder::Sources FlowBuilder::sourcesOf(NodeId expression) {
  Sources sources;
  gather(expression, sources);
  return sources;
}

void FlowBuilder::gather(NodeId expression, Sources& into) {
  if (expression == kNoNode || tree_.is(expression, NodeKind::None)) {
    into.holds |= holds::kNone;
    return;
  }
  tree_.spend(10);
  const Kind kind = model_.valueOf(expression).kind;
  // A variable that holds a number or None here may be set from another file.
  const bool isScalar = kind == Kind::Integer || kind == Kind::None;
  const bool isPlace =
      tree_.is(expression, NodeKind::Name) || tree_.is(expression, NodeKind::Attribute);
  if (kind == Kind::Integer) into.holds |= holds::kInteger;
  if (kind == Kind::Device) into.holds |= holds::kDevice | holds::kDeviceName;
  if (kind == Kind::Mapping) into.holds |= holds::kMapping;
  if (depth_ < kDeepestExpression && (isFollowed(kind) || (isScalar && isPlace))) {
    ++depth_;
    gatherByShape(expression, into);
    --depth_;
  } else if (kind != Kind::Integer) {
    into.holds |= holds::kOther;
  }
}

void FlowBuilder::gatherByShape(NodeId expression, Sources& into) {
  // A cell of their own lets a rule ask what becomes of these.
  if (isProgramInput(model_, expression) || isSettingRead(model_, expression) ||
      (tree_.is(expression, NodeKind::Attribute) &&
       knowledge_.devices.words.contains(tree_.name(expression)))) {
    into.cells.push_back(nodeCell(expression, "value"));
  }
  switch (tree_.kind(expression)) {
    case NodeKind::Name:
      return gatherVariable(expression, into);
    case NodeKind::Attribute:
      return gatherMember(tree_.child(expression, Role::Value), tree_.name(expression), into);
    case NodeKind::String:
      return gatherString(expression, into);
    case NodeKind::Call:
      return gatherCall(expression, into);
    case NodeKind::Subscript:
      return gatherSubscript(tree_.child(expression, Role::Value),
                             tree_.child(expression, Role::Index), expression, into);
    case NodeKind::Dict:
    case NodeKind::DictComp:
      return gatherDict(expression, into);
    case NodeKind::IfExp:
      gather(tree_.child(expression, Role::Body), into);
      return gather(tree_.child(expression, Role::OrElse), into);
    case NodeKind::BoolOp:
    case NodeKind::List:
    case NodeKind::Tuple:
    case NodeKind::Set:
      for (const NodeId item : tree_.children(expression)) gather(item, into);
      return;
    case NodeKind::NamedExpr:
    case NodeKind::Starred:
    case NodeKind::Await:
    case NodeKind::ListComp:
    case NodeKind::SetComp:
    case NodeKind::GeneratorExp:
      return gather(tree_.child(expression, Role::Value), into);
    case NodeKind::BinOp:
      if (const Kind kind = model_.valueOf(expression).kind; kind == Kind::String) {
        Sources parts;
        if (keepsDeviceShape(expression)) {
          for (const NodeId operand : tree_.children(expression)) {
            gather(operand, parts);
            if (fixesDeviceType(model_.valueOf(operand))) break;
          }
        }
        return gatherAsText({parts.cells}, expression, into);
      }
      for (const NodeId operand : tree_.children(expression)) gather(operand, into);
      return;
    default:
      into.holds |= holds::kOther;
  }
}

bool FlowBuilder::keepsDeviceShape(NodeId formatting) const {
  if (tree_.is(formatting, NodeKind::Interpolation)) {
    const NodeId string = tree_.parent(formatting);
    return tree_.is(string, NodeKind::String) && isDeviceShaped(knowledge_, tree_, string);
  }
  const std::optional<std::string>& text = model_.valueOf(formatting).text;
  const auto isFiller = [](char c) { return c == kHole || c == ':' || c == ',' || isDigit(c); };
  return text && (!deviceWords(knowledge_, *text).empty() || std::ranges::all_of(*text, isFiller));
}

void FlowBuilder::gatherVariable(NodeId name, Sources& into) {
  const std::string_view spelling = tree_.text(name);
  const Reaching& reaching = model_.scopes().reaching(name);
  if (reaching.variable == nullptr) {
    const std::string owner = model_.resolver().ownerOfGlobal(model_.module(), spelling);
    if (owner.empty()) into.holds |= holds::kOther;
    if (!owner.empty()) into.cells.push_back(cellNamed({"global", owner, spelling}));
  } else if (reaching.local && !reaching.tooMany) {
    for (const NodeId binding : reaching.bindings) into.cells.push_back(bindingCell(binding));
  } else {
    into.cells.push_back(variableCell(*reaching.variable));
  }
}

void FlowBuilder::gatherMember(NodeId receiver, std::string_view name, Sources& into) {
  const Resolver& resolver = model_.resolver();
  const Value& object = model_.valueOf(receiver);
  if (knowledge_.devices.attributes.contains(name) && !resolver.definesMember(object, name))
    into.holds |= holds::kDeviceName;
  if (object.kind == Kind::Package) {
    const std::string owner = resolver.ownerOfGlobal(object.name, name);
    into.cells.push_back(cellNamed({"global", owner.empty() ? object.name : owner, name}));
  } else if (isOneOf(name, {"value", "name"}) && tree_.is(receiver, NodeKind::Attribute)) {
    gather(receiver, into);  // A member of an enumeration.
    into.cells.push_back(fieldRead(name));
  } else if (resolver.definesMember(object, name)) {
    const Cell cell = cellNamed({"field", resolver.familyOf(object.name), name});
    if (built_.insert(~cell).second) flow({{fieldWrite(name)}}, cell);
    into.cells.push_back(cell);
  } else if (object.kind == Kind::Device) {
    if (name == "type") gather(receiver, into);
  } else if (object.kind != Kind::Tensor &&
             !knowledge_.frameworks.contains(firstComponent(object.name))) {
    into.cells.push_back(fieldRead(name));
    if (name == "type" || name == "value") gather(receiver, into);
    // On an object of unknown class these are PyTorch's, as far as "cuda" is concerned.
    const bool isUnknown = object.kind == Kind::Unknown || object.kind == Kind::Module;
    const bool isDevice = name == "device" || (name == "type" && isUnknown);
    if (isDevice && !knowledge_.hasOnlyDialect()) into.holds |= holds::kDeviceName;
  } else if (name == "device" || name == "device_type") {
    into.holds |= holds::kDeviceName;
  } else {
    into.holds |= holds::kOther;
  }
}

void FlowBuilder::gatherString(NodeId string, Sources& into) {
  into.holds |= holds::kText;
  if (literals_.contains(string) || npuNames_.contains(string))
    into.cells.push_back(nodeCell(string));
  const NodeId first = tree_.children(string).empty() ? kNoNode : string + 1;
  // Only a field at the start can supply the type, as in f"{kind}:{index}".
  if (tree_.is(first, NodeKind::Interpolation) && keepsDeviceShape(first)) {
    gatherAsText(sourcesOf(tree_.child(first, Role::Value)), string, into);
  }
}

void FlowBuilder::gatherAsText(const Sources& parts, NodeId whole, Sources& into) {
  into.holds |= holds::kText | (parts.holds & (holds::kDeviceName | holds::kBackendName));
  if (parts.cells.empty()) return;
  const Cell cell = nodeCell(whole, "text");
  if (built_.insert(cell).second) flow({parts.cells}, cell, Link::Text);
  into.cells.push_back(cell);
}

FlowBuilder::Sources FlowBuilder::taken(NodeId container, NodeId whole, Link link) {
  if (model_.valueOf(container).name == "builtins.range") return {{}, holds::kInteger};
  const Sources items = sourcesOf(container);
  const FlowBits itemHolds = items.holds & ~holds::kMapping;
  if (items.cells.empty()) return {{}, itemHolds};
  const Cell cell = nodeCell(whole, "item");
  if (built_.insert(cell).second) flow({items.cells, itemHolds}, cell, link);
  return {{cell}};
}

void FlowBuilder::gatherSubscript(NodeId container, NodeId index, NodeId whole, Sources& into) {
  const auto key = model_.valueOf(index).exactString();
  if (key) into.cells.push_back(fieldRead(*key));
  if (key && deviceWords(knowledge_, *key).empty()) return;
  const Sources item = taken(container, whole, Link::Element);
  into.cells.insert(into.cells.end(), item.cells.begin(), item.cells.end());
  into.holds |= item.holds;
}

void FlowBuilder::gatherDict(NodeId dict, Sources& into) {
  const Cell cell = nodeCell(dict, "dict");
  into.cells.push_back(cell);
  if (!built_.insert(cell).second) return;
  for (const NodeId item : tree_.children(dict)) {
    if (tree_.is(item, NodeKind::Comprehension)) continue;
    flow(sourcesOf(tree_.child(item, Role::Value)), cell);
    if (tree_.is(item, NodeKind::Pair)) {
      flow({sourcesOf(tree_.child(item, Role::Key)).cells}, cell, Link::Key);
    }
  }
}

void FlowBuilder::gatherArguments(NodeId call, Sources& into) {
  for (const NodeId argument : tree_.children(call, Role::Argument)) {
    const bool named =
        tree_.is(argument, NodeKind::Keyword) || tree_.is(argument, NodeKind::DoubleStarred);
    gather(named ? tree_.child(argument, Role::Value) : argument, into);
  }
}

void FlowBuilder::gatherCall(NodeId call, Sources& into) {
  const std::string& callee = model_.calleeName(call);
  if (gatherBuiltinCall(call, callee, into)) return;
  const Value& called = model_.valueOf(tree_.child(call, Role::Callee));
  if (called.kind == Kind::Class) {
    into.holds |= holds::kOther;
    return;
  }
  if (knowledge_.translates(called)) {
    return gatherAsText({{cellNamed({"result", called.name})}}, call, into);
  }
  const std::vector<Value>& functions = projectCallees(call);
  for (const Value& function : functions)
    into.cells.push_back(cellNamed({"result", function.name}));
  if (called.kind == Kind::Function || gatherMethodCall(call, into)) return;
  // `get_context("mode")` asks for something else.
  const auto asked = model_.valueOf(positionalArgument(tree_, call, 0)).exactString();
  if (knowledge_.devices.sources.contains(callee) &&
      (!asked || knowledge_.devices.parameters.contains(*asked))) {
    into.holds |= holds::kDeviceName;
  } else if (knowledge_.backends.sources.contains(callee)) {
    into.holds |= holds::kBackendName;
  } else if (functions.empty() && model_.valueOf(call).kind != Kind::Device) {
    into.holds |= holds::kOther;
  }
}

bool FlowBuilder::gatherBuiltinCall(NodeId call, std::string_view callee, Sources& into) {
  const NodeId first = positionalArgument(tree_, call, 0);
  if (isOneOf(callee, {"builtins.str", "builtins.repr", "torch.device"})) {
    const Sources named =
        sourcesOf(first != kNoNode ? first : findArgument(tree_, call, "type").value);
    Sources text;
    gatherAsText(named, call, text);
    into.cells.insert(into.cells.end(), text.cells.begin(), text.cells.end());
    into.holds |= callee == "torch.device" ? text.holds & ~holds::kText : text.holds;
  } else if (isOneOf(callee,
                     {"builtins.list", "builtins.tuple", "builtins.set", "builtins.frozenset",
                      "builtins.sorted", "builtins.reversed", "builtins.iter", "builtins.next",
                      "builtins.enumerate", "builtins.zip", "builtins.dict",
                      "collections.OrderedDict", "copy.copy", "copy.deepcopy", "itertools.cycle",
                      "itertools.product", "random.choice"})) {
    gatherArguments(call, into);
  } else if (isOneOf(callee, {"os.getenv", "os.environ.get"})) {
    gatherSubscript(kNoNode, first, call, into);
    gather(findArgument(tree_, call, "default", 1).value, into);
    into.holds |= holds::kText;
  } else if (callee == "builtins.getattr") {
    if (const auto access = model_.memberAccess(call)) gatherMember(first, access->name, into);
    const NodeId fallback = positionalArgument(tree_, call, 2);
    if (fallback != kNoNode) gather(fallback, into);
  } else if (isOneOf(callee, {"dataclasses.field", "pydantic.Field", "attrs.field", "attr.ib"})) {
    gather(findArgument(tree_, call, "default", 0).value, into);
    const Value& factory = model_.valueOf(findArgument(tree_, call, "default_factory").value);
    if (factory.kind == Kind::Function) into.cells.push_back(cellNamed({"result", factory.name}));
  } else {
    return false;
  }
  return true;
}

bool FlowBuilder::gatherMethodCall(NodeId call, Sources& into) {
  const NodeId callee = tree_.child(call, Role::Callee);
  if (!tree_.is(callee, NodeKind::Attribute)) return false;
  const NodeId receiver = tree_.child(callee, Role::Value);
  const std::string_view method = tree_.name(callee);
  if (isOneOf(method, {"get", "pop", "setdefault", "values"})) {
    gatherSubscript(receiver, positionalArgument(tree_, call, 0), call, into);
    if (method != "values") gather(findArgument(tree_, call, "default", 1).value, into);
  } else if (method == "format" || method == "join") {
    Sources parts;
    if (method == "join" || keepsDeviceShape(call)) {
      gather(receiver, parts);
      if (method == "join" || !fixesDeviceType(model_.valueOf(receiver)))
        gatherArguments(call, parts);
    }
    gatherAsText({parts.cells}, call, into);
  } else if (isTextMethod(method)) {
    gather(receiver, into);
    if (method == "upper" && knowledge_.hasDialect()) into.holds |= meets::kUpperCase;
    if (method == "replace") gather(positionalArgument(tree_, call, 1), into);
  } else {
    return false;
  }
  return true;
}

}  // namespace att
