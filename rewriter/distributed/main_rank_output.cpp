#include <algorithm>

#include "analyzer/fixes/syntax_edits.h"
#include "rewriter/distributed/conversion.h"

namespace att::distributed {
namespace {

Part partOfCall(Place call) {
  const Part byName = partOf(call.model().calleeName(call.node));
  const bool isOurs = call.model().valueOf(call.child(Role::Callee).node).inProject();
  if (isOurs || (byName != Part::None && byName != Part::Host)) return isOurs ? Part::None : byName;
  return partOf(fmt::format(".{}", call.methodName()));
}

void onlyOnMainRank(Conversion& conversion, Place call) {
  const Place statement = call.statement();
  if (call.parent().is(NodeKind::ExprStatement) && ownsItsLines(call.tree(), statement.node))
    return conversion.nest("output", call, "if $is_main_rank():");
  conversion.wrap("output", call, "(", " if $is_main_rank() else None)");
}

void orElse(Conversion& conversion, Place call, std::string_view other) {
  const bool standsAlone = call.parent().is(NodeKind::Assign) || call.parent().is(NodeKind::List) ||
                           call.parent().is(NodeKind::WithItem);
  conversion.wrap("output", call, standsAlone ? "" : "(",
                  fmt::format(" if $is_main_rank() else {}{}", other, standsAlone ? "" : ")"));
}

void redirect(Conversion& conversion, Place call, Place path) {
  if (path) return conversion.passTo("output", path, "main_rank_file");
  conversion.leaveToHand(call, say("Every rank writes this file. Open it only if the rank is 0.",
                                   "每个进程都会写这个文件。请只在 0 号进程中打开它。"));
}

void guardWriter(Conversion& conversion, Place call) {
  switch (partOfCall(call)) {
    case Part::Save:
      return onlyOnMainRank(conversion, call);
    case Part::Folder:
      return call.argument("exist_ok") ? void() : onlyOnMainRank(conversion, call);
    case Part::Open: {
      if (!opensForWriting(call)) return;
      const std::string& callee = call.model().calleeName(call.node);
      return redirect(
          conversion, call,
          callee.empty() || isWithin(callee, "pathlib") ? Place() : call.argument("file", 0));
    }
    case Part::LogFile:
      if (const Place path = call.argument("filename", 0)) redirect(conversion, call, path);
      return;
    case Part::Logger:
      return orElse(conversion, call, "$silent_logger()");
    case Part::Checkpointer:
      return orElse(conversion, call, "$mindspore.train.Callback()");
    default:
      if (isWithin(call.model().calleeName(call.node), "tqdm") &&
          isOneOf(lastComponent(call.model().calleeName(call.node)), {"tqdm", "trange"}) &&
          findArgument(call.tree(), call.node, "disable").present == Answer::No) {
        const std::vector<Place> arguments = call.children(Role::Argument);
        if (!arguments.empty() && !arguments.back().is(NodeKind::GeneratorExp) &&
            call.tree().outerRange(arguments.back().node) ==
                call.tree().range(arguments.back().node))
          conversion.wrap("output", arguments.back(), "", ", disable=not $is_main_rank()");
      }
  }
}

/// The innermost statement on the way to the access that all ranks are sure to reach together.
Place meetingPoint(const Conversion& conversion, const FileAccess& access) {
  const auto parting = std::ranges::find_if(access.levels, [&](const Level& level) {
    return conversion.differsByRank(level.test) || hasAny(level.test, {Trace::Of::Files});
  });
  Place statement = (parting != access.levels.end() ? parting->place : access.call).statement();
  while (statement.tree().role(statement.node) == Role::OrElse) statement = statement.parent();
  return statement;
}

}  // namespace

void keepOutputToMainRank(Conversion& conversion) {
  const RunLog& log = conversion.log();
  for (const Place node : conversion.liveNodes()) {
    // A dataset's own cache is written by whichever rank reads the sample.
    if (node.is(NodeKind::Call) && node.function().name() != "__getitem__")
      guardWriter(conversion, node);
  }

  // Downloads and caches are made once, while the other ranks wait.
  std::set<Place> setUps;
  for (const FileAccess& write : log.writes) {
    const Place point = meetingPoint(conversion, write);
    const bool isOnce = write.call.argument("download") ||
                        (!write.followsTraining && point != write.call.statement());
    if (isOnce && !log.trainsWithin.contains(point)) setUps.insert(point);
  }
  const auto isInSetUp = [&](const FileAccess& access, Place except) {
    return std::ranges::any_of(setUps, [&](Place setUp) {
      const auto isInside = [&](Place place) { return place.isUnder(setUp); };
      return setUp != except &&
             (isInside(access.call) || std::ranges::any_of(access.levels, isInside, &Level::place));
    });
  };
  for (const FileAccess& write : log.writes) {
    const Place point = meetingPoint(conversion, write);
    if (setUps.contains(point) && !isInSetUp(write, point))
      conversion.nest("wait", point, "with $main_rank_first():");
  }

  const auto isUnsettled = [&](const FileAccess& write) { return !isInSetUp(write, {}); };
  for (const FileAccess& read : log.reads) {
    const auto earlier = std::span(log.writes).first(read.writesBefore);
    if (std::ranges::any_of(earlier, isUnsettled) && !isInSetUp(read, {}))
      conversion.addBefore("wait", meetingPoint(conversion, read), "wait_for_ranks");
  }
}

}  // namespace att::distributed
