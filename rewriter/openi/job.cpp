#include "rewriter/openi/job.h"

#include "analyzer/base/access_keys.h"
#include "rewriter/openi/job_editor.h"
#include "rewriter/openi/start_call.h"

namespace att {
namespace openi {
namespace {

/// The scripts that train; else those that are jobs already; else all that use a path.
std::vector<fs::path> likelyBootFiles(const Workspace& workspace, const Disk& disk) {
  const Program program(workspace.rules().knowledge(), workspace.files(), workspace.root(), disk,
                        {});
  std::array<std::vector<fs::path>, 3> ranked;
  for (const ProgramFile& file : program.files()) {
    if (!isScript(file) || !std::ranges::binary_search(workspace.files(), file.path)) continue;
    const JobLog log = traceJob(program, file, workspace.root(), disk);
    if (log.trains() || log.showsConvention() || !log.uses.empty())
      ranked[log.trains() ? 0 : log.showsConvention() ? 1 : 2].push_back(file.path);
  }
  const auto* best = std::ranges::find_if(ranked, [](const auto& files) { return !files.empty(); });
  return best != ranked.end() ? *best : std::vector<fs::path>();
}

const ProgramFile& bootFileIn(const Program& program, const Workspace& workspace,
                              const fs::path& path) {
  const auto found = std::ranges::find(program.files(), path, &ProgramFile::path);
  if (found != program.files().end() && std::ranges::binary_search(workspace.files(), path))
    return *found;
  throw Failure(
      say("--platform: {} is not among the Python scripts that could be read. A notebook must be "
          "saved as a .py script first",
          "--platform：{} 不在能够读取的 Python 脚本之中。笔记本需要先另存为 .py 脚本",
          displayPath(path)));
}

/// The platform runs a boot file by its path, so it belongs to no package.
void noteRelativeImport(const ProgramFile& entry, Layout& layout) {
  const Tree& tree = entry.parsed->tree();
  if (hasSubstring(tree.source(), "__package__")) return;
  for (const NodeId statement : tree.children(tree.child(0, Role::Body))) {
    if (!tree.is(statement, NodeKind::ImportFrom) ||
        !tree.text(tree.child(statement, Role::Name)).starts_with('.'))
      continue;
    layout.manualSteps[{&entry, statement}] =
        say("A boot file cannot use a relative import. Write a script beside the package that "
            "imports this module and starts the training, and name it with `--entry`.",
            "启动文件不能使用相对导入。请在包的旁边写一个脚本，由它导入该模块并开始训练，再用 "
            "`--entry` 指定它。");
    return;
  }
}

void hideKeysInForm(CloudJob& job, const Program& program) {
  for (const ProgramFile& file : program.files()) {
    const Names& keys = file.parsed->source().accessKeys();
    for (FormField& field : job.form)
      field.value = {withoutKeys(field.value.en, keys), withoutKeys(field.value.zh, keys)};
  }
}

}  // namespace
}  // namespace openi

std::vector<fs::path> bootFilesOf(const Workspace& workspace, const JobRequest& request,
                                  const Disk& disk) {
  if (!request.entry.empty()) return {request.entry};
  std::vector<fs::path> files = openi::likelyBootFiles(workspace, disk);
  if (files.empty()) {
    throw Failure(
        say("--platform: no script was found that trains or uses files. Name one with --entry FILE",
            "--platform：没有找到会进行训练或读写文件的脚本。请用 --entry FILE 指定"));
  }
  if (files.size() == 1 || request.takesEveryScript) return files;
  Names names;
  std::ranges::transform(files, std::back_inserter(names), displayPath);
  throw Failure(
      say("--platform: several scripts could be the boot file: {}. Choose one with --entry FILE",
          "--platform：有多个脚本可作为启动文件：{}。请用 --entry FILE 指定其中一个",
          join(names, ", ")));
}

bool lacksJobHelper(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(fs::symlink_status(path, error))) return true;
  if (distributed::isJobHelper(readIfPresent(path))) return false;
  throw Failure(
      say("{}: the job's helper module needs this name, so nothing was written; rename the file",
          "{}：任务的辅助模块需要使用这个文件名，因此未写入任何内容；请先给该文件改名",
          displayPath(path)));
}

CloudJob makeJob(const Workspace& workspace, const JobRequest& request, const Disk& disk,
                 const InputLines& inputLines) {
  using namespace openi;
  const Program program(workspace.rules().knowledge(), {request.entry}, workspace.root(), disk,
                        inputLines);
  const ProgramFile& entry = bootFileIn(program, workspace, request.entry);
  const Cloud cloud = workspace.target().cloud.value_or(Cloud::Openi);
  const JobLog log = traceJob(program, entry, workspace.root(), disk);
  // A copy of one folder of a repository is pushed without the rest.
  const fs::path& pushed = request.copied.empty() ? workspace.root() : request.copied;
  Layout layout = layoutOf(log, entry.path, pushed);
  nameInputs(layout, request);
  noteRelativeImport(entry, layout);
  const Moves moves = chooseMoves(layout, workspace.files());

  JobEditor editor(layout, {&entry, 0}, cloud, workspace.files());
  editor.movePaths(moves);
  editor.acceptArguments();
  for (const ProgramFile& file : program.files()) {
    if (log.run.entered.contains({&file, 0}) && file.path.filename() != "openi.py")
      editor.redirectImports(file);
  }
  if (request.uploadsEachEpoch) editor.uploadEachEpoch();
  const auto isInput = [](const auto& move) { return move.second <= Purpose::Weights; };
  editor.start(!request.datasets.empty() || !request.models.empty() ||
               std::ranges::any_of(moves.expressions, isInput) ||
               std::ranges::any_of(moves.options, isInput));

  CloudJob job = std::move(editor).finish();
  fs::path bootFile = entry.path.lexically_relative(pushed);
  if (!request.savedAs.empty()) bootFile.replace_filename(request.savedAs.filename());
  job.form = taskForm(layout, cloud, bootFile.generic_string(), request);
  hideKeysInForm(job, program);
  if (const fs::path helper = entry.path.parent_path() / "openi_job.py"; lacksJobHelper(helper))
    job.helper = helper;
  return job;
}

}  // namespace att
