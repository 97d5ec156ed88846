#include "cli/probe_options.h"

#include "cli/flags.h"
#include "rewriter/output.h"

namespace att {
namespace {

constexpr std::string_view kMigratedResults = "probe_npu";
constexpr std::string_view kReferenceResults = "probe_reference";
constexpr std::string_view kLoneResults = "probe_results";

fs::path referenceBeside(const fs::path& path, bool isProject) {
  if (isProject) return fs::path(path).concat("_reference");
  return path.parent_path() / path.stem().concat("_reference").concat(path.extension().string());
}

}  // namespace

void addProbeFlags(const CommandLine& rewrite, Options& options) {
  CLI::Option* instrument =
      rewrite.choice("--instrument", options.instrument, namesOf(kProbeModes),
                     say("Also insert probes, here and in a copy of the original",
                         "同时插入探针，并生成一份带探针的原始代码副本"));
  CLI::Option* reference =
      rewrite
          .text("--reference", options.reference, "PATH",
                say("Write that copy here (default: the output's name with _reference)",
                    "把该副本写到此处（默认：输出名称加上 _reference）"))
          ->needs(instrument);
  rewrite
      .flag("--probes-only", options.probesOnly,
            say("Insert the probes and change nothing else", "只插入探针，不做其他改动"))
      ->needs(instrument)
      ->excludes(reference)
      ->excludes("--distributed");
}

fs::path entryOf(const Options& options, const fs::path& input) {
  if (!isFolder(input) && options.paths.size() == 1) {
    if (options.entry.empty() || fs::path(options.entry).filename() == input.filename())
      return input;
    throw Failure(say("--entry: {} is not the file to rewrite; name the project's folder",
                      "--entry：{} 不是要改写的文件；请指定项目目录", options.entry));
  }
  if (options.entry.empty()) return {};
  const fs::path inProject = absolutePath(input / options.entry);
  return isFile(inProject) ? inProject : absolutePath(options.entry);
}

ProbedRewrite::ProbedRewrite(const Options& options, fs::path input, fs::path output, bool isFilter)
    : options_(options), input_(std::move(input)), output_(std::move(output)) {
  if (options.instrument.empty()) {
    if (options.entry.empty() || options.distributed || !options.platform.empty()) return;
    throw Failure(say("--entry requires --distributed, --platform or --instrument",
                      "--entry 需要同时使用 --distributed、--platform 或 --instrument"));
  }
  if (options.probesOnly && (!options.platform.empty() || !options.framework.empty())) {
    throw Failure(say("--probes-only changes nothing else; leave out --platform and --to",
                      "--probes-only 不做其他改动；请去掉 --platform 和 --to"));
  }
  if (isFilter || options.paths.size() != 1 || options.changed) {
    throw Failure(say("--instrument writes a probe beside the script; name one script or folder",
                      "--instrument 需要在脚本旁写入探针；请指定一个脚本或一个目录"));
  }
  if (options.probesOnly || options.diff || options.check || !fs::exists(input_)) return;
  reference_ = options.reference.empty()
                   ? referenceBeside(output_.empty() ? input_ : output_, isFolder(input_))
                   : absolutePath(options.reference);
  if (!output_.empty() && (isInside(reference_, output_) || isInside(output_, reference_))) {
    throw Failure(say("--reference: {} and the output must lie apart",
                      "--reference：{} 与输出路径不能相同或相互包含", displayPath(reference_)));
  }
  checkOutput(input_, reference_, options.force);
}

std::optional<ProbeRequest> ProbedRewrite::request() const {
  if (options_.instrument.empty()) return std::nullopt;
  return ProbeRequest{.mode = options_.instrument,
                      .results = std::string(options_.probesOnly ? kLoneResults : kMigratedResults),
                      .entry = entryOf(options_, input_),
                      .project = isFolder(input_) ? input_ : fs::path(),
                      .isOnlyChange = options_.probesOnly};
}

fs::path ProbedRewrite::scriptIn(const fs::path& copy) const {
  if (copy.empty()) return entry_;
  return isFolder(input_) ? copy / entry_.lexically_relative(input_) : copy;
}

void ProbedRewrite::checkProbeFolders(const Instrumentation& probes, const fs::path& copy) const {
  for (const fs::path& relative : probes.importFolders) {
    const fs::path folder = absolutePath(scriptIn(copy).parent_path() / relative / kProbePackage);
    if (options_.force || !fs::exists(folder) || isProbeFolder(folder)) continue;
    throw Failure(say("{}: the probe would replace this; rename it, or add --force",
                      "{}：探针会覆盖它；请先改名，或加上 --force", displayPath(folder)));
  }
}

void ProbedRewrite::planReference(const Projects& projects, const Disk& disk,
                                  const RewritePlan& migrated) {
  std::optional<ProbeRequest> probes = request();
  if (!probes || !migrated.instrumentation) return;
  entry_ = migrated.instrumentation->entry;
  checkProbeFolders(*migrated.instrumentation, {});
  checkProbeFolders(*migrated.instrumentation, output_);
  if (reference_.empty()) return;
  checkProbeFolders(*migrated.instrumentation, reference_);
  probes->results = kReferenceResults;
  probes->entry = entry_;
  probes->isOnlyChange = true;
  referencePlan_ = projects.plan({.probes = probes}, disk);
}

void ProbedRewrite::writeReference() const {
  if (reference_.empty()) return;
  if (isFolder(input_)) {
    writeProject(referencePlan_, input_, reference_, output_);
  } else {
    writeSingleFile(referencePlan_, input_, reference_);
  }
}

std::string ProbedRewrite::nextSteps(const Presentation& presentation) const {
  if (entry_.empty()) return "";
  Page page(presentation);
  const auto addRun = [&](const Message& where, const fs::path& copy, std::string_view results) {
    page.add(say("Run {} {}. It leaves {} in its working folder.",
                 "请{1}运行 {0}，它会在工作目录下生成 {2}。", displayPath(scriptIn(copy)), where,
                 results))
        .endLine();
  };
  const std::string& mode = options_.instrument;
  const bool isPair = !reference_.empty() && isOneOf(mode, {"precision", "profile"});
  const std::string_view results = options_.probesOnly ? kLoneResults : kMigratedResults;
  if (!reference_.empty()) {
    page.add(say("Wrote {}: the original, with the same probes.",
                 "已写入 {}：带有相同探针的原始代码。", displayPath(reference_)),
             Ink::Green)
        .endLine();
  }
  if (isPair)
    addRun(say("where the original works", "在原始代码能正常运行的机器上"), reference_,
           kReferenceResults);
  addRun(options_.probesOnly ? say("as usual", "照常") : say("on the NPU", "在 NPU 上"), output_,
         results);
  const bool needsOther = options_.probesOnly && isOneOf(mode, {"precision", "profile"});
  page.add(say("Next: ", "下一步："))
      .add(fmt::format("att-migrate {} {}{}",
                       mode == "shapes"    ? "profile shapes"
                       : mode == "profile" ? "compare profile"
                                           : "compare accuracy",
                       isPair       ? std::string(kReferenceResults) + " "
                       : needsOther ? "REFERENCE "
                                    : "",
                       results),
           Ink::Bold)
      .endLine();
  return page.text();
}

}  // namespace att
