#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "analyzer/engine/job_checks.h"
#include "analyzer/workspace/cache.h"
#include "analyzer/workspace/config.h"

namespace att {

enum class Phase : std::uint8_t { Reading, Checking };

/// Called from any thread, once for each file of a phase. The total may grow.
using Progress = std::function<void(Phase phase, std::size_t done, std::size_t total)>;

/// What a front end asks of one run. Where it says nothing, the config decides.
struct Settings {
  std::optional<Version> torch;
  std::optional<Version> paddle;
  std::optional<Version> mindspore;
  std::optional<Chip> chip;
  std::optional<Style> style;
  std::optional<Cloud> cloud;
  Names select;  // Takes the place of the config's `select` and `ignore`.
  Names ignore;
  Names exclude;  // In the syntax of .gitignore.
  unsigned jobs = 0;
  bool assumeGraph = false;
  bool toMindSpore = false;  // PyTorch code is converted before anything else.
  Config config;

  std::vector<fs::path> givenFolders;  // What `exclude` starts from, beside the working folder.
  std::set<fs::path> leftOut;          // Such as the output of a rewrite, inside its input.
  std::vector<fs::path> unsaved;       // Given files that only the Disk's overlay may hold.
  std::vector<fs::path> importRoots;   // Searched like PYTHONPATH, after a file's own folders.
  bool readWholeProject = false;       // Also the files that import the given ones.
  bool onlyChanged = false;  // The given files count only if a walk of the project finds them.
  std::vector<fs::path> neighbours;  // Read too. They spare `readWholeProject` its walk.
  bool followsImports = true;
  bool mendsSyntax = false;
  bool listsExports = false;
  bool listsApiUses = false;
  Progress progress;
  JobChecks jobChecks;
  std::shared_ptr<Cache> cache;
};

/// The target that the flags give, else the config, else the project's requirements, else the
/// newest table.
Target chooseTarget(const Settings& settings, const fs::path& start, const fs::path& root);

}  // namespace att
