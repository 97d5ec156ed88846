#include <algorithm>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/mindspore/code_text.h"
#include "rewriter/mindspore/file_converter.h"

namespace att::mindspore {
namespace {

bool isInAnnotation(Place place) {
  for (; !isStatement(place.tree().kind(place.node)); place = place.parent()) {
    if (roleOf(place) == Role::Annotation) return true;
  }
  return false;
}

std::string builtinCalledAt(Place call) {
  return call.is(NodeKind::Call) ? call.model().calleeName(call.node) : "";
}

/// As in `isinstance(m, (A, B))` and `type(m) == A`.
bool isComparedType(Place reference) {
  if (reference.parent().is(NodeKind::Tuple) || reference.parent().is(NodeKind::List))
    reference = reference.parent();
  const Place outer = reference.parent();
  if (outer.is(NodeKind::Comparison)) {
    const Place left = outer.parent().child(Role::Left);
    return builtinCalledAt(left) == "builtins.type" || left.name() == "__class__";
  }
  return isOneOf(builtinCalledAt(outer), {"builtins.isinstance", "builtins.issubclass"}) &&
         outer.argument("", 1) == reference;
}

bool formatsAsFloat(std::string_view field) {
  const std::size_t colon = field.rfind(':');
  return colon != std::string_view::npos && field.size() > colon + 2 &&
         hasSubstring("feEgG%", field.substr(field.size() - 2, 1));
}

/// The field of a format string that takes a call's argument, braces and all; or "".
std::string_view fieldFor(std::string_view format, std::size_t position, std::string_view keyword) {
  std::size_t automatic = 0;
  for (std::size_t open = format.find('{'); open != std::string_view::npos;
       open = format.find('{', open + 1)) {
    if (format.substr(open).starts_with("{{")) {
      ++open;
      continue;
    }
    const std::string_view field = format.substr(open, format.find('}', open) + 1 - open);
    const std::string_view name = field.substr(1, field.find_first_of(":!}") - 1);
    const std::optional<std::size_t> number =
        name.empty() ? automatic++ : parseNumber<std::size_t>(name);
    if (keyword.empty() ? number == position : name == keyword) return field;
  }
  return {};
}

/// The first name in a form that tells what it becomes.
std::string counterpartIn(std::string_view code) {
  const std::string_view head = trim(code.substr(0, code.find_first_of("([#")));
  if (!head.starts_with('$')) return std::string(head == "None" ? "" : head);
  return hasSubstring(head, ".") ? std::string(head.substr(head.find('.'))) : "";
}

}  // namespace

void FileConverter::remark(Place place, const std::string& api, Fit fit, const Message& note,
                           bool isApi) {
  uses_[place] = {place, api, fit, "", note, false, isApi};
}

void FileConverter::record(Place place, const std::string& api, std::string_view code,
                           const std::string& note) {
  Use use{place, api, Fit::Exact, counterpartIn(code)};
  if (!note.empty()) {
    use.fit = mappings_.note(note).remains ? Fit::Differs : Fit::Adapted;
    use.note = mappings_.note(note).text;
  }
  uses_[place] = std::move(use);
}

std::string FileConverter::leaveToHand(Place place, const std::string& api, const Message& cause) {
  Message note = mappings_.lists("built-on-torch", firstComponent(api))
                     ? mappings_.note("built-on-torch").text
                     : cause;
  for (std::string_view prefix = api; note.empty() && !prefix.empty();
       prefix = parentName(prefix)) {
    if (const std::string* advice = mappings_.entry("advice", prefix))
      note = mappings_.note(*advice).text;
  }
  remark(place, api, Fit::Missing, note, true);
  // A class or a default must not keep the rest of the file from loading.
  const Place outer = place.parent();
  const bool canWait =
      outer.is(NodeKind::ClassDef) || outer.is(NodeKind::Parameter) || isComparedType(place);
  return spell(
      fmt::format(
          "{}(\"{}\")",
          canWait && roleOf(place) != Role::Decorator ? "unconverted_class" : "not_converted", api),
      place);
}

const std::string& FileConverter::render(Place expression) {
  if (const std::string* known = lookup(rendered_, expression.node)) return *known;
  Code code = convert(expression);
  if (code && needsParentheses(tree_, expression.node, *code)) code = asAtom(*code);
  std::string text = code ? std::move(*code) : renderParts(expression);
  if (Use* use = lookup(uses_, expression); use != nullptr && use->fit == Fit::Exact) {
    use->isChanged = !use->counterpart.starts_with('.') || text != expression.text();
  }
  rendered_[expression.node] = std::move(text);
  if (const Code formatted = convertFormatted(expression)) rendered_[expression.node] = *formatted;
  return rendered_[expression.node];
}

std::string FileConverter::renderParts(Place expression) {
  std::string text;
  std::uint32_t at = tree_.range(expression.node).begin;
  for (const Place part : expression.children()) {
    const ByteRange range = tree_.range(part.node);
    text.append(ByteRange{at, range.begin}.in(tree_.source())).append(render(part));
    at = range.end;
  }
  return text.append(ByteRange{at, tree_.range(expression.node).end}.in(tree_.source()));
}

std::string FileConverter::operand(Place expression) {
  const bool isEnclosed = tree_.outerRange(expression.node) != tree_.range(expression.node);
  return isEnclosed ? "(" + render(expression) + ")" : asAtom(render(expression));
}

FileConverter::Code FileConverter::convert(Place expression) {
  if (const std::string api = apiAt(expression); !api.empty()) return convertApi(expression, api);
  if (expression.is(NodeKind::Attribute)) return convertAttribute(expression);
  if (isLearningRate(expression) && !isStored(expression)) {
    record(expression, "torch.optim.Optimizer.param_groups", "float", "rate-is-parameter");
    return fmt::format("float({})", renderParts(expression));
  }
  if (!expression.is(NodeKind::Call)) return std::nullopt;
  if (Code code = convertTrainingCall(expression)) return code;
  if (const std::string api = apiCalledAt(expression); !api.empty())
    return convertApiCall(expression, api);
  return expression.methodName().empty() ? convertBuiltinCall(expression)
                                         : convertMethodCall(expression);
}

bool FileConverter::isLearningRate(Place subscript) const {
  if (!subscript.is(NodeKind::Subscript) ||
      subscript.model().valueOf(subscript.child(Role::Index).node).exactString() != "lr")
    return false;
  const Place group = subscript.child(Role::Value);
  if (!group.is(NodeKind::Name)) return hasSubstring(group.text(), ".param_groups[");
  const std::vector<Place> bindings = bindingsOf(group);
  return !bindings.empty() && std::ranges::all_of(bindings, [](Place binding) {
    while (binding.parent().is(NodeKind::Tuple)) binding = binding.parent();
    const Place source = binding.parent().child(Role::Value);
    return source && hasSubstring(source.text(), ".param_groups");
  });
}

FileConverter::Code FileConverter::convertType(Place reference, const Mapping* mapping,
                                               const std::string& api) {
  const bool isBase =
      reference.parent().is(NodeKind::ClassDef) && roleOf(reference) == Role::Argument;
  const std::string type = mapping == nullptr ? "" : isBase ? mapping->base : mapping->type;
  if (!type.empty()) {
    record(reference, api, type);
    return spell(type, reference);
  }
  if (isInAnnotation(reference)) return spell(fmt::format("\"{}\"", api), reference);
  return leaveToHand(reference, api,
                     mapping != nullptr && isBase ? mappings_.note("base-class").text : Message());
}

FileConverter::Code FileConverter::convertApi(Place reference, const std::string& api) {
  const std::vector<Mapping>* overloads = mappings_.find(api);
  const Mapping* mapping = overloads != nullptr ? &overloads->front() : nullptr;
  // As in `torch.__version__.split`.
  for (Place inner = reference; mapping == nullptr && inner.is(NodeKind::Attribute);) {
    inner = inner.child(Role::Value);
    const std::vector<Mapping>* owner = mappings_.find(apiAt(inner));
    if (owner != nullptr && owner->front().isValue && owner->front().type.empty())
      return std::nullopt;
  }
  const Place outer = reference.parent();
  const bool isType = isInAnnotation(reference) || isComparedType(reference) ||
                      (outer.is(NodeKind::ClassDef) && roleOf(reference) == Role::Argument) ||
                      (outer.is(NodeKind::Subscript) && roleOf(reference) == Role::Value);
  if (isType && (mapping == nullptr || !mapping->isValue || !mapping->type.empty()))
    return convertType(reference, mapping, api);
  if (mapping == nullptr) return leaveToHand(reference, api);
  const Form& form = mapping->forms.back();
  Code code = mapping->isValue         ? spell(form.code, reference)
              : overloads->size() == 1 ? asFunction(*mapping)
                                       : std::nullopt;
  if (!code || mapping->inPlace)
    return leaveToHand(reference, api, mappings_.note("only-calls").text);
  record(reference, api, form.code, form.note);
  return code;
}

FileConverter::Code FileConverter::convertApiCall(Place call, const std::string& api) {
  const Place callee = call.child(Role::Callee);
  const std::vector<Mapping>* overloads = mappings_.find(api);
  if (overloads == nullptr || overloads->front().isValue) return std::nullopt;
  Message cause;
  if (Code code = applyMappings(*overloads, call, {}, cause)) {
    const std::optional<Bound> bound = bind(overloads->front(), call, {});
    const bool isForEffect =
        call.parent().is(NodeKind::ExprStatement) && overloads->front().gives == Sort::Tensor &&
        isWithin(api, "torch.nn.functional") && bound && !bound->dropped.empty();
    if (!isForEffect) return code;
    const Place input = call.argument("input", 0);
    return write(input, *code, call, mustAssign(input, call));
  }
  rendered_[callee.node] = leaveToHand(callee, api, cause);
  return std::nullopt;
}

FileConverter::Code FileConverter::convertBuiltinCall(Place call) {
  const std::string callee = builtinCalledAt(call);
  const Place object = call.argument("", 0);
  const Place second = call.argument("", 1);
  if (callee == "builtins.isinstance" && second && !isAlone_) {
    // Each file has its own copy of a helper.
    const auto isHelper = [&](Place type) {
      const std::vector<Mapping>* found = mappings_.find(apiAt(type));
      return found != nullptr && !found->front().type.empty() &&
             !hasSubstring(found->front().type, ".") && found->front().type.front() < 'a' &&
             mappings_.entry("imports", found->front().type) == nullptr;
    };
    if (std::ranges::any_of(second.subtree(), isHelper))
      rendered_[call.child(Role::Callee).node] = prelude_.spell("is_layer");
  }
  if (!isOneOf(callee, {"builtins.hasattr", "builtins.getattr"}) || !second) return std::nullopt;
  const std::string name(call.model().valueOf(second.node).exactString().value_or(""));
  if (const std::string owner = apiAt(object);
      !owner.empty() && callee == "builtins.hasattr" && !name.empty()) {
    const std::string api = mappings_.canonical(owner + "." + name);
    record(call, api, "", "feature-test");
    return mappings_.find(api) != nullptr ? "True" : "False";
  }
  if (isOneOf(name, {"weight", "bias"}) && sorts_.of(object) <= Sort::Module &&
      object.text() != "self" && !object.is(NodeKind::Call) && layerAt(object) == "?")
    rendered_[second.node] =
        fmt::format("{}({}, {})", prelude_.spell("own_name"), render(object), second.text());
  return std::nullopt;
}

/// A MindSpore tensor has no `__format__`.
FileConverter::Code FileConverter::convertFormatted(Place expression) {
  if (roleOf(expression) != Role::Value && roleOf(expression) != Role::Argument)
    return std::nullopt;
  const Place outer = expression.parent();
  std::string field;
  if (outer.is(NodeKind::Interpolation)) {
    field = outer.text();
    if (hasSubstring(field, "=:") || hasSubstring(field, "!")) return std::nullopt;
  } else if (const Place call = outer.is(NodeKind::Keyword) ? outer.parent() : outer;
             call.methodName() == "format" && !expression.is(NodeKind::Keyword) &&
             !expression.is(NodeKind::Starred)) {
    const std::vector<Place> all = call.children(Role::Argument);
    const std::string format = call.model().valueOf(receiverOf(call).node).text.value_or("");
    field =
        fieldFor(format, static_cast<std::size_t>(std::ranges::find(all, expression) - all.begin()),
                 outer.is(NodeKind::Keyword) ? outer.name() : "");
  }
  if (!formatsAsFloat(field) || !usesTorch_ || sorts_.of(expression) > Sort::Tensor ||
      isLearningRate(expression))
    return std::nullopt;
  return fmt::format("float({})", render(expression));
}

}  // namespace att::mindspore
