#include "rewriter/openi/layout.h"

#include "analyzer/source/discovery.h"

namespace att::openi {
namespace {

constexpr std::uintmax_t kLargestShippedFile = 1 << 20;

/// The entry's folder, unless the files that it reads are only found from the project's root.
fs::path workingFolderOf(const JobLog& log, const fs::path& entry, const fs::path& root) {
  int votesForRoot = 0;
  for (const PathUse& use : log.uses) {
    for (const PathId id : use.paths) {
      const std::string path = knownPart(log.pathOf(id));
      std::error_code error;
      if (!reads(use.access) || !hasKnownStart(path) || isAbsolute(path)) continue;
      votesForRoot += static_cast<int>(fs::exists(root / path, error)) -
                      static_cast<int>(fs::exists(entry.parent_path() / path, error));
    }
  }
  return votesForRoot > 0 ? root : entry.parent_path();
}

bool followsTraining(const JobLog& log, const PathUse& use) {
  return std::ranges::any_of(log.run.reads, [&](const distributed::FileAccess& read) {
    return read.call == use.call && read.followsTraining;
  });
}

bool mayBeSkipped(const PathUse& use) {
  return use.moment.isConditional() ||
         use.call.tree().enclosing(use.call.node, NodeKind::Try) != kNoNode;
}

/// False where the trace has lost the name of a file that is written.
bool namesResult(const Reach& written) {
  const Access how = written.use->access;
  return how == Access::CheckpointFolder || how == Access::WriteFolder ||
         !isOneOf(namePart(written.path), {"", ".", ".."});
}

/// The folder of the working folder that the path lies in, or "".
std::string topFolderOf(const std::string& path) {
  const std::size_t slash = path.find('/');
  const bool isKnown = slash != std::string::npos && slash < path.find(kHole);
  return isKnown && liesIn(path, ".") ? path.substr(0, slash) : "";
}

/// True in a folder that the script makes and fills, within the tree that its checkpoints go to.
bool liesAmongResults(const Layout& layout, const Reach& read) {
  const std::string top = topFolderOf(read.path);
  const auto some = [&](const auto& fits) { return std::ranges::any_of(layout.reaches, fits); };
  const auto savesInTree = [&](const Reach& other) {
    return savesWeights(other.use->access) && topFolderOf(other.path) == top;
  };
  const auto holdsIt = [&](const Reach& made) {
    const auto fillsIt = [&](const Reach& other) {
      return writes(other.use->access) && folderPart(other.path) == made.path;
    };
    return made.use->access == Access::Make && made.path != top && liesIn(made.path, top) &&
           mayLieIn(read.path, made.path) && some(fillsIt);
  };
  const bool isVague = read.use->access == Access::List || read.path != knownPart(read.path);
  return !top.empty() && isVague && some(savesInTree) && some(holdsIt);
}

/// The trace joins what several branches give, and so may look for a folder where a file is.
bool goesThroughFile(const Layout& layout, const Reach& reach) {
  const std::string known = knownPart(reach.path);
  return known != reach.path && !isAbsolute(known) && isFile(layout.home / known);
}

/// True if the script reads here what `written` gave.
bool readsBack(const Layout& layout, const Reach& read, const Reach& written) {
  const JobLog& log = layout.log;
  const PathUse& use = *read.use;
  const Access how = written.use->access;
  const bool isLater = written.use->moment.time < use.moment.time;
  if (!namesResult(written)) return false;
  // A name that is wholly unknown would match anything in its folder.
  const bool isVague =
      namePart(written.path) == std::string{kHole} || namePart(read.path) == std::string{kHole};
  if (isVague && read.path != written.path && use.access != Access::List &&
      (!savesWeights(how) || use.access != Access::Load))
    return false;
  // Paddle adds an extension to the name that it is given.
  if (mayBeSame(read.path, written.path) ||
      (savesWeights(how) && hasKnownStart(namePart(written.path)) && written.path != "." &&
       read.path.starts_with(written.path + "."))) {
    const bool isFolder = use.access == Access::Dataset || how == Access::WriteFolder;
    return !isFolder && (isLater || mayBeSkipped(use) || use.moment.isDeferred);
  }
  if (mayLieIn(read.path, written.path) && how == Access::CheckpointFolder)
    return followsTraining(log, use) || (mayBeSkipped(use) && written.path != ".") ||
           use.access == Access::List;
  if (read.path == "." || folderPart(written.path) != read.path) return false;
  if (savesWeights(how)) return use.access == Access::List || use.access == Access::Hub;
  // A folder that the script has filled, and from which it reads nothing else.
  const bool holdsInputs = std::ranges::any_of(layout.reaches, [&](const Reach& other) {
    return reads(other.use->access) && other.use->moment.time < written.use->moment.time &&
           liesIn(other.path, read.path);
  });
  return isLater && use.access == Access::List && !holdsInputs;
}

bool holdsOnlyConfigs(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  return entries != fs::directory_iterator() &&
         std::all_of(begin(entries), end(entries), [](const fs::directory_entry& entry) {
           return isIn("config-files", entry.path().filename().string());
         });
}

bool comesWithCode(const Layout& layout, const Reach& reach) {
  if (layout.lacksDefault(reach)) return false;
  if (reach.use->access == Access::List && layout.isInProject(reach.path))
    return holdsOnlyConfigs(layout.home / reach.path);
  if (isIn("config-files", reach.path)) return !isAbsolute(reach.path);
  return layout.isSmallProjectFile(reach.path) && reach.use->access == Access::Read &&
         !hasSubstring(toLower(folderPart(reach.path)), "data") &&
         (reach.path.ends_with(".json") || reach.path.ends_with(".txt"));
}

Purpose purposeOfRead(Layout& layout, const Reach& reach) {
  const PathUse& use = *reach.use;
  for (const Reach& other : layout.reaches) {
    if (!writes(other.use->access) || !readsBack(layout, reach, other)) continue;
    const bool resumes = use.access == Access::Load && use.moment.time < other.use->moment.time &&
                         use.contents != Purpose::Dataset && !use.moment.isDeferred &&
                         !followsTraining(layout.log, use);
    if (resumes) {
      layout.manualSteps[use.call] = say(
          "A job starts with an empty output folder, so `{0}` will not be there to resume from. To "
          "resume, upload it as a model and add `--pretrain NAME={0}`.",
          "任务开始时输出目录是空的，因此无法从 `{0}` 恢复训练。如需恢复，请把它上传为模型，并加上 "
          "`--pretrain 名称={0}`。",
          shownPath(reach.path));
    }
    return Purpose::Output;
  }
  if (use.access != Access::Dataset && liesAmongResults(layout, reach)) return Purpose::Output;
  if (use.access == Access::Hub) {
    const std::string& spelt = layout.log.values[reach.value].text;
    const bool isFolder = spelt.starts_with('.') || isAbsolute(spelt) ||
                          layout.lacksDefault(reach) || layout.isInProject(reach.path) ||
                          std::ranges::count(spelt, '/') > 1;
    return isFolder ? Purpose::Weights : Purpose::None;
  }
  if (use.contents == Purpose::Weights) return Purpose::Weights;
  if (use.contents == Purpose::Left || comesWithCode(layout, reach)) {
    if (!layout.lacksDefault(reach) && reach.path.find(kHole) == std::string::npos)
      layout.shipped.insert(reach.path);
    return Purpose::Left;
  }
  // The working folder as a whole is an input only if a dataset's class says so.
  if (isOneOf(namePart(knownPart(reach.path)), {"", ".", ".."}) && use.access != Access::Dataset)
    return Purpose::None;
  const auto loadsSame = [&](const Reach& other) {
    return other.path == reach.path && other.use->access == Access::Load &&
           other.use->contents != Purpose::Dataset;
  };
  const bool holdsWeights =
      isIn("weights-files", reach.path) || std::ranges::any_of(layout.reaches, loadsSame);
  return holdsWeights && use.contents != Purpose::Dataset ? Purpose::Weights : Purpose::Dataset;
}

Purpose purposeOf(Layout& layout, const Reach& reach) {
  const std::string& path = reach.path;
  const Access access = reach.use->access;
  if (path.starts_with(kSupplied) || hasSubstring(path, "://")) return Purpose::Left;
  if (!hasKnownStart(path)) return Purpose::None;
  if (liesInAny(path, layout.linked) || goesThroughFile(layout, reach)) return Purpose::Left;
  if (liesIn(path, "/cache/output")) return Purpose::Output;
  const bool isCached = liesIn(path, "/cache");
  const bool isMarker =
      isCached && (namePart(path) == "download_input.txt" || path.ends_with(".lock"));
  if (isMarker || liesInAny(path, layout.uploaded) ||
      (liesInAny(path, layout.staged) && !savesWeights(access)))
    return isCached ? Purpose::Scratch : Purpose::Left;
  if (liesInAny(path, Names{"/dev", "/proc", "/sys", "/etc", "/usr", "/cache/code"}) ||
      (liesIn(path, "/tmp") && !savesWeights(access) && access != Access::Dataset &&
       access != Access::Load))
    return Purpose::Left;
  if (writes(access)) return namesResult(reach) ? Purpose::Output : Purpose::None;
  if (layout.log.values[reach.value].sort == PathValue::Sort::Anchor && access != Access::Dataset)
    return Purpose::Left;
  return reads(access) ? purposeOfRead(layout, reach) : Purpose::None;
}

}  // namespace

bool Layout::isInProject(const std::string& path) const {
  std::error_code error;
  return !isAbsolute(path) && fs::exists(home / path, error);
}

bool Layout::isSmallProjectFile(const std::string& path) const {
  std::error_code error;
  return isInProject(path) && fs::file_size(home / path, error) < kLargestShippedFile;
}

std::string Layout::linkableFolderOf(const Reach& reach) const {
  if (!hasKnownStart(reach.path) || isAbsolute(reach.path) || lacksDefault(reach)) return {};
  if (const Input* input = inputHolding(reach.path, Purpose::Dataset)) {
    const bool mayComeWithCode =
        isInProject(input->local) &&
        liesIn(normalPath((home / input->local).generic_string()), project.generic_string());
    return input->isFile || mayComeWithCode ? "" : input->local;
  }
  const std::string top = topFolderOf(reach.path);
  const bool holdsInput =
      std::ranges::any_of(inputs, [&](const Input& input) { return liesIn(input.local, top); }) ||
      std::ranges::any_of(shipped, [&](const std::string& file) { return liesIn(file, top); });
  return reach.purpose == Purpose::Output && !holdsInput ? top : "";
}

const PathValue& Layout::originOf(const Reach& reach) const {
  PathId id = reach.value;
  while (log.values[id].parent != kNoPath) id = log.values[id].parent;
  return log.values[id];
}

bool Layout::lacksDefault(const Reach& reach) const {
  const ScriptOption* option = lookup(log.options, originOf(reach).option);
  return option != nullptr && option->fallback.empty();
}

const Input* Layout::inputHolding(const std::string& path, Purpose purpose) const {
  const auto found = std::ranges::find_if(inputs, [&](const Input& input) {
    return input.purpose == purpose && mayLieIn(path, input.local);
  });
  return found != inputs.end() ? &*found : nullptr;
}

std::string Layout::rootWithoutName(const Reach& reach) const {
  const Access access = reach.use->access;
  if (!reads(access) || isIn("archives", reach.path)) return {};
  for (const Transfer& transfer : log.transfers) {
    if (!transfer.function.ends_with("multidataset_to_env") && transfer.function != "prepare")
      continue;
    for (const PathId id : transfer.targets) {
      std::string root = pathOf(id);
      if (reach.path == root && access == Access::Dataset) return root;
      if (reach.path == root || !liesIn(reach.path, root)) continue;
      const std::string_view rest = std::string_view(reach.path).substr(root.size() + 1);
      const std::string first = toLower(rest.substr(0, rest.find('/')));
      const bool isPart = isOneOf(first, {"train", "val", "valid", "test"});
      if (isPart || (rest.size() == first.size() && hasExtension(first))) return root;
    }
  }
  return {};
}

bool Layout::opensStagedArchive(const Reach& reach) const {
  const bool isStaged = liesInAny(reach.path, staged) || supplierOf(reach.path) == "dataset_path";
  return isStaged && reads(reach.use->access) && isIn("archives", reach.path) &&
         !isIn("weights-files", reach.path);
}

std::string Layout::pathFrom(std::string_view text) const {
  std::string path = normalPath(text);
  if (!path.starts_with(kAnchored)) return path;
  return normalPath(fs::path(unanchored(path)).lexically_relative(home).generic_string());
}

Layout layoutOf(const JobLog& log, const fs::path& entry, const fs::path& root) {
  Layout layout{log, root, workingFolderOf(log, entry, root)};
  for (const Transfer& transfer : log.transfers) {
    const bool copiesFile = isOneOf(transfer.function, {"copy", "obs_copy_file"});
    for (const PathId id : transfer.isUpload ? transfer.sources : transfer.targets) {
      const std::string path = knownPart(layout.pathOf(id));
      if (!hasKnownStart(log.values[id].text) || path.starts_with(kSupplied) || isAddress(path))
        continue;
      if (!transfer.isUpload) layout.staged.insert(path);
      if (transfer.isUpload && !copiesFile && !isOneOf(path, {".", "/cache"}))
        layout.uploaded.insert(path);
    }
  }
  if (const Place earlier = log.start ? log.start.argument("linked") : Place()) {
    for (const Place item : earlier.children()) layout.linked.insert(literalAt(item));
  }
  for (const PathUse& use : log.uses) {
    for (const PathId id : use.paths) layout.reaches.push_back({&use, layout.pathOf(id), id});
  }
  for (Reach& reach : layout.reaches) reach.purpose = purposeOf(layout, reach);
  return layout;
}

}  // namespace att::openi
