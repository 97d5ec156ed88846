#pragma once

#include "rewriter/distributed/distribution.h"

namespace att {

/// One thing to enter in the platform's task form.
struct FormField {
  std::string id;
  Message label;
  Message value;
};

/// How a script becomes a training job. Places are in the input.
struct CloudJob {
  fs::path entry;
  Cloud cloud = Cloud::Openi;
  std::vector<DistributionStep> steps;
  std::vector<FormField> form;
  std::vector<Related> manualSteps;
  std::map<fs::path, std::vector<Edit>> edits;
  fs::path helper;  // Beside the entry. Empty if the project has it already.
};

struct JobRequest {
  fs::path entry;    // Empty to take the one script that trains.
  fs::path savedAs;  // The name that a single file is written under, if it is another.
  fs::path copied;   // The folder that a copy stands for, if the job is written as one.
  Names datasets;    // Each is NAME or NAME=PATH, like the next.
  Names models;
  bool uploadsEachEpoch = false;
  bool takesEveryScript = false;  // Of several that train, in place of asking for one.
};

/// The scripts that the request means. Throws Failure if it leaves that open.
std::vector<fs::path> bootFilesOf(const Workspace& workspace, const JobRequest& request,
                                  const Disk& disk);

/// For the workspace's platform. The request names its entry.
CloudJob makeJob(const Workspace& workspace, const JobRequest& request, const Disk& disk,
                 const InputLines& inputLines);

/// The module that a job imports.
std::string_view jobHelperText();

/// False if an earlier rewrite left the helper at `path`, perhaps edited since. Throws Failure if
/// another file is there.
bool lacksJobHelper(const fs::path& path);

/// The JobChecks of every front end.
std::vector<FileError> checkJobs(const RunContext& run, const fs::path& root, const Disk& disk,
                                 std::vector<MatchedFile>& files);

}  // namespace att
