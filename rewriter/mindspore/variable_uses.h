#pragma once

#include <set>
#include <string_view>

#include "rewriter/mindspore/sorts.h"

// What a piece of code reads and writes, and where a gradient can pass.

namespace att::mindspore {

/// Variables and dotted names, by their text.
using Paths = std::set<std::string_view>;

bool isPath(Place place);
/// Whether one of them is, or is a part of, one of the others.
bool meets(const Paths& some, const Paths& others);
bool turnsGradientsOff(Place statement);

/// Visits the nodes through which a gradient can pass.
template <typename Visit>
void forEachLiveNode(Place root, Visit visit) {
  for (NodeId node = root.node; node < root.tree()[root.node].next;) {
    const Place place = root.at(node);
    const bool isCut = turnsGradientsOff(place) || roleOf(place) == Role::Test ||
                       (place.is(NodeKind::Attribute) &&
                        Mappings::builtIn().lists("without-gradient", place.name()));
    if (!isCut) visit(place);
    node = isCut ? root.tree()[node].next : node + 1;
  }
}

/// The reads through which a gradient can pass.
Paths liveReads(Place root);
Paths allReads(Place root);
Paths writesOf(Place root);
/// What it is sure to replace.
Paths overwrittenBy(Place statement);

}  // namespace att::mindspore
