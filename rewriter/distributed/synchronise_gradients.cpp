#include <algorithm>

#include "rewriter/distributed/conversion.h"

// The framework's wrapper serves where every optimised parameter is reached by calling its model,
// once for each backward pass. Any other script averages its gradients in a step of its own.

namespace att::distributed {
namespace {

class Synchroniser {
 public:
  explicit Synchroniser(Conversion& conversion)
      : conversion_(conversion), log_(conversion.log()), heap_(conversion.heap()) {
    for (const auto& [call, update] : log_.updates) {
      for (const ThingId optimiser : update.optimisers)
        optimised_.merge(heap_.optimisedBy(optimiser));
    }
  }

  void run() {
    for (const Place function : log_.gradientFunctions) averageFunction(function);
    bool wrapperServes = true;
    for (const auto& [key, pass] : log_.backwards) {
      if (pass.isByFramework) {
        if (log_.gradientFunctions.empty()) conversion_.mention("trainer", pass.call);
        continue;
      }
      if (optimised_.empty()) {
        Conversion::refuse(pass.call,
                           say("no optimiser was found that takes a step after this backward pass",
                               "没有找到在这次反向传播之后更新参数的优化器"));
      }
      wrapperServes = collectPasses(pass) && wrapperServes;
    }
    if (optimised_.empty() || conversion_.uses("mindspore")) return;
    if (wrapperServes && coversEachOnce()) return wrapModels();
    for (const auto& [call, update] : log_.updates) average(update);
  }

 private:
  void averageFunction(Place call) {
    const Place weights = call.argument("weights", 2);
    const Place position = call.argument("grad_position", 1);
    const bool isPlain = weights && position && position.is(NodeKind::None) &&
                         !call.argument("return_ids", 4) && !hasSubstring(weights.text(), "\n");
    if (!isPlain) {
      Conversion::refuse(
          call,
          say("only gradients of weights can be averaged; call it with `None` and the weights",
              "只能对权重的梯度取平均；请以 `None` 和权重作为参数调用"));
    }
    conversion_.passTo("gradients", call, "averaged", fmt::format(", {}", weights.text()));
  }

  [[nodiscard]] bool holdsOptimised(ThingId network) const {
    return std::ranges::any_of(optimised_,
                               [&](ThingId root) { return heap_.isWithin(root, network); });
  }
  [[nodiscard]] bool isPartOfOptimised(ThingId part) const {
    return std::ranges::any_of(optimised_,
                               [&](ThingId root) { return heap_.isWithin(part, root); });
  }

  /// False if the wrapper would miss a gradient of this backward pass.
  bool collectPasses(const BackwardPass& pass) {
    if (pass.reusesForward ||
        std::ranges::any_of(idsOf(pass.loss, Trace::Of::Use),
                            [&](ThingId id) { return isPartOfOptimised(id); }))
      return false;
    Things called;
    for (const std::uint32_t number : idsOf(pass.loss, Trace::Of::Output)) {
      const ForwardPass& forward = log_.forwards[number];
      for (const ThingId network : forward.networks) {
        if (!holdsOptimised(network)) {
          if (isPartOfOptimised(network)) return false;
          continue;
        }
        const bool isRepeated =
            !called.insert(network).second || forward.inputs.contains({Trace::Of::Output, number});
        const bool leavesUnused = mayLeaveUnused(network);
        if ((isRepeated && leavesUnused) || forward.call.methodName() == "forward") return false;
        calls_[forward.call] |= leavesUnused;
        wrapped_.insert(network);
        alternatives_.insert(forward.networks);
      }
    }
    return true;
  }

  [[nodiscard]] bool coversEachOnce() const {
    return std::ranges::all_of(optimised_, [&](ThingId root) {
      Things holders = wrapped_;
      std::erase_if(holders, [&](ThingId network) { return !heap_.isWithin(root, network); });
      // As after `if compile: model = torch.compile(model)`, one variable holds one of them.
      const bool areAlternatives = std::ranges::all_of(alternatives_, [&](const Things& together) {
        const auto count =
            std::ranges::count_if(holders, [&](ThingId id) { return together.contains(id); });
        return count == 0 || std::cmp_equal(count, holders.size());
      });
      return !holders.empty() && areAlternatives;
    });
  }

  /// Whether the loss may not depend on some parameter, which the wrapper has to be told.
  [[nodiscard]] bool mayLeaveUnused(ThingId network) const {
    return std::ranges::any_of(heap_.partsOf(network), [&](ThingId id) {
      const Thing& part = heap_[id];
      if (part.sort != Thing::Sort::Instance)
        return !hasSubstring(part.name, ".nn.") && part.name != "torch.compile";
      return std::ranges::any_of(part.classes,
                                 [&](ThingId type) { return hasSideRoad(part, heap_[type]); });
    });
  }

  [[nodiscard]] bool hasSideRoad(const Thing& instance, const Thing& type) const {
    if (!hasSubstring(instance.name, ".nn.")) return true;
    const std::vector<Place> members = type.made.child(Role::Body).children();
    const auto forward = std::ranges::find(members, "forward", &Place::name);
    if (forward == members.end()) return true;
    StringSet read;
    for (const Place node : forward->subtree()) {
      const Place returned = node.is(NodeKind::Return) ? node.child(Role::Value) : Place();
      if (node.is(NodeKind::If) || node.is(NodeKind::IfExp) ||
          (returned && (returned.is(NodeKind::Tuple) || returned.is(NodeKind::Dict) ||
                        returned.is(NodeKind::List))))
        return true;
      if (node.is(NodeKind::Attribute)) read.emplace(node.name());
    }
    return std::ranges::any_of(instance.fields, [&](const auto& field) {
      return !read.contains(field.first) &&
             std::ranges::any_of(heap_.thingsIn(field.second),
                                 [&](ThingId id) { return heap_[id].isNetwork; });
    });
  }

  void wrapModels() {
    conversion_.findsUnused =
        std::ranges::any_of(calls_, [](const auto& call) { return call.second; });
    for (const auto& [call, leavesUnused] : calls_) {
      conversion_.passTo("model", call.child(Role::Callee), "replicated",
                         leavesUnused && conversion_.uses("torch") ? ", find_unused=True" : "");
    }
    for (const auto& [call, update] : log_.updates) {
      for (const ThingId id : update.optimisers) {
        if (isWithin(heap_[id].name, "paddle.optimizer"))
          conversion_.passTo("optimiser", heap_[id].made, "parallel_optimizer");
      }
    }
  }

  /// Straight after the backward pass if that is in sight, so that clipping sees the mean.
  void average(const Update& update) {
    std::set<Place> earlier;
    for (const auto& [key, pass] : log_.backwards) {
      if (pass.call.function() == update.call.function() && pass.call < update.call &&
          feeds(pass, update))
        earlier.insert(pass.call);
    }
    for (const Place backward : earlier)
      conversion_.addAfter("gradients", backward, "average_gradients", update.optimiser.text());
    if (earlier.empty())
      conversion_.addBefore("gradients", update.call, "average_gradients", update.optimiser.text());
    if (earlier.empty() && hasSubstring(update.call.function().text(), "clip")) {
      conversion_.leaveToHand(
          update.call, say("Gradients are clipped before they are averaged. Move "
                           "`average_gradients` ahead of the clipping.",
                           "梯度先被裁剪，之后才取平均。请把 `average_gradients` 移到裁剪之前。"));
    }
  }

  /// The branches around a place that are not around `other`.
  static std::set<Place> branchesApart(Place place, Place other) {
    std::set<Place> branches;
    for (; place; place = place.parent()) {
      const Place test =
          place.parent().is(NodeKind::If) ? place.parent().child(Role::Test) : Place();
      // Steps that accumulate gradients count with `%`.
      if (test && !hasSubstring(test.text(), "%") && !hasSubstring(test.text(), "__name__"))
        branches.insert(place);
    }
    for (; other; other = other.parent()) branches.erase(other);
    return branches;
  }

  /// Whether both the optimiser and its step may be left out of a run that has this backward pass.
  [[nodiscard]] bool isOptional(const Update& update, Place backward) const {
    std::map<Place, std::size_t> madeIn;
    for (const ThingId id : update.optimisers) {
      for (const Place branch : branchesApart(heap_[id].made, backward)) ++madeIn[branch];
    }
    return !branchesApart(update.call, backward).empty() &&
           std::ranges::any_of(madeIn, [&](const auto& branch) {
             return branch.second == update.optimisers.size();
           });
  }

  /// False if the optimiser has no name there yet, or takes another step in between.
  [[nodiscard]] bool feeds(const BackwardPass& pass, const Update& update) const {
    const bool isSameName = std::ranges::all_of(update.optimiser.subtree(), [&](Place node) {
      const Scopes& scopes = node.model().scopes();
      return !node.is(NodeKind::Name) || scopes.reaching(node.text(), node.node).bindings ==
                                             scopes.reaching(node.text(), pass.call.node).bindings;
    });
    return isSameName && !isOptional(update, pass.call) &&
           std::ranges::none_of(log_.updates, [&](const auto& other) {
             return pass.call < other.first && other.first < update.call &&
                    other.second.optimisers == update.optimisers &&
                    other.first.statement().parent() == update.call.statement().parent();
           });
  }

  Conversion& conversion_;
  const RunLog& log_;
  const Heap& heap_;
  Things optimised_;
  Things wrapped_;
  std::set<Things> alternatives_;
  std::map<Place, bool> calls_;  // With whether parameters may be left unused.
};

}  // namespace

void synchroniseGradients(Conversion& conversion) { Synchroniser(conversion).run(); }

}  // namespace att::distributed
