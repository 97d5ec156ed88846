#include <algorithm>

#include "analyzer/base/access_keys.h"
#include "analyzer/base/platform.h"
#include "cli/commands.h"
#include "cli/probe_options.h"
#include "cli/progress_bar.h"
#include "cli/report_output.h"
#include "cli/standard_input.h"
#include "driver/projects.h"
#include "report/diff.h"
#include "report/html_report.h"
#include "report/json_report.h"
#include "report/text_report.h"
#include "rewriter/journal.h"
#include "rewriter/output.h"

namespace att {
namespace {

/// A terminal gets colour and no control characters; a pipe gets the exact bytes.
void printDiff(const std::string& diff, const Presentation& presentation) {
  if (!presentation.colour && !isTerminal(stdout)) return print(stdout, diff);
  Page page(presentation);
  for (std::string_view line : split(std::string_view(diff).substr(0, diff.size() - 1), '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const std::size_t mark = std::string_view("+-@").find(line.empty() ? ' ' : line[0]);
    constexpr std::array kInks{Ink::Green, Ink::Red, Ink::Cyan};
    page.add(line, mark < kInks.size() ? kInks[mark] : Ink::Plain).endLine();
  }
  print(stdout, page.text());
}

/// Manual steps are to be done in the output, so that is where they point.
void pointAtOutput(RewritePlan& plan, const fs::path& input, const fs::path& output) {
  const auto move = [&](fs::path& path) {
    if (isInside(path, input))
      path = path == input ? output : output / path.lexically_relative(input);
  };
  if (plan.distribution && !plan.distribution->launcher.empty()) {
    fs::path& launcher = plan.distribution->launcher;
    if (!isFolder(input)) launcher = output.parent_path() / launcher.filename();
    move(launcher);
  }
  if (!plan.checkpointScript.empty()) {
    plan.checkpointScript =
        (isFolder(input) ? output : output.parent_path()) / plan.checkpointScript.filename();
  }
  for (Finding& step : plan.manualSteps) {
    move(step.path);
    for (Related& related : step.related) move(related.path);
  }
}

RewriteOutcome write(RewritePlan& plan, const fs::path& input, const fs::path& output,
                     const ProbedRewrite& probed) {
  RewriteOutcome outcome{.written = true};
  // First, since it copies files that are about to change.
  if (isFolder(input) || plan.errors.empty()) probed.writeReference();
  if (output.empty()) {
    writeInPlace(plan);
    return outcome;
  }
  if (isFolder(input)) {
    CopyResult copy = writeProject(plan, input, output, probed.reference());
    outcome.linked = std::move(copy.linked);
    plan.errors.insert(plan.errors.end(), copy.errors.begin(), copy.errors.end());
  } else if (plan.errors.empty()) {
    writeSingleFile(plan, input, output);
  } else {
    return {};  // A copy under the new name would pass for a migrated file.
  }
  outcome.destination = displayPath(output);
  pointAtOutput(plan, input, output);
  return outcome;
}

void checkDestination(const Options& options, bool fromStandardInput) {
  const int chosen = static_cast<int>(options.diff || options.check) +
                     static_cast<int>(options.inPlace) + static_cast<int>(!options.output.empty());
  if (fromStandardInput && (options.inPlace || !options.output.empty())) {
    throw Failure(say("standard input is rewritten to standard output; leave out -o and --in-place",
                      "标准输入的改写结果会写到标准输出；请去掉 -o 和 --in-place"));
  }
  if (fromStandardInput && options.distributed)
    throw Failure(say("--distributed writes a launcher, so it needs files",
                      "--distributed 需要生成启动脚本，因此不能用于标准输入"));
  if (!fromStandardInput && chosen != 1) {
    throw Failure(say("choose one of -o OUT, --in-place, --diff and --check",
                      "请从 -o OUT、--in-place、--diff 和 --check 中选择一个"));
  }
  if (!fromStandardInput && options.paths.empty())
    throw Failure(say("name a file or a project folder", "请指定文件或项目目录"));
  if (!options.output.empty() && (options.paths.size() > 1 || options.changed)) {
    throw Failure(say("-o takes one file or folder; name the project's folder, or use --in-place",
                      "-o 只能用于一个文件或目录；请指定项目目录，或使用 --in-place"));
  }
}

void checkJobFlags(const Options& options, bool fromStandardInput) {
  const bool makesJob = !options.platform.empty();
  if (!makesJob &&
      (options.uploadEachEpoch || !options.datasets.empty() || !options.models.empty()))
    throw Failure(say("--dataset, --pretrain and --upload-each-epoch need --platform",
                      "--dataset、--pretrain 和 --upload-each-epoch 需要与 --platform 一起使用"));
  if (makesJob && fromStandardInput)
    throw Failure(say("--platform writes a helper module, so it needs files",
                      "--platform 需要生成辅助模块，因此不能用于标准输入"));
}

Format reportFormat(const Options& options) {
  const Format format = formatOfFile(options.report).value_or(Format::Json);
  if (format == Format::Json || format == Format::Html) return format;
  throw Failure(say(
      "--report: a rewrite is reported as .json or .html; for other formats, analyse its output",
      "--report：改写报告只支持 .json 和 .html；如需其他格式，请分析改写后的结果"));
}

DistributionRequest scriptOf(const Options& options, const fs::path& input,
                             const fs::path& output) {
  const fs::path entry = entryOf(options, input);
  return {entry, entry == input ? output : fs::path()};
}

std::optional<DistributionRequest> distributionRequest(const Options& options,
                                                       const fs::path& input,
                                                       const fs::path& output) {
  if (!options.distributed) return std::nullopt;
  return scriptOf(options, input, output);
}

std::optional<JobRequest> jobRequest(const Options& options, const fs::path& input,
                                     const fs::path& output) {
  if (options.platform.empty()) return std::nullopt;
  const DistributionRequest script = scriptOf(options, input, output);
  const bool staysInProject =
      output.empty() || (isFile(input) && output.parent_path() == input.parent_path());
  return JobRequest{.entry = script.entry,
                    .savedAs = script.savedAs,
                    .copied = staysInProject ? fs::path() : folderOf(input),
                    .datasets = options.datasets,
                    .models = options.models,
                    .uploadsEachEpoch = options.uploadEachEpoch};
}

std::string diffWithoutKeys(const Options& options, const fs::path& path,
                            const FileChange& change) {
  const std::string diff = unifiedDiff(displayPath(path), change.before, change.after);
  std::string shown = withoutKeys(diff, accessKeysIn(change.before));
  if (shown == diff) return shown;
  Page note(presentationFor(options, stderr));
  note.add(say("{}: access keys are hidden, so this part of the diff will not apply as a patch",
               "{}：访问密钥已被隐藏，因此这部分差异无法作为补丁应用", displayPath(path)));
  print(stderr, note.endLine().text());
  return shown;
}

void printPreview(const Options& options, const RewritePlan& plan) {
  const Presentation presentation = presentationFor(options, stdout);
  std::map<fs::path, FileChange> files = plan.files;
  for (NewFile& file : newFilesOf(plan)) {
    if (std::string before = readIfPresent(file.path); before != file.text)
      files[file.path] = {std::move(before), std::move(file.text)};
  }
  for (const auto& [path, change] : files) {
    if (options.diff) {
      printDiff(diffWithoutKeys(options, path, change), presentation);
    } else {
      print(stdout, Page(presentation).add(displayPath(path)).endLine().text());
    }
  }
}

}  // namespace

int runRewrite(const Options& typed) {
  const bool fromStandardInput = contains(typed.paths, "-") || !typed.stdinFilename.empty();
  checkDestination(typed, fromStandardInput);
  checkJobFlags(typed, fromStandardInput);
  const Format format = reportFormat(typed);
  Request request = requestOf(typed);
  Disk disk;
  const bool isFilter = takeStandardInput(typed, request, disk).has_value();
  const fs::path input = absolutePath(request.paths.front());
  fs::path output = typed.output.empty() ? fs::path() : absolutePath(typed.output);
  if (isFile(input) && (isFolder(output) || typed.output.ends_with('/')))
    output /= input.filename();

  ProbedRewrite probed(typed, input, output, isFilter);

  ProgressBar bar(typed);
  request.baseline = fs::path();  // A finding that is accepted is still worth fixing.
  request.settings.progress = bar.callback();
  request.settings.readWholeProject = output.empty();
  request.settings.listsApiUses = format == Format::Html;
  if (isFolder(input) && !output.empty()) request.settings.leftOut.insert(output);
  if (isFolder(input) && !probed.reference().empty())
    request.settings.leftOut.insert(probed.reference());
  const Projects projects(request, disk);
  if (!output.empty()) checkOutput(input, output, typed.force);
  const std::vector<FileError> overtaken =
      typed.inPlace ? finishRewrites(projects.files()) : std::vector<FileError>();
  RewritePlan plan = projects.plan({.unsafeFixes = typed.unsafeFixes,
                                    .keepGroupsWhole = output.empty(),
                                    .distribution = distributionRequest(typed, input, output),
                                    .job = jobRequest(typed, input, output),
                                    .probes = probed.request()},
                                   disk);
  probed.planReference(projects, disk, plan);
  bar.clear();
  if (isFilter) plan.checkpointScript.clear();
  plan.errors.insert(plan.errors.end(), overtaken.begin(), overtaken.end());
  if (!typed.force && !typed.diff && !typed.check)
    checkLauncher(plan, isFolder(input) ? fs::path() : output.parent_path());
  const Options options = withConfig(typed, projects.first().settings().config);
  printLibraryErrors(options, projects.libraryErrors());

  const std::string projectCommand =
      rewriteCommandFor(options, projects.first().root(), options.inPlace);
  const fs::path project = request.paths.size() == 1 ? folderOf(input) : projects.first().root();
  // Before the steps are pointed at the output, so that they lie beside the diffs.
  const std::string page =
      format == Format::Html
          ? rewriteAsHtml(plan, {languageOf(options), project,
                                 plan.elsewhere.empty() ? "" : projectCommand, disk})
          : "";

  const bool previews = options.diff || options.check;
  RewriteOutcome outcome{.written = isFilter && !previews};
  if (previews) {
    printPreview(options, plan);
  } else if (isFilter) {
    // An editor replaces its buffer with this, so a file that is left alone is passed through.
    const FileChange* change = lookup(plan.files, input);
    print(stdout, change != nullptr ? change->after : readIfPresent(input, disk));
  } else {
    outcome = write(plan, input, output, probed);
  }
  outcome.projectCommand = projectCommand;
  std::FILE* stream = previews || isFilter ? stderr : stdout;
  print(stream, rewriteAsText(plan, outcome, presentationFor(options, stream)));
  if (outcome.written) print(stream, probed.nextSteps(presentationFor(options, stream)));
  if (!options.report.empty())
    writeReport(options.report,
                format == Format::Html ? page : rewriteAsJson(plan, languageOf(options)));

  // The steps that a conversion leaves count as warnings.
  const bool failsOnWarning = isOneOf(options.failOn, {"warning", "advice"});
  const auto leavesWork = [&](const CloudJob& job) {
    return (options.check && !job.helper.empty()) || (!job.manualSteps.empty() && failsOnWarning);
  };
  const bool leavesSteps =
      plan.distribution && !plan.distribution->manualSteps.empty() && failsOnWarning;
  const bool unfinished = leavesSteps || (options.check && !plan.files.empty()) ||
                          std::ranges::any_of(plan.jobs, leavesWork) ||
                          (!plan.elsewhere.empty() && options.failOn != "never");
  return std::max(statusOf(options, plan.manualSteps, plan.errors),
                  unfinished ? kExitFindings : kExitClean);
}

}  // namespace att
