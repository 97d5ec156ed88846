#include "rewriter/openi/moves.h"

namespace att::openi {
namespace {

class Mover {
 public:
  Mover(Layout& layout, const std::vector<fs::path>& files)
      : layout_(layout), log_(layout.log), files_(files) {
    for (const Reach& reach : layout.reaches) {
      const std::pair user(reach.purpose, &layout.originOf(reach));
      purposes_[reach.use->argument].insert(user);
      for (const PathId id : chainOf(reach)) purposes_[log_.values[id].place].insert(user);
    }
    for (const PathValue& value : log_.values) {
      if (value.isAlsoText || value.sort == PathValue::Sort::Anchor) pinned_.insert(value.place);
    }
  }

  Moves run() && {
    for (const Reach& reach : layout_.reaches) {
      if (reach.purpose < Purpose::Left) move(reach);
    }
    for (const Reach& reach : layout_.reaches) {
      noteUnclear(reach);
      if (!layout_.opensStagedArchive(reach)) continue;
      step(reach.use->argument,
           say("`{}` is there only on a cluster that supplies archives. The job unpacks it beside "
               "itself on all of them, so read that folder.",
               "只有以压缩包提供数据集的集群上才有 "
               "`{}`。任务在所有集群上都会把它解压到同名目录，请改为读取该目录。",
               shownPath(reach.path)));
    }
    for (const PathUse& use : log_.uses) noteUnfollowed(use);
    return std::move(moves_);
  }

 private:
  /// From the origin to the value that is used.
  [[nodiscard]] std::vector<PathId> chainOf(const Reach& reach) const {
    std::vector<PathId> chain;
    for (PathId id = reach.value; id != kNoPath; id = log_.values[id].parent)
      chain.insert(chain.begin(), id);
    return chain;
  }

  [[nodiscard]] bool mayChange(Place place) const {
    return std::ranges::binary_search(files_, place.file->path);
  }

  /// Only `output` moves a path that it knows nothing of, so it must be sure of all that pass.
  bool agrees(Place place, Purpose purpose) {
    const auto& users = purposes_[place];
    return std::ranges::all_of(users, [&](const auto& user) {
      const auto& [other, origin] = user;
      if (other == purpose) return true;
      if (purpose != Purpose::Output) return other >= Purpose::Left;
      return other == Purpose::None && users.contains({purpose, origin});
    });
  }

  [[nodiscard]] bool isParsedOption(const PathValue& value) const {
    return !value.option.empty() && value.place.methodName() == "add_argument";
  }

  bool suits(PathId id, Purpose purpose) {
    const PathValue& value = log_.values[id];
    const std::string path = layout_.pathOf(id);
    const bool isEditable =
        isParsedOption(value)
            ? std::ranges::all_of(log_.parses, [&](Place call) { return mayChange(call); })
            : mayChange(value.place) && !value.place.is(NodeKind::AugAssign);
    if (!isEditable || value.text.empty() || pinned_.contains(value.place) ||
        !agrees(value.place, purpose))
      return false;
    if (purpose == Purpose::Scratch) return liesIn(path, "/cache");
    if (purpose == Purpose::Output)
      return !isOneOf(path, {"/", "/cache"}) &&
             (value.parent == kNoPath || !log_.open.contains(value.place));
    return layout_.inputHolding(path, purpose) != nullptr;
  }

  void move(const Reach& reach) {
    const Purpose done = log_.values[reach.value].movedAs;
    if (done == reach.purpose ||
        (done != Purpose::None && !reads(reach.use->access) && !writes(reach.use->access)))
      return;
    for (const PathId id : done == Purpose::None ? chainOf(reach) : std::vector<PathId>()) {
      const PathValue& value = log_.values[id];
      if (!suits(id, reach.purpose)) continue;
      if (isParsedOption(value)) {
        moves_.options[value.option] = reach.purpose;
      } else {
        moves_.expressions[value.place] = reach.purpose;
      }
      moved_.insert(id);
      return;
    }
    const Place argument = reach.use->argument;
    if (!mayChange(argument)) {
      step(argument, say("`{}` must be moved here too; rewrite the project's folder.",
                         "此处的 `{}` 也需要改写；请改写整个项目目录。", shownPath(reach.path)));
    } else if (done == Purpose::None && agrees(argument, reach.purpose) &&
               (reach.purpose != Purpose::Output || writes(reach.use->access) ||
                !log_.open.contains(argument))) {
      moves_.expressions[argument] = reach.purpose;
    } else if (std::string folder = layout_.linkableFolderOf(reach); !folder.empty()) {
      layout_.linked.insert(std::move(folder));
    } else {
      step(argument,
           say("This call is given paths of several kinds. Pass `{}` through `openi_job.{}` where "
               "it is meant.",
               "这个调用会收到不同用途的路径。请在相应位置用 `openi_job.{1}` 包装 `{0}`。",
               shownPath(reach.path), nameOf(kMoverNames, reach.purpose)));
    }
  }

  void noteUnclear(const Reach& reach) {
    const PathValue& value = log_.values[reach.value];
    const bool isMoved =
        value.movedAs != Purpose::None ||
        std::ranges::any_of(chainOf(reach), [&](PathId id) { return moved_.contains(id); });
    if (reach.purpose != Purpose::None || isMoved || !hasKnownStart(reach.path)) return;
    const std::string path = shownPath(reach.path);
    if (reach.use->access == Access::Hub) {
      step(reach.use->argument,
           say("`{0}` would be downloaded, and a job may have no network. Upload it as a model and "
               "add `--pretrain NAME={0}`.",
               "`{0}` 需要联网下载，而任务可能无法访问外网。请把它上传为模型，并加上 `--pretrain "
               "名称={0}`。",
               path));
    } else if (reach.use->access == Access::Unknown && layout_.isSmallProjectFile(reach.path)) {
      layout_.shipped.insert(reach.path);
    } else if (reach.use->access == Access::Unknown && looksLikePath(value.text) &&
               !isIn("config-files", reach.path)) {
      step(reach.use->argument,
           say("It is unclear what `{1}` does with `{0}`. Add `--dataset NAME={0}` or `--pretrain "
               "NAME={0}` for an input, or pass a result through `openi_job.output`.",
               "无法判断 `{1}` 如何使用 `{0}`。若它是输入，请加上 `--dataset 名称={0}` 或 "
               "`--pretrain "
               "名称={0}`；若是结果，请用 `openi_job.output` 包装。",
               path, lastComponent(reach.use->call.child(Role::Callee).text())));
    }
  }

  void noteUnfollowed(const PathUse& use) {
    const auto isFollowed = [&](const Reach& reach) {
      const bool isSettled = reach.purpose != Purpose::None ||
                             (use.access == Access::Hub && hasKnownStart(reach.path));
      return reach.use->argument == use.argument &&
             (isSettled || log_.values[reach.value].movedAs != Purpose::None);
    };
    const bool hasData =
        log_.usesStore || std::ranges::count(layout_.inputs, Purpose::Dataset, &Input::purpose) > 0;
    const bool loadsWeights = (use.access == Access::Load || use.access == Access::Hub) &&
                              use.contents != Purpose::Dataset;
    // Once a dataset is known, other reads are taken for the files that it lists.
    const bool matters = writes(use.access) || loadsWeights || use.access == Access::Dataset ||
                         (reads(use.access) && !hasData);
    if (!matters || std::ranges::any_of(layout_.reaches, isFollowed)) return;
    step(use.argument,
         writes(use.access)
             ? say("This path could not be followed. New files in the code folder are uploaded; if "
                   "it lies elsewhere, pass it through `openi_job.output`.",
                   "无法追踪这个路径。代码目录中新生成的文件会被上传；如果它位于别处，请用 "
                   "`openi_job.output` 包装。")
             : say("This path could not be followed. If it is an input, pass it through "
                   "`openi_job.{}`, and make it start with the name that is selected in the task "
                   "form.",
                   "无法追踪这个路径。如果它是输入，请用 `openi_job.{}` "
                   "包装，并让它以任务表单中所选的名称开头。",
                   loadsWeights ? "weights" : "dataset"));
  }

  void step(Place place, const Message& message) {
    layout_.manualSteps.try_emplace(place, message);
  }

  Layout& layout_;
  const JobLog& log_;
  const std::vector<fs::path>& files_;
  /// Of all that is made from a place, each with its origin.
  std::map<Place, std::set<std::pair<Purpose, const PathValue*>>> purposes_;
  std::set<Place> pinned_;
  PathIds moved_;
  Moves moves_;
};

}  // namespace

Moves chooseMoves(Layout& layout, const std::vector<fs::path>& files) {
  // To move only some of a folder's paths would split it in two, so such a folder is linked.
  const std::map<Place, Message> earlierSteps = layout.manualSteps;
  while (true) {
    const std::size_t links = layout.linked.size();
    Moves moves = Mover(layout, files).run();
    if (layout.linked.size() == links) return moves;
    layout.manualSteps = earlierSteps;
    for (Reach& reach : layout.reaches) {
      if (liesInAny(reach.path, layout.linked)) reach.purpose = Purpose::Left;
    }
  }
}

}  // namespace att::openi
