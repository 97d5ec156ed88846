#include "rewriter/mindspore/gradient_plan.h"

#include <algorithm>
#include <ranges>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/distributed/recipes.h"
#include "rewriter/mindspore/variable_uses.h"

namespace att::mindspore {
namespace {

bool isLoop(Place place) { return place.is(NodeKind::For) || place.is(NodeKind::While); }

bool cannotMoveIntoFunction(Place statement) {
  return std::ranges::any_of(statement.subtree(), [&](Place node) {
    if (node.is(NodeKind::Break) || node.is(NodeKind::Continue)) {
      while (node != statement && !isLoop(node)) node = node.parent();
      return !isLoop(node);
    }
    const bool leaves = node.is(NodeKind::Return) || node.is(NodeKind::Yield) ||
                        node.is(NodeKind::YieldFrom) || node.is(NodeKind::Await) ||
                        node.is(NodeKind::Global) || node.is(NodeKind::Nonlocal) ||
                        node.is(NodeKind::Delete) ||
                        (node.is(NodeKind::Name) && isOneOf(node.text(), {"super", "locals"}));
    return leaves && node.function() == statement.function();
  });
}

class GradientPlanner {
 public:
  GradientPlanner(Place site, const Sorts& sorts, const TrainingFacts& facts)
      : sorts_(sorts), facts_(facts), site_(site), feeds_(lookup(facts.feeds, site)) {
    plan_.sites = {site};
    for (const Place node : site.function().subtree()) {
      if (node.is(NodeKind::Call) && node.function() == site.function()) calls_.push_back(node);
    }
  }

  GradientPlan run() && {
    const std::vector<Place> arguments = site_.children(Role::Argument);
    if (std::ranges::any_of(arguments, [](Place one) { return one.name() != "retain_graph"; }))
      return refuse(say("only `backward()` without arguments is converted",
                        "只能转换不带参数的 `backward()`"));
    if (!site_.parent().is(NodeKind::ExprStatement) ||
        !ownsItsLines(site_.tree(), site_.parent().node) ||
        site_.model().scopes()[site_.model().scopes().scopeOf(site_.node)].kind == ScopeKind::Class)
      return refuse(say("`backward()` must be a statement on a line of its own",
                        "`backward()` 必须是单独占一行的语句"));
    chooseOptimisers();
    findEarlierStatements();
    if (Message cause = slice(); !cause.empty()) return refuse(cause);
    if (Message cause = verify(); !cause.empty()) return refuse(cause);
    chooseNetworks();
    if (plan_.optimisers.empty() && plan_.networks.empty())
      return refuse(say("no optimiser or network was found whose parameters it is for",
                        "没有找到它所针对的优化器或网络"));
    simplify();
    return std::move(plan_);
  }

 private:
  enum class Gradient : std::uint8_t { None, Maybe, Sure };

  GradientPlan refuse(const Message& cause) { return {.sites = {site_}, .refusal = cause}; }
  [[nodiscard]] Place stepped(Place call) const { return optimiserSteppedAt(call, sorts_, facts_); }

  /// The calls that run after the site, round each loop from the innermost.
  [[nodiscard]] std::vector<Place> callsInTurn() const {
    std::vector<Place> ordered;
    for (Place outer = site_.parent();; outer = outer.parent()) {
      const bool isLast = outer == site_.function();
      if (!isLoop(outer) && !isLast) continue;
      for (const bool later : {true, false}) {
        for (const Place call : calls_) {
          if (call.isUnder(outer) && (site_ < call) == later && !contains(ordered, call))
            ordered.push_back(call);
        }
      }
      if (isLast) return ordered;
    }
  }

  [[nodiscard]] bool clears(Place call, Place step) const {
    if (call.methodName() != "zero_grad") return false;
    const std::set<Place>* covered = lookup(facts_.covers, call);
    return receiverOf(call).text() == stepped(step).text() ||
           (covered != nullptr && covered->contains(step));
  }

  /// Those that take a step before their gradients are cleared.
  void chooseOptimisers() {
    const std::vector<Place> ordered = callsInTurn();
    for (auto step = ordered.begin(); step != ordered.end(); ++step) {
      const Place optimiser = stepped(*step);
      if (!optimiser || std::any_of(ordered.begin(), step, [&](Place call) {
            return clears(call, *step) && step->isUnder(call.statement().parent());
          }))
        continue;
      steps_.insert(*step);
      if (std::ranges::find(plan_.optimisers, optimiser.text(), &Place::text) ==
          plan_.optimisers.end())
        plan_.optimisers.push_back(optimiser);
    }
    // The optimiser may not exist where the script updates by hand, or picks it in a later loop.
    const bool readsGradients = std::ranges::any_of(site_.function().subtree(), [](Place node) {
      return node.is(NodeKind::Attribute) && node.name() == "grad";
    });
    std::erase_if(plan_.optimisers, [&](Place optimiser) {
      Place root = optimiser;
      while (!root.is(NodeKind::Name) && root.child(Role::Value)) root = root.child(Role::Value);
      const std::vector<Place> bindings =
          root.is(NodeKind::Name) ? bindingsOf(root) : std::vector<Place>();
      const bool isLater = std::ranges::any_of(bindings, [&](Place binding) {
        return binding.function() == site_.function() && site_ < binding;
      });
      const bool isUnsafe =
          isLater || (readsGradients && !site_.isUnder(optimiser.statement().parent()));
      needsNetworks_ |= isUnsafe;
      return isUnsafe;
    });
    needsNetworks_ |= plan_.optimisers.empty();
  }

  /// Those that have run in this round of the innermost loop, in order.
  void findEarlierStatements() {
    for (Place inner = site_.statement(); inner != site_.function() && !isLoop(inner);
         inner = inner.parent()) {
      if (!inner.parent().is(NodeKind::Block)) continue;
      for (const Place statement : inner.parent().children()) {
        if (statement < inner) earlier_.push_back(statement);
      }
    }
    std::sort(earlier_.begin(), earlier_.end());
  }

  [[nodiscard]] bool takesStepIn(Place statement) const {
    return std::ranges::any_of(statement.subtree(), [&](Place node) {
      return node.methodName() == "backward" || stepped(node);
    });
  }
  [[nodiscard]] bool isBarrier(Place statement) const {
    return cannotMoveIntoFunction(statement) || takesStepIn(statement) ||
           buildsSomething(statement);
  }
  /// The parameters must exist before their gradient function is called.
  [[nodiscard]] bool buildsSomething(Place statement) const {
    return statement.is(NodeKind::Assign) && statement.child(Role::Value).is(NodeKind::Call) &&
           (sorts_.of(statement.child(Role::Value)) == Sort::Module ||
            sorts_.of(statement.child(Role::Value)) == Sort::Optimizer ||
            apiCalledAt(statement.child(Role::Value)) == "torch.nn.Parameter");
  }

  /// False only if a trace shows that none of the chosen parameters is used in the statement.
  [[nodiscard]] bool mayTrainIn(Place statement) const {
    if (feeds_ == nullptr || needsNetworks_ ||
        !std::ranges::all_of(steps_, [&](Place step) { return facts_.steps.contains(step); }))
      return true;
    bool isSeen = false;
    for (const FeedingPass& pass : *feeds_) {
      if (std::ranges::none_of(pass.calls, [&](Place call) { return call.isUnder(statement); }))
        continue;
      if (trains(pass)) return true;
      isSeen = true;
    }
    return !isSeen;
  }

  [[nodiscard]] bool trains(const FeedingPass& pass) const {
    return std::ranges::any_of(steps_, [&](Place step) { return pass.trainedAt.contains(step); });
  }

  [[nodiscard]] bool runsNetwork(Place node) const {
    if (!node.is(NodeKind::Call)) return false;
    const auto isFeeding = [&](const FeedingPass& pass) { return pass.calls.contains(node); };
    if (feeds_ != nullptr && std::ranges::any_of(*feeds_, isFeeding)) return true;
    const auto isModule = [&](Place part) {
      return sorts_.of(part.is(NodeKind::Keyword) ? part.child(Role::Value) : part) == Sort::Module;
    };
    return std::ranges::any_of(node.children(), isModule) ||
           (!node.methodName().empty() && isModule(receiverOf(node)) &&
            !isOneOf(node.methodName(), {"zero_grad", "train", "eval", "to"}));
  }

  /// True for a tensor that was made to be trained, as far as one look at its binding shows.
  [[nodiscard]] static bool isParameter(Place node) {
    if (node.is(NodeKind::Attribute)) return isOneOf(node.name(), {"weight", "bias"});
    return node.is(NodeKind::Name) && !isStored(node) &&
           std::ranges::any_of(bindingsOf(node), [](Place binding) {
             return apiCalledAt(valueGivenTo(binding)) == "torch.nn.Parameter";
           });
  }

  [[nodiscard]] std::vector<Gradient> gradientsOfEarlier() const {
    std::vector<Gradient> all;
    Paths sure;
    Paths without;
    if (const Place loop = site_.at(site_.tree().enclosing(site_.node, NodeKind::For)))
      without = writesOf(loop.child(Role::Target));
    for (const Place statement : earlier_) {
      if (buildsSomething(statement)) {
        all.push_back(Gradient::None);
        continue;
      }
      const Paths reads = liveReads(statement);
      bool isSure = meets(reads, sure);
      bool isPossible = false;
      forEachLiveNode(statement, [&](Place node) {
        isSure |= (runsNetwork(node) && mayTrainIn(statement)) || isParameter(node);
        const Sort sort =
            isPath(node) && reads.contains(node.text()) ? sorts_.of(node) : Sort::Number;
        isPossible |= sort <= Sort::Modules && !meets({node.text()}, without) &&
                      apiAt(node).empty() && !hasSubstring(node.text(), "device");
        isPossible |= node.is(NodeKind::Call) &&
                      node.model().valueOf(node.child(Role::Callee).node).kind == Kind::Function;
      });
      all.push_back(isSure ? Gradient::Sure : isPossible ? Gradient::Maybe : Gradient::None);
      for (const std::string_view path : overwrittenBy(statement)) sure.erase(path);
      for (const std::string_view path : writesOf(statement)) {
        if (isSure) sure.insert(path);
        if (isSure || isPossible) without.erase(path);
      }
      if (!isSure && !isPossible) without.merge(overwrittenBy(statement));
    }
    return all;
  }

  Message slice() {
    const std::vector<Gradient> gradients = gradientsOfEarlier();
    const Place loss = receiverOf(site_);
    const Place scaled = loss.methodName() == "scale" ? loss.argument("outputs", 0) : loss;
    // Anything more than a name must be computed where it stands.
    const bool staysAtSite = !scaled || !isPath(scaled);
    Place block = staysAtSite ? site_.statement().parent() : Place();
    std::size_t first = earlier_.size();
    std::size_t end = staysAtSite ? earlier_.size() : 0;
    bool isCutOff = false;
    needed_ = liveReads(loss);
    for (std::size_t index = earlier_.size(); index-- > 0;) {
      const Place statement = earlier_[index];
      isCutOff |= takesStepIn(statement) ||
                  (block && (statement.parent() != block || isBarrier(statement)));
      if (!meets(writesOf(statement), needed_)) continue;
      const bool isUsed =
          isCutOff ? gradients[index] == Gradient::Sure : gradients[index] != Gradient::None;
      if (isUsed && !block && isBarrier(statement)) isCutOff = true;
      for (const std::string_view path : overwrittenBy(statement)) needed_.erase(path);
      if (!isUsed) continue;
      needed_.merge(liveReads(statement));
      if (isCutOff) {
        plan_.repeated.insert(plan_.repeated.begin(), statement);
        continue;
      }
      block = statement.parent();
      first = index;
      end = std::max(end, index + 1);
    }
    for (std::size_t index = first; index < end; ++index) plan_.body.push_back(earlier_[index]);
    plan_.callsAtSite =
        plan_.body.empty() ||
        (block == site_.statement().parent() &&
         std::all_of(earlier_.begin() + static_cast<std::ptrdiff_t>(end), earlier_.end(),
                     [](Place statement) {
                       return statement.is(NodeKind::ExprStatement) &&
                              statement.child(Role::Value).methodName() == "zero_grad";
                     }));
    if (plan_.body.empty() && plan_.repeated.empty() && !staysAtSite)
      return say("the loss is not computed in this round of this function",
                 "损失不是在该函数的这一轮循环中计算的");
    const auto sharesLine = [](Place statement) {
      return !ownsItsLines(statement.tree(), statement.node);
    };
    if (std::ranges::any_of(plan_.body, sharesLine) ||
        std::ranges::any_of(plan_.repeated, sharesLine))
      return say("each statement that computes the loss must have its own line",
                 "计算损失的每条语句都必须单独占一行");
    return checkRepeats(first);
  }

  /// A statement that runs again must give what it gave before.
  [[nodiscard]] Message checkRepeats(std::size_t first) const {
    Paths renewed;
    for (const Place statement : plan_.repeated) {
      Paths reads = allReads(statement);
      for (const std::string_view path : renewed) reads.erase(path);
      bool isStable = !isBarrier(statement) && overwrittenBy(statement) == writesOf(statement) &&
                      std::ranges::none_of(statement.subtree(), [](Place node) {
                        return node.is(NodeKind::Call) &&
                               distributed::partOf(node.model().calleeName(node.node)) ==
                                   distributed::Part::Random;
                      });
      for (std::size_t index = 0; index < first; ++index) {
        const Place other = earlier_[index];
        if (other < statement) continue;
        isStable &=
            !meets(writesOf(other), reads) &&
            (contains(plan_.repeated, other) || !meets(writesOf(other), writesOf(statement)));
      }
      if (!isStable) {
        return say(
            "the loss depends on line {}, which can neither move into the gradient function nor "
            "run twice",
            "损失依赖第 {} 行，而该行既不能移入梯度函数，也不能运行两次", statement.line());
      }
      renewed.merge(writesOf(statement));
    }
    return {};
  }

  [[nodiscard]] std::vector<Place> differentiated() const {
    std::vector<Place> all = plan_.repeated;
    all.insert(all.end(), plan_.body.begin(), plan_.body.end());
    all.push_back(receiverOf(site_));
    return all;
  }

  Message verify() {
    if (feeds_ == nullptr) return {};
    const std::vector<Place> inside = differentiated();
    const bool knowsAll = !needsNetworks_ && std::ranges::all_of(steps_, [&](Place step) {
      return facts_.steps.contains(step);
    });
    for (const FeedingPass& pass : *feeds_) {
      const bool isInside = std::ranges::any_of(pass.calls, [&](Place call) {
        return std::ranges::any_of(inside,
                                   [&](Place statement) { return call.isUnder(statement); });
      });
      if (isInside ||
          (knowsAll ? !trains(pass) : sorts_.of(pass.call.child(Role::Callee)) != Sort::Module))
        continue;
      return say(
          "the loss also depends on the forward pass at {}, which is outside its gradient function",
          "损失还依赖 {} 处的前向计算，而它不在梯度函数之内", pass.call.shown());
    }
    plan_.isVerified = !needsNetworks_;
    return {};
  }

  void chooseNetworks() {
    if (!needsNetworks_) return;
    for (const Place statement : differentiated()) {
      forEachLiveNode(statement, [&](Place node) {
        const bool isWhole =
            !node.parent().is(NodeKind::Attribute) ||
            (roleOf(node.parent()) == Role::Callee && sorts_.of(node.parent()) != Sort::Module);
        if (isPath(node) && isWhole && sorts_.of(node) == Sort::Module &&
            !meets({node.text()}, writesOf(statement)) &&
            std::ranges::find(plan_.networks, node.text(), &Place::text) == plan_.networks.end())
          plan_.networks.push_back(node);
      });
    }
  }

  /// One backward pass between a clearing and a step, all in one block, needs no `.grad`.
  void simplify() {
    const Place block = site_.statement().parent();
    const auto isBeside = [&](Place call) {
      return call.parent().is(NodeKind::ExprStatement) && call.statement().parent() == block;
    };
    if (steps_.size() != 1 || needsNetworks_ || sorts_.mentions("grad")) return;
    const Place step = *steps_.begin();
    if (!isBeside(step) || step < site_ || !step.children(Role::Argument).empty() ||
        (!plan_.body.empty() && plan_.body.front().parent() != block))
      return;
    std::vector<Place> clips;
    Place zeroing;
    for (const Place call : calls_) {
      if (!call.isUnder(block) || call.isUnder(site_) || call == step) continue;
      const bool isBetween = site_ < call && call < step;
      if (isBeside(call) && clears(call, step) && !isBetween && (!zeroing || call < site_))
        zeroing = call;
      if (!isBetween) continue;
      if (apiCalledAt(call).starts_with("torch.nn.utils.clip_grad")) {
        const std::set<Place>* same = lookup(facts_.equals, call.argument("parameters", 0));
        if (same == nullptr || !same->contains(step) ||
            !call.parent().is(NodeKind::ExprStatement) || call.children(Role::Argument).size() != 2)
          return;
        clips.push_back(call);
      } else if (isOneOf(call.methodName(), {"backward", "zero_grad"}) ||
                 call.model().valueOf(call.child(Role::Callee).node).kind == Kind::Function) {
        return;
      }
    }
    if (!zeroing) return;
    const bool gathers = std::ranges::any_of(calls_, [&](Place call) {
      const bool isSinceZeroing =
          zeroing < site_ ? zeroing < call && call < site_ : zeroing < call || call < site_;
      return call.methodName() == "backward" && call != site_ && isSinceZeroing;
    });
    const bool mayLeave = step < zeroing && std::ranges::any_of(
                                                block.children(),
                                                [&](Place statement) {
                                                  return site_ < statement && statement < zeroing &&
                                                         cannotMoveIntoFunction(statement);
                                                });
    if (gathers || mayLeave) return;
    plan_.step = step;
    plan_.zeroing = zeroing;
    plan_.clips = std::move(clips);
  }

  const Sorts& sorts_;
  const TrainingFacts& facts_;
  Place site_;
  const std::set<FeedingPass>* feeds_;
  std::vector<Place> calls_;  // Of the function.
  std::vector<Place> earlier_;
  std::set<Place> steps_;
  Paths needed_;
  GradientPlan plan_;
  bool needsNetworks_ = false;
};

/// As in `if scaler: scaler.scale(loss).backward()` and `else: loss.backward()`.
bool areAlternatives(Place one, Place other) {
  const Place first = one.statement().parent();
  const Place second = other.statement().parent();
  return first != second && first.parent() == second.parent() && first.parent().is(NodeKind::If) &&
         roleOf(first.parent()) != Role::OrElse;
}

}  // namespace

Place optimiserSteppedAt(Place call, const Sorts& sorts, const TrainingFacts& facts) {
  if (call.methodName() != "step") return {};
  const Place given = call.argument("optimizer", 0);
  const Sort sort = sorts.of(receiverOf(call));
  if (sort == Sort::Scaler) return given;
  if (sort == Sort::Optimizer) return receiverOf(call);
  if (sort != Sort::Unknown) return {};
  if (given) return sorts.of(given) == Sort::Optimizer ? given : Place();
  return facts.steps.contains(call) ? receiverOf(call) : Place();
}

std::vector<GradientPlan> planGradients(const ProgramFile& file, const Sorts& sorts,
                                        const TrainingFacts& facts) {
  std::vector<GradientPlan> plans;
  for (const Place site : Place{&file, 0}.subtree()) {
    if (site.methodName() != "backward" || !apiCalledAt(site).empty()) continue;
    const Place loss = receiverOf(site);
    if (sorts.of(loss) > Sort::Tensor ||
        (sorts.of(loss) == Sort::Unknown && sorts.isPlainMethod("backward") &&
         !site.children(Role::Argument).empty()))
      continue;
    GradientPlan plan = GradientPlanner(site, sorts, facts).run();
    const auto clash = std::ranges::find_if(plans, [&](const GradientPlan& other) {
      return std::ranges::any_of(plan.body,
                                 [&](Place statement) { return contains(other.body, statement); });
    });
    if (clash == plans.end()) {
      plans.push_back(std::move(plan));
    } else if (clash->body == plan.body && clash->sites.size() == 1 &&
               areAlternatives(clash->sites.front(), site)) {
      clash->sites.push_back(site);
      clash->isVerified |= plan.isVerified;
    } else {
      plans.push_back({.sites = {site},
                       .refusal = say("another `backward()` needs the same statements",
                                      "另一处 `backward()` 也需要这些语句")});
    }
  }
  return plans;
}

}  // namespace att::mindspore
