#include <algorithm>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/mindspore/code_text.h"
#include "rewriter/mindspore/file_converter.h"

namespace att::mindspore {
namespace {

bool isExpression(NodeKind kind) { return kind >= NodeKind::BoolOp && kind <= NodeKind::String; }
bool isImport(Place statement) {
  return statement.is(NodeKind::Import) || statement.is(NodeKind::ImportFrom);
}

bool hasNoEffect(std::string_view code) {
  return std::ranges::all_of(code, [](char c) { return isWordByte(c) || c == '.'; });
}

std::string withoutBlanks(std::string_view code) { return replaceAll(code, " ", ""); }

Place methodNamed(Place definition, std::string_view name) {
  const std::vector<Place> members = definition.child(Role::Body).children();
  const auto found = std::ranges::find_if(members, [&](Place member) {
    return member.is(NodeKind::FunctionDef) && member.name() == name;
  });
  return found != members.end() ? *found : Place();
}

/// The call in a class that registers the attribute as a buffer.
Place bufferRegistration(Place attribute) {
  const Place owner = attribute.at(attribute.tree().enclosing(attribute.node, NodeKind::ClassDef));
  if (!owner || attribute.child(Role::Value).text() != "self") return {};
  for (const Place node : owner.subtree()) {
    if (node.methodName() == "register_buffer" &&
        node.model().valueOf(node.argument("name", 0).node).exactString() == attribute.name())
      return node;
  }
  return {};
}

}  // namespace

ConvertedFile FileConverter::run() && {
  for (const Place node : root_.subtree()) {
    if (!node.is(NodeKind::Alias)) continue;
    usesTorch_ |= importsTorch(node) || (node.name() == "*" && sorts_.mentions("torch"));
    hasArrays_ |= mappings_.lists("arrays", firstComponent(node.model().valueOf(node.node).name));
  }
  planTraining();
  visit(root_);
  for (const GradientPlan& plan : plans_) {
    if (plan.refusal.empty()) addGradientFunction(plan);
  }
  std::set<std::pair<Place, std::string>> marked;
  for (const auto& [place, use] : uses_) {
    Place statement = place.statement();
    while (roleOf(statement) == Role::OrElse) statement = statement.parent();
    if (use.fit == Fit::Missing && marked.emplace(statement, use.api).second)
      addBefore(statement, fmt::format("# TODO(mindspore): convert {} by hand.", use.api),
                Turn::Remark);
  }
  addPrelude();
  ConvertedFile converted{finishEdits()};
  for (auto& [place, use] : uses_) converted.uses.push_back(std::move(use));
  return converted;
}

void FileConverter::replace(Place node, const std::string& code) {
  const ByteRange range = tree_.range(node.node);
  // A helper may have the very name of what it replaces.
  written_.append(code).append("\n");
  if (code == node.text()) return;
  replacements_[range] = code;
  for (const ByteRange comment : tree_.comments()) {
    const std::string_view text = comment.in(tree_.source());
    if (comment.begin >= range.begin && comment.end <= range.end && !hasSubstring(code, text))
      addBefore(node.statement(), text, Turn::Remark);
  }
}

void FileConverter::visit(Place node) {
  if (node.is(NodeKind::Block)) return visitBlock(node);
  if (isExpression(tree_.kind(node.node))) return replace(node, render(node));
  if (node.is(NodeKind::ClassDef)) convertClass(node);
  for (const Place part : node.children()) visit(part);
}

void FileConverter::visitBlock(Place block) {
  std::vector<Place> gone;
  const std::vector<Place> statements = block.children();
  for (const Place statement : statements) {
    const Code code = removed_.contains(statement) ? Code("") : convertStatement(statement);
    if (!code) {
      visit(statement);
    } else if (code->empty()) {
      gone.push_back(statement);
    } else {
      replace(statement, *code);
    }
  }
  const bool isLeftEmpty =
      gone.size() == statements.size() && block.parent() != root_ &&
      std::ranges::none_of(plans_, [&](const GradientPlan& plan) {
        return plan.callsAtSite && plan.sites.front().statement().parent() == block;
      });
  for (const Place statement : gone) {
    const ByteRange range = tree_.range(statement.node);
    if (!ownsItsLines(tree_, statement.node) || (isLeftEmpty && statement == gone.back())) {
      replace(statement, "pass");
      continue;
    }
    const std::uint32_t end = afterLine(tree_, range.end);
    const std::string_view rest = ByteRange{range.end, end}.in(tree_.source());
    const std::size_t comment = rest.find('#');
    replace(statement, "");
    replacements_.erase(range);
    if (comment != std::string_view::npos && !isImport(statement)) {
      replacements_[{range.begin, range.end + static_cast<std::uint32_t>(comment)}] = "";
    } else {
      replacements_[{lineStart(tree_, range.begin), end}] = "";
    }
  }
}

FileConverter::Code FileConverter::convertStatement(Place statement) {
  const Place value = statement.child(Role::Value);
  if (isImport(statement)) return convertImport(statement);
  if (statement.is(NodeKind::AugAssign)) return convertAugmented(statement);
  if (statement.is(NodeKind::Assign) && statement.children(Role::Target).size() == 1)
    return convertAssignment(statement, statement.child(Role::Target));
  if (!statement.is(NodeKind::ExprStatement) || !value.is(NodeKind::Call)) return std::nullopt;
  const Value& callee = value.model().valueOf(value.child(Role::Callee).node);
  if (callee.kind == Kind::Module && mappings_.lists("work-in-place", callee.name))
    remark(value, callee.name, Fit::Differs, mappings_.note("result-unused").text);
  const std::string& code = render(value);
  if (const std::string* variable = lookup(rebinding_, statement))
    return fmt::format("{} = {}", *variable, code);
  return hasNoEffect(code) ? Code("") : std::nullopt;
}

FileConverter::Code FileConverter::convertImport(Place statement) {
  Names kept;
  const std::vector<Place> aliases = statement.children(Role::Item);
  for (const Place alias : aliases) {
    if (importsTorch(alias)) continue;
    const Value module =
        alias.model().importedModule(statement.is(NodeKind::Import) ? alias.node : statement.node);
    const std::string_view package =
        module.kind == Kind::External ? firstComponent(module.name) : std::string_view();
    if (mappings_.lists("built-on-torch", package)) {
      // Each use fails instead. An optional import must go on failing, to reach its fallback.
      if (alias.name() != "*" && tree_.enclosing(statement.node, NodeKind::Try) == kNoNode)
        continue;
      remark(statement, std::string(package), Fit::Missing, mappings_.note("built-on-torch").text);
    }
    kept.emplace_back(alias.text());
  }
  if (kept.size() == aliases.size()) return std::nullopt;
  if (kept.empty()) return "";
  const std::string from =
      statement.is(NodeKind::Import) ? "" : fmt::format("from {} ", statement.name());
  return fmt::format("{}import {}", from, join(kept, ", "));
}

FileConverter::Code FileConverter::convertAssignment(Place statement, Place target) {
  const Place value = statement.child(Role::Value);
  if (const std::string api = apiAt(target); !api.empty()) {
    if (mappings_.lists("settings", api)) {
      record(target, api, "", "setting");
      return "";
    }
    std::string marker = leaveToHand(target, api);
    return marker.insert(marker.size() - 1, ", " + render(value));
  }
  if (isLearningRate(target)) {
    record(target, "torch.optim.Optimizer.param_groups", "ops.assign", "rate-is-parameter");
    // A compiled optimiser would not see `set_data`.
    return fmt::format("{}.assign({}, float({}))", prelude_.spell("ops"), renderParts(target),
                       render(value));
  }
  if (target.is(NodeKind::Attribute)) {
    const Place object = target.child(Role::Value);
    const std::string quoted = spell(fmt::format("\"{}\"", target.name()), target);
    if (const Place registration = bufferRegistration(target)) {
      const Place persistent = registration.argument("persistent", 2);
      return fmt::format("self.register_buffer({}, {}{})", quoted, render(value),
                         persistent.is(NodeKind::False) ? ", persistent=False" : "");
    }
    const Sort sort = sorts_.of(object);
    if (target.name() == "data" && sort == Sort::Tensor) {
      record(target, "torch.Tensor.data", "assign", "in-place");
      return fmt::format("{}({}, {})", prelude_.spell("assign"), render(object), render(value));
    }
    if (isOneOf(target.name(), {"weight", "bias"}) && object.text() != "self" && usesTorch_ &&
        layerAt(object) == "?" &&
        (sort == Sort::Module || (sort == Sort::Unknown && sorts_.isUsedWith(object, "weight")))) {
      record(target, fmt::format("{}.{}", kModuleClass, target.name()), "", "renamed-parameters");
      return fmt::format("{}({}, {}, {})", prelude_.spell("set_part"), render(object), quoted,
                         render(value));
    }
    if (object.text() == "self" && sort == Sort::Module &&
        mappings_.lists("reserved", target.name()))
      remark(target, fmt::format("self.{}", target.name()), Fit::Differs,
             mappings_.note("reserved").text);
  }
  const bool isIdle = render(value) != value.text() &&
                      withoutBlanks(render(value)) == withoutBlanks(render(target));
  return isIdle ? Code("") : std::nullopt;
}

FileConverter::Code FileConverter::convertAugmented(Place statement) {
  const Place target = statement.child(Role::Target);
  const Place value = statement.child(Role::Value);
  const std::string_view sign =
      trim(ByteRange{tree_.outerRange(target.node).end, tree_.outerRange(value.node).begin}.in(
          tree_.source()));
  const auto combined = [&](const std::string& old) {
    return fmt::format("{} {} {}", old, sign.substr(0, sign.find('=')),
                       parseNumber<double>(value.text()) ? render(value) : operand(value));
  };
  if (isLearningRate(target)) {
    record(target, "torch.optim.Optimizer.param_groups", "ops.assign", "rate-is-parameter");
    return fmt::format("{}.assign({}, {})", prelude_.spell("ops"), renderParts(target),
                       combined(fmt::format("float({})", renderParts(target))));
  }
  // MindSpore's `+=` makes a new tensor, which a parameter, a buffer or a view would not see.
  bool isShared =
      target.is(NodeKind::Attribute) &&
      (bufferRegistration(target) ||
       (target.name() == "data" && sorts_.of(target.child(Role::Value)) == Sort::Tensor));
  if (target.is(NodeKind::Name)) {
    isShared = std::ranges::any_of(bindingsOf(target), [&](Place binding) {
      const Place source = valueGivenTo(binding);
      if (source.is(NodeKind::Attribute) && bufferRegistration(source)) return true;
      if (binding.parent().is(NodeKind::AugAssign) || binding.is(NodeKind::Parameter) ||
          sorts_.of(binding) != Sort::Tensor)
        return false;
      const Place owner = binding.statement();
      return source ? apiCalledAt(source) == "torch.nn.Parameter" || source.name() == "data"
                    : owner.is(NodeKind::For) &&
                          hasSubstring(owner.child(Role::Value).text(), "param");
    });
  }
  const bool isAliased =
      !isShared && target.is(NodeKind::Name) && aliases_.isUpdateSeen(target, statement);
  if (!isShared && !isAliased) return std::nullopt;
  record(target, "torch.Tensor.__iadd__", "assign", "in-place");
  if (isAliased) {
    // The backward pass of a product needs the old values.
    const std::string old = render(target) + (isOneOf(sign, {"+=", "-="}) ? "" : ".copy()");
    return fmt::format("{0} = {1}({0}, {2})", render(target), prelude_.spell("assign"),
                       combined(old));
  }
  const std::string& tensor = render(target.name() == "data" ? target.child(Role::Value) : target);
  return fmt::format("{}({}, {})", prelude_.spell("assign"), tensor, combined(tensor));
}

void FileConverter::convertClass(Place definition) {
  if (!Sorts::isLayerClass(definition)) return;
  if (const Place forward = methodNamed(definition, "forward")) {
    record(forward.child(Role::Name), "torch.nn.Module.forward", "$input.construct");
    replace(forward.child(Role::Name), "construct");
  }
  if (const Place train = methodNamed(definition, "train");
      train && !sorts_.hasTrainingLoopMethod()) {
    record(train.child(Role::Name), "torch.nn.Module.train", "$input.set_train", "own-train");
    replace(train.child(Role::Name), "set_train");
  }
  // A Cell starts in evaluation mode. The layers that care are switched where they are made.
  const bool readsMode = hasSubstring(definition.text(), "self.training");
  if (!readsMode) return;
  const Place constructor = methodNamed(definition, "__init__");
  if (!constructor) {
    const std::vector<Place> members = definition.child(Role::Body).children();
    const auto first = std::ranges::find_if(
        members, [](Place member) { return member.is(NodeKind::FunctionDef); });
    if (first != members.end() &&
        std::ranges::all_of(definition.children(Role::Argument),
                            [](Place base) { return apiAt(base) == kModuleClass; }))
      addBefore(*first,
                "def __init__(self):\n    super().__init__()\n    self.training = True\n\n");
    return;
  }
  // `set_train()` would run the class's own method, and wake parts that were put to rest.
  for (const Place statement : constructor.child(Role::Body).children()) {
    if (statement.is(NodeKind::ExprStatement) &&
        statement.child(Role::Value).methodName() == "__init__")
      return addAfter(statement, "self.training = True");
  }
}

void FileConverter::addPrelude() {
  std::string written = std::move(written_);
  std::uint32_t firstChange =
      replacements_.empty() ? UINT32_MAX : replacements_.begin()->first.begin;
  if (!uses_.empty())
    firstChange = std::min(firstChange, tree_.range(uses_.begin()->first.node).begin);
  for (const auto& [key, code] : insertions_) {
    if (key.second != Turn::Remark) written += code + "\n";
    firstChange = std::min(firstChange, key.first);
  }
  const Prelude::Text text = prelude_.textFor(written);
  if (text.imports.empty() && text.helpers.empty()) return;

  const std::vector<Place> statements = root_.child(Role::Body).children();
  const auto endOf = [&](Place statement) {
    return afterLine(tree_, tree_.range(statement.node).end);
  };
  auto anchor = std::ranges::find_if(
      statements, [&](Place statement) { return endOf(statement) > firstChange; });
  if (anchor == statements.end()) --anchor;
  const bool replacesImport = isImport(*anchor);
  auto next = anchor;
  if (!replacesImport) {
    // After the docstring and the imports that the file starts with.
    next = std::find_if(statements.begin(), anchor, [&](Place statement) {
      return !isImport(statement) && !(statement == statements.front() &&
                                       statement.child(Role::Value).is(NodeKind::String));
    });
  }
  while (next != statements.end() && isImport(*next)) ++next;
  const auto startOf = [&](Place statement) {
    return lineStart(tree_, tree_.range(statement.node).begin);
  };
  const std::uint32_t afterImports =
      next == statements.begin() ? startOf(*next) : endOf(*std::prev(next));
  insertLines(replacesImport ? startOf(*anchor) : afterImports, Turn::Prelude, text.imports);
  if (text.helpers.empty()) return;
  const std::string_view rest = tree_.source().substr(afterImports);
  const std::size_t blankLines = std::min<std::size_t>(rest.find_first_not_of('\n'), 2);
  insertLines(afterImports, Turn::Prelude,
              linesLike(tree_, kNoNode, text.helpers) + std::string(2 - blankLines, '\n'));
}

}  // namespace att::mindspore
