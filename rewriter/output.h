#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewriter/plan.h"

// Writing a plan. Every function throws Failure and leaves the user's files as they were.

namespace att {

struct NewFile {
  fs::path path;
  std::string text;
  std::optional<fs::perms> mode;
};

/// The launcher, probe, job helper and checkpoint script that the plan adds. In a copy, the folder
/// `to` takes the place of `from`.
std::vector<NewFile> newFilesOf(const RewritePlan& plan, const fs::path& from = {},
                                const fs::path& to = {});

/// Refuses an output that is, or holds, the input; and without `force`, one that exists.
void checkOutput(const fs::path& input, const fs::path& output, bool force);

/// Refuses to put the launcher over another file: in `folder`, or if that is empty beside the
/// entry.
void checkLauncher(const RewritePlan& plan, const fs::path& folder);

/// No file changes until all are staged, and none that has changed since it was read.
void writeInPlace(const RewritePlan& plan);

void writeSingleFile(const RewritePlan& plan, const fs::path& input, const fs::path& output);

struct CopyResult {
  std::vector<fs::path> linked;   // Large data, by its path in the output.
  std::vector<FileError> errors;  // Files that could not be read, and so are missing from the copy.
};

/// Copies a project with the plan's changes. Version control, caches and virtual environments are
/// left out, like the folder `leftOut`, and large data is linked.
CopyResult writeProject(const RewritePlan& plan, const fs::path& input, const fs::path& output,
                        const fs::path& leftOut = {});

}  // namespace att
