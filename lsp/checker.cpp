#include "lsp/checker.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analyzer/source/file_type.h"

namespace att {
namespace {

// A whole check of fewer files takes little longer than a glance.
constexpr std::size_t kFewestFilesForGlance = 48;

/// Unwinds a check that an edit has made useless.
struct Overtaken {};

/// Runs `work`, and returns why it failed.
std::optional<Message> failureOf(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure.message();
  } catch (const std::exception& error) {
    return say("unexpected error: {}", "意外错误：{}", error.what());
  }
}

/// As in a walk, large JSON and YAML files are data. JSON with comments configures the editor.
bool isWorthChecking(const OpenFiles& open, const fs::path& path) {
  constexpr std::size_t kLargestConfig = 1 << 20;
  const std::optional<FileType> type = typeOf(path);
  if (!type || isFolder(path) || !open.isInStep(path)) return false;
  const auto isConfig = [](const TextPlace& place) {
    return place.text->languageId != "jsonc" && place.text->buffer.text().size() <= kLargestConfig;
  };
  return holdsPython(*type) || (!contains(kConfigNames, path.filename().string()) &&
                                std::ranges::all_of(open.textsOf(path), isConfig));
}

auto identityOf(const Settings& settings) {
  return std::tie(settings.config.file, settings.torch, settings.paddle, settings.mindspore);
}

}  // namespace

std::span<const Finding> ProjectCheck::findingsOf(const fs::path& path) const {
  return std::ranges::equal_range(analysis.findings, path, {}, &Finding::path);
}

const FileError* ProjectCheck::errorOf(const fs::path& path) const {
  const auto error = std::ranges::find(analysis.errors, path, &FileError::path);
  return error != analysis.errors.end() ? &*error : nullptr;
}

void Checker::noteEdit(const fs::path& path) {
  std::erase_if(checks_, [&](const auto& entry) { return entry.second->inputs.contains(path); });
}

void Checker::noteDiskChange(const fs::path& path) {
  // The only folders of the set-up are those of packs.
  if (setUp_.contains(path) || setUp_.contains(path.parent_path()) ||
      path.filename() == ".gitignore")
    return forgetAll();
  checks_.clear();
  lists_.noteChange(path);
}

void Checker::forgetAll() {
  checks_.clear();
  lists_.clear();
  rules_.clear();
  setUp_.clear();
  corrections_.clear();
}

bool Checker::update(const OpenFiles& open, const std::function<bool()>& isOvertaken) {
  const auto earlier = std::exchange(checks_, {});
  const Disk disk = open.disk();
  const std::vector<Batch> batches = sortIntoBatches(open);
  std::erase_if(corrections_, [&](const auto& entry) {
    return std::ranges::find(batches, entry.first, &Batch::files) == batches.end();
  });
  bool isComplete = true;
  for (const Batch& batch : batches) {
    const auto* kept = lookup(earlier, batch.files.front());
    std::shared_ptr<const ProjectCheck> check = kept != nullptr ? *kept : nullptr;
    if (!check || check->failure || check->isGlance || check->request.paths != batch.files) {
      try {
        check = makeCheck(batch, false, disk, isOvertaken);
      } catch (const Overtaken&) {
        isComplete = false;
        continue;
      }
      corrections_.erase(batch.files);
      if (check->analysis.filesRead.size() >= kFewestFilesForGlance) {
        corrections_.try_emplace(batch.files, open, batch.files,
                                 makeCheck(batch, true, disk, {})->analysis.findings,
                                 check->analysis.findings);
      }
    }
    for (const fs::path& path : batch.files) checks_[path] = check;
  }
  return isComplete;
}

bool Checker::glance(const OpenFiles& open) {
  if (corrections_.empty()) return false;
  for (const Batch& batch : sortIntoBatches(open)) {
    if (checks_.contains(batch.files.front())) continue;
    const Corrections* corrections = lookup(corrections_, batch.files);
    if (corrections == nullptr) return false;
    const std::shared_ptr<ProjectCheck> check = makeCheck(batch, true, open.disk(), {});
    corrections->applyTo(check->analysis.findings, open);
    for (const fs::path& path : batch.files) checks_[path] = check;
  }
  return true;
}

std::shared_ptr<ProjectCheck> Checker::makeCheck(const Batch& batch, bool isGlance,
                                                 const Disk& disk,
                                                 const std::function<bool()>& isOvertaken) {
  auto check = std::make_shared<ProjectCheck>(ProjectCheck{.isGlance = isGlance});
  check->failure = failureOf([&] {
    prepare(batch, *check);
    run(*check, disk, isOvertaken);
  });
  return check;
}

std::vector<Checker::Batch> Checker::sortIntoBatches(const OpenFiles& open) {
  std::vector<Batch> batches;
  for (const auto& entry : open.files()) {
    const fs::path& path = entry.first;
    const fs::path root = projectRootOf(path, client_);
    if (!isWorthChecking(open, path) || liesInToolFolder(path, root)) continue;
    Settings settings;
    const std::optional<Message> failure = failureOf([&] { settings = settingsFor(path, root); });
    followSetUp(path, root, settings.config);
    if (failure) checks_[path] = std::make_shared<ProjectCheck>(ProjectCheck{.failure = failure});
    if (failure || isExcluded(path, root, settings)) continue;
    auto batch = std::ranges::find_if(batches, [&](const Batch& other) {
      return other.root == root && identityOf(other.settings) == identityOf(settings);
    });
    if (batch == batches.end()) batch = batches.insert(batch, {root, std::move(settings)});
    batch->files.push_back(path);
  }
  return batches;
}

Settings Checker::settingsFor(const fs::path& path, const fs::path& root) const {
  const fs::path folder = path.parent_path();
  Settings settings = request_.settingsWith(request_.configFileFor(folder));
  // Settled for each file, so that it does not depend on which others are open.
  const Target target = chooseTarget(settings, folder, root.empty() ? folder : root);
  settings.torch = target.torch;
  settings.paddle = target.paddle;
  settings.mindspore = target.mindspore;
  return settings;
}

void Checker::followSetUp(const fs::path& path, const fs::path& root, const Config& config) {
  for (fs::path folder = path; folder.has_relative_path();) {
    folder = folder.parent_path();
    for (const std::string_view name : kConfigNames) setUp_.insert(folder / name);
    setUp_.insert(folder / "pyproject.toml");
  }
  if (!root.empty()) setUp_.insert({root / ".gitignore", root / "setup.cfg"});
  if (!config.file.empty()) setUp_.insert(config.file);
  for (const std::vector<fs::path>* packs : {&config.packs, &std::as_const(request_.packs)}) {
    for (const fs::path& pack : *packs) {
      setUp_.insert(absolutePath(pack));
      std::error_code error;
      for (fs::recursive_directory_iterator inner(absolutePath(pack), error), end;
           !error && inner != end; inner.increment(error)) {
        if (!holdsPython(typeByName(inner->path()).value_or(FileType::Yaml)))
          setUp_.insert(inner->path());
      }
    }
  }
}

void Checker::prepare(const Batch& batch, ProjectCheck& check) {
  check.config = batch.settings.config;
  check.request = request_;
  check.request.paths = batch.files;
  check.request.config = check.config.file;
  check.request.baseline = fs::path();
  Settings& settings = check.request.settings = batch.settings;
  settings.unsaved = settings.neighbours = batch.files;
  settings.mendsSyntax = settings.listsApiUses = true;
  if (check.isGlance) {
    settings.followsImports = false;
    settings.cache = glances_;
  }
  if (batch.root.empty()) return;

  settings.importRoots = {batch.root};
  if (check.isGlance) return;
  const ProjectLists::List& list = lists_.of(batch.root, batch.settings);
  if (list.isTooLarge()) {
    check.unreadRoot = batch.root;
    // Requirements may be among them.
    for (const fs::path& file : list.files) {
      if (file.parent_path() == batch.root) check.inputs.insert(file);
    }
    return;
  }
  settings.readWholeProject = true;
  settings.neighbours.insert(settings.neighbours.end(), list.files.begin(), list.files.end());
  check.inputs.insert(batch.root);
  for (const fs::path& file : settings.neighbours) {
    for (fs::path folder = file.parent_path(); check.inputs.insert(folder).second;)
      folder = folder.parent_path();
  }
}

void Checker::run(ProjectCheck& check, const Disk& disk, const std::function<bool()>& isOvertaken) {
  const fs::path& accepted = check.config.baseline;
  if (!accepted.empty()) check.inputs.insert(accepted);
  const Baseline baseline = accepted.empty() ? Baseline(accepted) : Baseline::read(accepted);
  // Loading rules may scan libraries, which is kept and so is never broken off.
  bool mayStop = false;
  Request request = check.request;
  request.settings.progress = [&](Phase, std::size_t, std::size_t) {
    if (mayStop && isOvertaken()) throw Overtaken();
  };
  const Projects projects(request, disk, &rules_);
  check.rules = rules_.at(check.config.file);
  mayStop = !check.isGlance;
  Analysis& analysis = check.analysis = projects.analyze(disk);

  for (const std::vector<Finding>* findings : {&analysis.findings, &analysis.elsewhere}) {
    for (const Finding& finding : *findings) {
      if (finding.group != kNoCell) check.groups[finding.group].push_back(finding);
    }
  }
  check.inputs.insert(analysis.filesRead.begin(), analysis.filesRead.end());
  baseline.subtractFrom(analysis);
}

const ProjectCheck* Checker::checkOf(const fs::path& path) const {
  const auto* check = lookup(checks_, path);
  return check != nullptr ? check->get() : nullptr;
}

bool Checker::hasFailures() const {
  return std::ranges::any_of(checks_,
                             [](const auto& entry) { return entry.second->failure.has_value(); });
}

std::set<fs::path> Checker::inputs() const {
  std::set<fs::path> paths = setUp_;
  std::set<const ProjectCheck*> seen;
  for (const auto& [path, check] : checks_) {
    if (seen.insert(check.get()).second) paths.insert(check->inputs.begin(), check->inputs.end());
  }
  return paths;
}

RewritePlan Checker::planFixes(const ProjectCheck& check, const fs::path& path, const Disk& disk) {
  Request request = check.request;
  request.paths = {path};
  request.settings.listsApiUses = false;
  return Projects(request, disk, &rules_).plan({.keepGroupsWhole = true}, disk);
}

}  // namespace att
