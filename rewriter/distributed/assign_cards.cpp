#include <algorithm>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/distributed/conversion.h"

namespace att::distributed {
namespace {

bool namesOneCard(Place node) {
  const Value& value = node.model().valueOf(node.node);
  if (value.kind != Kind::String || !value.text || node.is(NodeKind::Name) ||
      node.is(NodeKind::Attribute))
    return false;
  const std::string& text = *value.text;
  return text.starts_with("npu:") &&
         text.find_first_not_of(std::string("0123456789") + kHole, 4) == std::string::npos;
}

/// The argument by which a call chooses a card.
Place cardArgumentOf(Place call) {
  const std::string& callee = call.model().calleeName(call.node);
  const Place first = call.argument("device", 0);
  if (callee == "torch.device")
    return call.argument("index", 1) ? call.argument("index", 1) : first;
  if (isOneOf(callee, {"paddle.CustomPlace", "mindspore.set_device"}))
    return call.argument("device_id", 1);
  if (callee == "mindspore.set_context") return call.argument("device_id");
  const Value& function = call.model().valueOf(call.child(Role::Callee).node);
  const bool isNumber = first && first.model().valueOf(first.node).kind == Kind::Integer;
  const bool takesCard =
      isOneOf(call.methodName(), {"set_device", "npu"}) || callee == "paddle.set_device" ||
      (call.methodName() == "to" && isNumber) ||
      (function.inProject() &&
       isOneOf(function.ownName(), {"best_device", "best_paddle_device", "best_paddle_place"}));
  return takesCard ? first : Place();
}

/// False if it is always a kind of device with no number, which means the current card.
bool mayHaveNumber(Place argument) {
  if (argument.is(NodeKind::IfExp))
    return mayHaveNumber(argument.child(Role::Body)) || mayHaveNumber(argument.child(Role::OrElse));
  const Value& value = argument.model().valueOf(argument.node);
  // A literal with a number is changed where it stands.
  const bool isSettled = value.kind == Kind::String && (value.text || argument.is(NodeKind::Call));
  return !isSettled && value.kind != Kind::Device && value.kind != Kind::None;
}

/// As in `name.split(":")[1]`, `device[-1]` and `device.index`.
bool readsCardNumber(Place node) {
  if (node.is(NodeKind::Call)) {
    const Place separator = node.argument("sep", 0);
    return isOneOf(node.methodName(), {"split", "rsplit", "partition", "rpartition", "replace"}) &&
           separator.is(NodeKind::String) && hasSubstring(separator.text(), ":");
  }
  const bool takesPart =
      (node.is(NodeKind::Attribute) && node.name() == "index") ||
      (node.is(NodeKind::Subscript) && node.child(Role::Index).text().starts_with("-1"));
  return takesPart && hasSubstring(toLower(node.child(Role::Value).text()), "dev");
}

void changeCardName(Conversion& conversion, Place name, bool needsNumber) {
  const NodeKind around = name.tree().kind(name.parent().node);
  if (around == NodeKind::Compare || around == NodeKind::Comparison ||
      name.tree().role(name.node) == Role::Key)
    return;
  if (!needsNumber && name.model().valueOf(name.node).text == "npu:0" && name.is(NodeKind::String))
    return conversion.replace("card", name, pythonString("npu", quoteAt(name.tree(), name.node)));
  conversion.passTo("card", name, "own_card");
}

bool setsVisibleCards(Place node) {
  const bool isKey =
      node.is(NodeKind::String) &&
      node.model().valueOf(node.node).text.value_or("").ends_with("_VISIBLE_DEVICES");
  if (!isKey) return false;
  const Place use = node.parent();
  return (use.is(NodeKind::Subscript) && use.tree().has(use.node, Flag::Store)) ||
         use.methodName() == "setdefault";
}

void startRanks(Conversion& conversion) {
  const std::string_view options =
      conversion.uses("paddle") && conversion.findsUnused ? "find_unused=True" : "";
  // MindSpore starts its device with the context of that moment.
  if (const Place context = conversion.log().lastContextCall) {
    Place statement = context.statement();
    for (Place outer = statement.parent(); outer != context.function(); outer = outer.parent()) {
      if (outer.is(NodeKind::If) && !outer.child(Role::Test).text().starts_with("__name__"))
        statement = outer;
    }
    return conversion.addAfter("start", statement, "start_ranks");
  }
  conversion.addStart(fmt::format("if __name__ == \"__main__\":\n    $start_ranks({})\n", options));
}

}  // namespace

void assignCards(Conversion& conversion) {
  startRanks(conversion);
  const bool needsNumber = std::ranges::any_of(conversion.liveNodes(), readsCardNumber);
  Place lastName;
  for (const Place node : conversion.liveNodes()) {
    if (node.isUnder(lastName)) continue;
    const Value& value = node.model().valueOf(node.node);
    if (namesOneCard(node)) {
      lastName = node;
      changeCardName(conversion, node, needsNumber);
    } else if (setsVisibleCards(node)) {
      conversion.nest("card", node,
                      fmt::format("if \"{}\" not in $os.environ:", conversion.recipe().launched));
    } else if (value.kind == Kind::External && !node.is(NodeKind::Alias) &&
               partOf(node.model().knowledge().canonical(value.name)) == Part::DataParallel) {
      lastName = node;
      conversion.replace("data-parallel", node, "$OneCard");
    } else if (node.is(NodeKind::Call)) {
      if (const Place card = cardArgumentOf(node); card && mayHaveNumber(card))
        conversion.passTo("card", card, "own_card");
      const Place restore = node.argument("map_location");
      if (restore && restore.text().starts_with("restore_on_"))
        conversion.passTo("card", restore, "to_own_card");
    }
  }
}

}  // namespace att::distributed
