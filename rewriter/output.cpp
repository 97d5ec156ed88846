#include "rewriter/output.h"

#include <algorithm>
#include <deque>
#include <set>

#include "rewriter/journal.h"
#include "rewriter/mindspore/translation.h"
#include "rewriter/staged_file.h"

namespace att {
namespace {

constexpr std::uintmax_t kLargeFileBytes = std::uintmax_t{16} << 20;
constexpr std::size_t kLargeFolderFiles = 2000;
#ifdef _WIN32
constexpr bool kRenameReplacesEmptyFolder = false;
#else
constexpr bool kRenameReplacesEmptyFolder = true;
#endif

/// Windows tells links to folders from links to files, so this needs the `original`.
std::error_code makeLink(const fs::path& target, const fs::path& to, const fs::path& original) {
  std::error_code error;
  if (fs::is_directory(original, error)) {
    fs::create_directory_symlink(target, to, error);
  } else {
    fs::create_symlink(target, to, error);
  }
  return error;
}

void stageNewFiles(const RewritePlan& plan, const fs::path& from, const fs::path& to,
                   std::deque<StagedFile>& staged) {
  for (const auto& [path, text, mode] : newFilesOf(plan, from, to))
    staged.emplace_back(path, text, mode);
}

class ProjectCopier {
 public:
  ProjectCopier(const RewritePlan& plan, fs::path input, fs::path output, fs::path leftOut)
      : plan_(plan),
        input_(std::move(input)),
        output_(std::move(output)),
        leftOut_(std::move(leftOut)),
        staging_(temporaryBeside(output_)) {}
  ~ProjectCopier() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
  }
  ProjectCopier(const ProjectCopier&) = delete;
  ProjectCopier& operator=(const ProjectCopier&) = delete;

  CopyResult run() {
    removeLeftovers(output_.parent_path(), fs::file_type::directory);
    fs::create_directories(staging_);
    copyFolder(input_, staging_);
    std::deque<StagedFile> added;
    stageNewFiles(plan_, input_, staging_, added);
    for (StagedFile& file : added) file.commit();
    moveInto(staging_, output_);
    std::ranges::sort(result_.linked);
    return std::move(result_);
  }

 private:
  /// A data set: very many files, and no code among those seen.
  [[nodiscard]] bool isLargeData(const fs::path& folder) const {
    const auto changed = plan_.files.lower_bound(folder);
    if ((changed != plan_.files.end() && isInside(changed->first, folder)) ||
        isInside(output_, folder))
      return false;
    std::size_t count = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (entry->path().extension() == ".py") return false;
      if (++count > kLargeFolderFiles) return true;
    }
    return false;
  }

  void link(const fs::path& from, const fs::path& to) {
    // Most users of Windows may not make links.
    if (makeLink(from, to, from)) return fs::copy(from, to, fs::copy_options::recursive);
    result_.linked.push_back(output_ / from.lexically_relative(input_));
  }

  /// A link within the project points into the copy; one that leaves it keeps its target.
  void copyLink(const fs::path& from, const fs::path& to) const {
    const fs::path target = (from.parent_path() / fs::read_symlink(from)).lexically_normal();
    const std::error_code error =
        makeLink(isInside(target, input_) ? target.lexically_relative(from.parent_path()) : target,
                 to, from);
    if (error) failToWrite(output_ / from.lexically_relative(input_), error);
  }

  void copyFolder(const fs::path& from, const fs::path& to) {
    std::error_code error;
    for (fs::directory_iterator entry(from, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      if (path != output_ && path != staging_ && path != leftOut_)
        copyEntry(*entry, to / path.filename());
    }
    if (error) noteUnreadable(from, error);
  }

  void copyEntry(const fs::directory_entry& entry, const fs::path& to) {
    const fs::path& from = entry.path();
    if (const FileChange* change = lookup(plan_.files, from)) {
      StagedFile(to, change->after, fs::status(from).permissions()).commit();
    } else if (isToolFolder(from)) {
      return;
    } else if (entry.is_symlink()) {
      copyLink(from, to);
    } else if (entry.is_directory()) {
      if (isLargeData(from)) return link(from, to);
      fs::create_directory(to);
      copyFolder(from, to);
    } else if (entry.is_regular_file()) {
      if (entry.file_size() > kLargeFileBytes) return link(from, to);
      std::error_code error;
      fs::copy_file(from, to, error);
      if (error == std::errc::permission_denied) return noteUnreadable(from, error);
      if (error) failToWrite(output_ / from.lexically_relative(input_), error);
    }
  }

  void noteUnreadable(const fs::path& path, const std::error_code& error) {
    result_.errors.push_back({path, 0, say("not copied: {}", "未复制：{}", causeOf(error)), true});
  }

  /// What the output already holds stays, unless the copy has the same name.
  static void moveInto(const fs::path& from, const fs::path& to) {
    const bool merges = fs::is_directory(fs::symlink_status(to)) && !fs::is_empty(to);
    if (!merges) {
      const bool replaces =
          kRenameReplacesEmptyFolder && fs::is_directory(fs::symlink_status(from));
      if (fs::is_symlink(to) || (fs::is_directory(to) && !replaces)) fs::remove(to);
      return fs::rename(from, to);
    }
    if (!fs::is_directory(fs::symlink_status(from)))
      return;  // A folder that was copied before it grew large.
    const std::vector<fs::path> children(fs::directory_iterator{from}, {});
    for (const fs::path& child : children) moveInto(child, to / child.filename());
  }

  const RewritePlan& plan_;
  fs::path input_;
  fs::path output_;
  fs::path leftOut_;
  fs::path staging_;
  CopyResult result_;
};

}  // namespace

std::vector<NewFile> newFilesOf(const RewritePlan& plan, const fs::path& from, const fs::path& to) {
  constexpr fs::perms kProgram =
      fs::perms::all & ~(fs::perms::group_write | fs::perms::others_write);
  const auto moved = [&](const fs::path& path) {
    return from.empty() ? path : to / path.lexically_relative(from);
  };
  std::vector<NewFile> files;
  if (const Distribution* distribution = plan.withLauncher()) {
    files.push_back({moved(distribution->entry).replace_filename(distribution->launcher.filename()),
                     distribution->launcherText, kProgram});
  }
  if (const std::optional<Instrumentation>& probes = plan.instrumentation) {
    for (const auto& [path, text] : probes->probeFiles(moved(probes->entry).parent_path()))
      files.push_back({path, std::string(text)});
  }
  std::set<fs::path> helpers;
  for (const CloudJob& job : plan.jobs) {
    const fs::path own = job.entry.parent_path() / "openi_job.py";
    if (helpers.insert(own).second && lacksJobHelper(moved(own)))
      files.push_back(
          {moved(own), isFile(own) ? readIfPresent(own) : std::string(jobHelperText())});
  }
  if (const fs::path& script = plan.checkpointScript; !script.empty()) {
    // A file of that name is the user's, or an earlier copy that they may have edited, so it stays.
    const fs::path path = from.empty() ? script : to / script.filename();
    if (!fs::exists(fs::symlink_status(path)))
      files.push_back({path, std::string(checkpointScript())});
  }
  return files;
}

void checkOutput(const fs::path& input, const fs::path& output, bool force) {
  const std::string shown = displayPath(output);
  if (isInside(fs::weakly_canonical(input), fs::weakly_canonical(output))) {
    throw Failure(say("{}: the output is the input or holds it; choose another, or use --in-place",
                      "{}：输出路径就是输入或包含输入；请另选路径，或使用 --in-place", shown));
  }
  if (!fs::exists(output)) return;
  if (isFolder(input) != isFolder(output)) {
    throw Failure(say("{}: the output must be a folder for a folder and a file for a file",
                      "{}：输入是目录时输出必须是目录，输入是文件时输出必须是文件", shown));
  }
  if (!force && !(isFolder(output) && fs::is_empty(output))) {
    throw Failure(say("{}: the output already exists; add --force to overwrite it",
                      "{}：输出已存在；如需覆盖请加 --force", shown));
  }
}

void checkLauncher(const RewritePlan& plan, const fs::path& folder) {
  const Distribution* distribution = plan.withLauncher();
  if (distribution == nullptr) return;
  const fs::path path = (folder.empty() ? distribution->entry.parent_path() : folder) /
                        distribution->launcher.filename();
  if (fs::exists(fs::symlink_status(path)) && readIfPresent(path) != distribution->launcherText) {
    throw Failure(say("{}: the launcher would replace this file; rename it, or add --force",
                      "{}：启动脚本会覆盖这个文件；请先改名，或加上 --force", displayPath(path)));
  }
}

void writeInPlace(const RewritePlan& plan) {
  std::set<fs::path> folders;
  std::vector<fs::path> paths;
  for (const auto& [path, change] : plan.files)
    folders.insert(paths.emplace_back(path).parent_path());
  if (!paths.empty()) folders.insert(journalFolder(paths));
  for (const fs::path& folder : folders) removeLeftovers(folder, fs::file_type::regular);
  std::deque<StagedFile> staged;
  for (const auto& [path, change] : plan.files) staged.emplace_back(path, change.after);
  stageNewFiles(plan, {}, {}, staged);
  for (const auto& [path, change] : plan.files) {
    if (readIfPresent(path) == change.before) continue;
    throw Failure(
        say("{}: the file changed after it was read, so nothing was written; run the command again",
            "{}：文件在读取后又被修改，因此未写入任何内容；请重新运行命令", displayPath(path)));
  }
  commitTogether(staged);
}

void writeSingleFile(const RewritePlan& plan, const fs::path& input, const fs::path& output) {
  const FileChange* change = lookup(plan.files, input);
  std::deque<StagedFile> staged;
  staged.emplace_back(output, change != nullptr ? change->after : readIfPresent(input),
                      fs::status(input).permissions());
  stageNewFiles(plan, input.parent_path(), output.parent_path(), staged);
  for (StagedFile& file : staged) file.commit();
}

CopyResult writeProject(const RewritePlan& plan, const fs::path& input, const fs::path& output,
                        const fs::path& leftOut) {
  try {
    return ProjectCopier(plan, input,
                         fs::is_symlink(output) ? fs::weakly_canonical(output) : output, leftOut)
        .run();
  } catch (const fs::filesystem_error& error) {
    failToWrite(output, error.code());
  }
}

}  // namespace att
