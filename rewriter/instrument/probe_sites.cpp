#include "rewriter/instrument/probe_sites.h"

#include <algorithm>
#include <ranges>

namespace att::distributed {
namespace {

/// The layers inside one have the same names with it and without it.
bool isWrapper(const Thing& thing) {
  const Part part = partOf(thing.name);
  return thing.sort == Thing::Sort::Outside &&
         (part == Part::DataParallel || part == Part::Parallel || part == Part::TrainStep ||
          isOneOf(thing.name, {"torch.compile", "torch.jit.script"}) ||
          lastComponent(thing.name).starts_with("With"));
}

bool mayBeModel(const Thing& thing) {
  if (!thing.isNetwork || !thing.made.is(NodeKind::Call) || isWrapper(thing)) return false;
  if (thing.sort == Thing::Sort::Instance) return true;
  const std::string lowered = toLower(lastComponent(thing.name));
  return thing.sort == Thing::Sort::Outside && !hasSubstring(lowered, "loss") &&
         !hasSubstring(lowered, "entropy") && !hasSubstring(lowered, "parameter") &&
         partOf(thing.name) != Part::Trainer && partOf(thing.name) != Part::Optimiser &&
         !thing.made.argument("requires_grad") && !thing.made.argument("stop_gradient");
}

bool holdsUpdate(const RunLog& log, Place loop) {
  return std::ranges::any_of(log.updates | std::views::keys,
                             [&](Place update) { return update.isUnder(loop); });
}

Place stepLoopOf(const RunLog& log, const BackwardPass& pass) {
  std::vector<const Level*> loops;
  for (const Level& level : pass.levels | std::views::reverse) {
    const bool isStatement = level.place.is(NodeKind::For) || level.place.is(NodeKind::While);
    if (level.sort == Level::Sort::Loop && isStatement &&
        !level.place.tree().has(level.place.node, Flag::Async))
      loops.push_back(&level);
  }
  if (loops.empty()) return {};
  // An inner loop that only accumulates gradients is part of a step.
  if (!log.loops[loops.front()->loop].loaders.empty()) return loops.front()->place;
  const auto updating = std::ranges::find_if(
      loops, [&](const Level* level) { return holdsUpdate(log, level->place); });
  const bool isNext = updating != loops.end() && updating - loops.begin() == 1;
  return (isNext ? *updating : loops.front())->place;
}

}  // namespace

std::set<Place> modelSites(const RunLog& log) {
  const Heap& heap = log.heap;
  Things candidates;
  std::set<Place> modelClasses;
  for (ThingId id = 0; id < heap.size(); ++id) {
    if (!mayBeModel(heap[id])) continue;
    candidates.insert(id);
    for (const ThingId type : heap[id].classes) modelClasses.insert(heap[type].made);
  }
  std::set<Place> layerSites;
  for (const ThingId id : candidates) {
    for (const ThingId part : heap.partsOf(id)) {
      if (part != id) layerSites.insert(heap[part].made);
    }
  }
  std::set<Place> sites;
  for (const ThingId id : candidates) {
    const Place made = heap[id].made;
    const bool isInModel =
        std::ranges::any_of(modelClasses, [&](Place type) { return made.isUnder(type); });
    if (!isInModel && !layerSites.contains(made)) sites.insert(made);
  }
  return sites;
}

std::set<Place> stepLoops(const RunLog& log) {
  std::set<Place> loops;
  for (const BackwardPass& pass : log.backwards | std::views::values) {
    const bool ownsLoop = isOneOf(pass.call.methodName(), {"fit", "train"});
    if (pass.isByFramework && ownsLoop) return {};
    if (const Place loop = stepLoopOf(log, pass)) loops.insert(loop);
  }
  // A GAN may train one half in a loop inside the step.
  const std::set<Place> all = loops;
  std::erase_if(loops, [&](Place loop) {
    return std::ranges::any_of(all,
                               [&](Place outer) { return outer != loop && loop.isUnder(outer); });
  });
  return loops;
}

bool drawsWhenImported(const ProgramFile& file) {
  return std::ranges::any_of(Place{&file, 0}.subtree(), [](Place node) {
    if (!node.is(NodeKind::Call) || node.function().node != 0) return false;
    return partOf(node.model().calleeName(node.node)) == Part::Random;
  });
}

}  // namespace att::distributed
