#include "analyzer/project/flow_solution.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "analyzer/base/packing.h"
#include "analyzer/project/flow_links.h"

namespace att {
namespace {

using links::any;
using links::kByKey;
using links::kKeys;
using links::kNames;
using links::testedAs;
using links::when;

/// In a dialect, an input that is only compared with a name belongs to that name's group too.
bool changes(FlowBits held, FlowBits uses) {
  return any(held, holds::kRewrittenText) || any(uses, meets::kDialectName);
}

}  // namespace

FlowSolution::FlowSolution(std::span<const Part> parts) {
  std::size_t cells = 0;
  std::size_t edgeCount = 0;
  std::size_t named = 0;
  for (const Part& part : parts) {
    Unpacker counts(part.graph);
    for (std::size_t* total : {&cells, &edgeCount, &named}) *total += counts.number();
  }
  states_.reserve(cells);
  indices_.reserve(named / 2);  // Many are in several files.
  std::vector<Edge> edges;
  edges.reserve(edgeCount);
  for (const Part& part : parts) load(part, edges);
  leaving_ = {edges, states_.size(), &Edge::from, &Edge::to};
  reaching_ = {edges, states_.size(), &Edge::to, &Edge::from};
  // Relations ask whether a side is a mapping, so that must be settled before they run.
  propagate(false);
  for (const Edge& edge : edges) {
    if (!links::carries(edge.link)) relate(edge);
  }
  propagate(true);
  // Last, since it asks whether a name has no use at all.
  for (const Edge& edge : edges) {
    if (edge.link == Link::Echoes && any(states_[edge.from].holds, holds::kRewrittenText) &&
        states_[edge.to].uses == 0)
      add(edge.to, 0, testedAs(Domain::Device));
  }
  propagate(true);
  formGroups();
  leaving_ = {};
  reaching_ = {};
}

void FlowSolution::load(const Part& part, std::vector<Edge>& edges) {
  Unpacker unpacker(part.graph);
  std::vector<Index> own(unpacker.number());
  const std::size_t edgeCount = unpacker.number();
  const std::size_t namedCount = unpacker.number();
  for (std::size_t number = 0; number < own.size(); ++number) {
    const auto fresh = static_cast<Index>(states_.size());
    own[number] = number < namedCount ? indices_.insert(unpacker.word(), fresh).first : fresh;
    if (own[number] == fresh) states_.emplace_back();
  }
  std::set<Index> leftOut;
  for (std::size_t left = unpacker.count(); left > 0; --left) {
    const Index index = own.at(unpacker.number());
    State seed;
    transferAll(unpacker, seed.holds, seed.uses, seed.literalUse);
    states_[index].literalUse |= seed.literalUse;
    if (part.withoutDialectNames && any(seed.holds, meets::kDialectName)) leftOut.insert(index);
    add(index, seed.holds, seed.uses);
  }
  for (std::size_t left = edgeCount; left > 0; --left) {
    const Edge edge{own.at(unpacker.number()), own.at(unpacker.number()), unpack<Link>(unpacker)};
    if (!leftOut.contains(edge.from)) edges.push_back(edge);
  }
}

FlowSolution::Adjacency::Adjacency(const std::vector<Edge>& edges, std::size_t cells,
                                   Index Edge::* own, Index Edge::* other)
    : starts_(cells + 1), neighbours_(edges.size()) {
  for (const Edge& edge : edges) ++starts_[edge.*own];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const Edge& edge : edges) neighbours_[--starts_[edge.*own]] = {edge.*other, edge.link};
}

void FlowSolution::add(Index index, FlowBits holds, FlowBits uses) {
  State& state = states_[index];
  // What is used as a device is one, and says so to every other place that it reaches.
  for (const Domain domain : {Domain::Device, Domain::Backend}) {
    holds |= when(any(uses, used::as(domain)), holds::nameOf(domain));
  }
  holds |= when(any(uses, state.literalUse), holds::kRewrittenText);
  // Only among names: a helper that prints two strings does not make them meet.
  const FlowBits met = (holds | uses | state.holds | state.uses) & meets::kAll;
  if (any(uses | state.uses, links::kAsName)) {
    holds |= met;
    uses |= met;
  }
  const bool wasQueued = state.hasNewHolds || state.hasNewUses;
  state.hasNewHolds = state.hasNewHolds || any(holds, ~state.holds);
  state.hasNewUses = state.hasNewUses || any(uses, ~state.uses);
  state.holds |= holds;
  state.uses |= uses;
  if (!wasQueued && (state.hasNewHolds || state.hasNewUses)) queue_.push_back(index);
}

void FlowSolution::propagate(bool withRelations) {
  // In rounds, so that a cell with many edges gathers its news before it passes them on.
  while (!queue_.empty()) {
    for (const Index index : std::exchange(queue_, {})) passOn(index, withRelations);
  }
}

void FlowSolution::passOn(Index index, bool withRelations) {
  const State state = states_[index];
  states_[index].hasNewHolds = states_[index].hasNewUses = false;
  if (state.hasNewHolds || withRelations) {
    for (const auto [to, link] : leaving_.of(index)) {
      if (!links::carries(link)) {
        if (withRelations) relate({index, to, link});
      } else if (const FlowBits held = links::forward(link, state.holds);
                 any(held, ~states_[to].holds)) {
        add(to, held, 0);
      }
    }
  }
  if (!state.hasNewUses && !withRelations) return;
  for (const auto [from, link] : reaching_.of(index)) {
    if (!links::carries(link)) {
      if (withRelations) relate({from, index, link});
    } else if (const FlowBits uses = links::backward(link, state.uses);
               any(uses, ~states_[from].uses)) {
      add(from, 0, uses);
    }
  }
}

void FlowSolution::relate(const Edge& edge) {
  const FlowBits left = states_[edge.from].holds;
  const FlowBits right = states_[edge.to].holds;
  if (edge.link == Link::Echoes) return;
  if (edge.link == Link::Guards) {
    return add(edge.to, 0, states_[edge.from].uses & (meets::kNpuName | meets::kNpuSetting));
  }
  if (any(left | right, kNames)) {
    add(edge.from, 0, right & meets::kAll);
    add(edge.to, 0, left & meets::kAll);
  }
  const bool searchesKeys =
      edge.link == Link::Lookup || (edge.link == Link::Contains && any(right, holds::kMapping));
  for (const Domain domain : {Domain::Device, Domain::Backend}) {
    if (searchesKeys) {
      if (any(left, holds::nameOf(domain))) add(edge.to, 0, used::byKey(domain));
      if (any(right, holds::keysOf(domain))) {
        add(edge.from, 0, testedAs(domain) | used::kInDeviceTest);
      }
    } else if (any(left | right, holds::nameOf(domain))) {
      add(edge.from, 0,
          testedAs(domain) | when(any(right, holds::kRewrittenText), used::kInDeviceTest));
      add(edge.to, 0,
          testedAs(domain) | when(any(left, holds::kRewrittenText), used::kInDeviceTest));
    }
  }
  // A test against text from the same program is one of its own choices, and stays consistent.
  add(edge.from, 0, when(searchesKeys || any(right, holds::kText), used::kAsText));
  add(edge.to, 0,
      when(any(left, holds::kText) && !searchesKeys && any(right, holds::kText), used::kAsText));
}

void FlowSolution::formGroups() {
  std::vector<Index> leaders(states_.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](Index index) {
    while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
    return index;
  };
  const auto isMember = [&](Index index) {
    const State& state = states_[index];
    return changes(state.holds, state.uses) || (any(state.holds, kKeys) && any(state.uses, kByKey));
  };
  for (Index from = 0; from < states_.size(); ++from) {
    if (!isMember(from)) continue;
    for (const auto [to, link] : leaving_.of(from)) {
      if (links::carries(link) ? any(states_[to].holds, kNames | kKeys) : isMember(to)) {
        const Index leader = leaderOf(from);
        leaders[leaderOf(to)] = leader;
      }
    }
  }
  // A group is called after its least member, which does not depend on the order of the files.
  std::vector<std::pair<Cell, Index>> members;
  std::unordered_map<Index, Cell> names;
  indices_.forEach([&](Cell cell, Index index) {
    if (!changes(states_[index].holds, states_[index].uses)) return;
    Cell& name =
        names.try_emplace(members.emplace_back(cell, leaderOf(index)).second, cell).first->second;
    name = std::min(name, cell);
  });
  groups_.reserve(members.size());
  for (const auto& [cell, leader] : members) groups_.insert(cell, names.at(leader));
}

FlowBits FlowSolution::holdsOf(Cell cell) const {
  const Index* index = indices_.find(cell);
  return index != nullptr ? states_[*index].holds : 0;
}

FlowBits FlowSolution::usesOf(Cell cell) const {
  const Index* index = indices_.find(cell);
  return index != nullptr ? states_[*index].uses : 0;
}

Cell FlowSolution::groupOf(Cell cell) const {
  const Cell* group = groups_.find(cell);
  return group != nullptr ? *group : kNoCell;
}

}  // namespace att
