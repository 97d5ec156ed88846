#include "rewriter/distributed/things.h"

#include <algorithm>

namespace att::distributed {

std::set<std::uint32_t> idsOf(const Traces& traces, Trace::Of of) {
  std::set<std::uint32_t> ids;
  for (auto at = traces.lowerBound({of}); at != traces.end() && at->of == of; ++at)
    ids.insert(ids.end(), at->id);
  return ids;
}

bool hasAny(const Traces& traces, std::initializer_list<Trace::Of> sorts) {
  return std::ranges::any_of(sorts, [&](Trace::Of of) {
    const auto first = traces.lowerBound({of});
    return first != traces.end() && first->of == of;
  });
}

Traces withoutGradients(const Traces& traces) {
  std::vector<Trace> kept;
  for (const Trace& trace : traces) {
    if (trace.of == Trace::Of::Output) {
      kept.push_back({Trace::Of::Detached, trace.id});
    } else if (trace.of != Trace::Of::Use) {
      kept.push_back(trace);
    }
  }
  return Traces(std::move(kept));
}

void Holding::join(const Holding& other) {
  things.insert(other.things.begin(), other.things.end());
  traces.merge(other.traces);
  if (constant != other.constant) constant.reset();
}

ThingId Heap::make(Thing thing, ContextId context, std::uint32_t detail) {
  const auto [entry, added] = ids_.try_emplace(
      {thing.sort, thing.made, thing.name, context, detail}, static_cast<ThingId>(things_.size()));
  if (added) things_.push_back(std::move(thing));
  return entry->second;
}

Holding Heap::flattened(const Holding& holding) const {
  Holding flat;
  Things seen;
  for (std::vector<const Holding*> waiting{&holding}; !waiting.empty();) {
    const Holding& next = *waiting.back();
    waiting.pop_back();
    flat.traces.merge(next.traces);
    for (const ThingId id : next.things) {
      const Thing& thing = things_[id];
      if (thing.sort != Thing::Sort::Container) {
        flat.things.insert(id);
      } else if (seen.insert(id).second) {
        waiting.push_back(&thing.items);
        for (const auto& [key, field] : thing.fields) waiting.push_back(&field);
      }
    }
  }
  return flat;
}

Traces Heap::tracesIn(const Holding& holding) const {
  Holding flat = flattened(holding);
  for (const ThingId id : flat.things) {
    const Thing& thing = things_[id];
    if (thing.isLoader) flat.traces.insert({Trace::Of::Batch, id});
    if (thing.isNetwork || thing.sort == Thing::Sort::Member)
      flat.traces.insert({Trace::Of::Use, id});
  }
  return flat.traces;
}

Things Heap::thingsIn(const Holding& holding) const { return flattened(holding).things; }

Things Heap::partsOf(ThingId network) const {
  Things parts{network};
  for (std::vector<ThingId> waiting{network}; !waiting.empty();) {
    const Thing& thing = things_[waiting.back()];
    waiting.pop_back();
    Holding held = thing.sort == Thing::Sort::Instance ? Holding() : thing.items;
    for (const auto& [name, field] : thing.fields) held.join(field);
    for (const ThingId id : thingsIn(held)) {
      if (things_[id].isNetwork && parts.insert(id).second) waiting.push_back(id);
    }
  }
  return parts;
}

bool Heap::isWithin(ThingId part, ThingId network) const {
  const Things parts = partsOf(network);
  for (std::optional<ThingId> at = part; at; at = things_[*at].owner) {
    if (parts.contains(*at)) return true;
  }
  return false;
}

Things Heap::optimisedBy(ThingId optimiser) const {
  const Holding given = flattened(things_[optimiser].items);
  Things networks = idsOf(given.traces, Trace::Of::Parameters);
  if (things_[optimiser].sort != Thing::Sort::Outside) return {};
  for (const ThingId id : given.things) {
    const std::optional<ThingId> owner = things_[id].owner;
    if (things_[id].isNetwork || (owner && things_[*owner].isNetwork)) networks.insert(id);
  }
  return networks;
}

}  // namespace att::distributed
