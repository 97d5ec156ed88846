#pragma once

#include <deque>
#include <vector>

#include "analyzer/source/discovery.h"
#include "rewriter/staged_file.h"

// Edits that span files cannot be found again once half of them are made. So a journal, in the
// folder that holds all the files, lists the staged ones until the last is in place.

namespace att {

/// Where the journal for these files lies. There is at least one.
fs::path journalFolder(const std::vector<fs::path>& files);

/// After this, even if it throws Failure, either no file has changed or finishRewrites can change
/// the rest.
void commitTogether(std::deque<StagedFile>& files);

/// Completes the rewrites that were cut off around these files. Returns those that have been edited
/// since, and so are left as they are.
std::vector<FileError> finishRewrites(const std::vector<fs::path>& files);

}  // namespace att
