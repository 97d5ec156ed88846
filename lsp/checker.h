#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "driver/projects.h"
#include "lsp/corrections.h"
#include "lsp/open_files.h"
#include "lsp/project_files.h"

namespace att {

/// One analysis of the open files that share a project, a config and a target.
struct ProjectCheck {
  Request request;
  Config config;
  std::shared_ptr<const RuleSet> rules;
  Analysis analysis;
  /// By group. Each has all its members, also those that a baseline hides.
  std::map<Cell, std::vector<Finding>> groups;
  std::optional<Message> failure;  // Why there is no analysis.
  fs::path unreadRoot;             // Of a project that is too large to read whole.
  std::set<fs::path> inputs;       // The files and folders that the result depends on.
  bool isGlance = false;           // It read only the open files.

  [[nodiscard]] std::span<const Finding> findingsOf(const fs::path& path) const;
  [[nodiscard]] const FileError* errorOf(const fs::path& path) const;
};

/// Keeps a check for each open file, and repeats only those whose inputs have changed.
class Checker {
 public:
  Checker(Request request, const Client& client) : request_(std::move(request)), client_(client) {}

  void noteEdit(const fs::path& path);
  void noteDiskChange(const fs::path& path);
  void noteFolderChange() { checks_.clear(); }

  /// Returns false, with the checks incomplete, once `isOvertaken` says so. Any thread may ask it.
  /// Checks that failed are always tried again.
  bool update(const OpenFiles& open, const std::function<bool()>& isOvertaken);

  /// Checks the open files without the rest of their projects, and corrects that as the last whole
  /// check did. False unless that saves much time for each. `update` is still to follow.
  bool glance(const OpenFiles& open);

  /// Null for a file that is excluded or of no known type.
  [[nodiscard]] const ProjectCheck* checkOf(const fs::path& path) const;
  [[nodiscard]] bool hasFailures() const;
  [[nodiscard]] std::set<fs::path> inputs() const;

  /// The rewrite of this file alone, without the fixes that other files have a part in.
  RewritePlan planFixes(const ProjectCheck& check, const fs::path& path, const Disk& disk);

 private:
  struct Batch {
    fs::path root;
    Settings settings;
    std::vector<fs::path> files;
  };

  void forgetAll();
  std::vector<Batch> sortIntoBatches(const OpenFiles& open);
  [[nodiscard]] Settings settingsFor(const fs::path& path, const fs::path& root) const;
  void followSetUp(const fs::path& path, const fs::path& root, const Config& config);
  std::shared_ptr<ProjectCheck> makeCheck(const Batch& batch, bool isGlance, const Disk& disk,
                                          const std::function<bool()>& isOvertaken);
  void prepare(const Batch& batch, ProjectCheck& check);
  void run(ProjectCheck& check, const Disk& disk, const std::function<bool()>& isOvertaken);

  Request request_;
  const Client& client_;
  RuleCache rules_;
  ProjectLists lists_;
  std::set<fs::path> setUp_;  // Configs, packs and ignore files, and where new ones would be.
  std::map<fs::path, std::shared_ptr<const ProjectCheck>> checks_;  // By open file.
  std::map<std::vector<fs::path>, Corrections> corrections_;        // By the files of a batch.
  std::shared_ptr<Cache> glances_ = std::make_shared<Cache>();
};

}  // namespace att
