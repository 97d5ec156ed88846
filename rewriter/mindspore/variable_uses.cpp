#include "rewriter/mindspore/variable_uses.h"

#include <algorithm>

#include "rewriter/distributed/recipes.h"

namespace att::mindspore {
namespace {

void addRead(Place place, Paths& paths) {
  if (!isPath(place) || isStored(place)) return;
  const Place outer = place.parent();
  const bool isMethod = outer.is(NodeKind::Attribute) && roleOf(outer) == Role::Callee;
  const bool isWhole = roleOf(place) != Role::Callee || place.is(NodeKind::Name);
  // `self.loss(x)` reads `self.loss`, and not all of `self`.
  if (isMethod ? place.text() != "self" : !outer.is(NodeKind::Attribute) && isWhole)
    paths.insert(place.text());
}

}  // namespace

bool isPath(Place place) {
  while (place.is(NodeKind::Attribute)) place = place.child(Role::Value);
  return place.is(NodeKind::Name);
}

bool meets(const Paths& some, const Paths& others) {
  return std::ranges::any_of(some, [&](std::string_view one) {
    return std::ranges::any_of(others, [&](std::string_view other) {
      return isWithin(one, other) || isWithin(other, one);
    });
  });
}

bool turnsGradientsOff(Place statement) {
  return statement.is(NodeKind::With) &&
         std::ranges::any_of(statement.children(Role::Item), [](Place item) {
           return isOneOf(apiCalledAt(item.child(Role::Value)),
                          {"torch.no_grad", "torch.inference_mode"});
         });
}

Paths liveReads(Place root) {
  Paths paths;
  forEachLiveNode(root, [&](Place place) {
    addRead(place, paths);
    if (place.is(NodeKind::AugAssign)) paths.insert(place.child(Role::Target).text());
  });
  return paths;
}

Paths allReads(Place root) {
  Paths paths;
  for (const Place place : root.subtree()) addRead(place, paths);
  return paths;
}

Paths writesOf(Place root) {
  Paths paths;
  for (Place place : root.subtree()) {
    const std::string_view method = place.methodName();
    const bool changesObject =
        isOneOf(method, {"append", "extend", "insert", "update", "setdefault"}) ||
        (method.ends_with('_') && !method.starts_with('_'));
    const bool isTarget = (place.is(NodeKind::Name) || place.is(NodeKind::Attribute) ||
                           place.is(NodeKind::Subscript)) &&
                          isStored(place);
    if (!changesObject && !isTarget) continue;
    if (changesObject) place = receiverOf(place);
    while (place.is(NodeKind::Subscript)) place = place.child(Role::Value);
    if (isPath(place)) paths.insert(place.text());
  }
  return paths;
}

Paths overwrittenBy(Place statement) {
  Paths paths;
  if (statement.is(NodeKind::With)) {
    for (const Place inner : statement.child(Role::Body).children())
      paths.merge(overwrittenBy(inner));
  }
  if (!statement.is(NodeKind::Assign)) return paths;
  for (const Place target : statement.children(Role::Target)) {
    for (const Place part : target.is(NodeKind::Tuple) ? target.children() : std::vector{target}) {
      if (isPath(part)) paths.insert(part.text());
    }
  }
  return paths;
}

}  // namespace att::mindspore
