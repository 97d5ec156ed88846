#pragma once

#include "rewriter/openi/job.h"
#include "rewriter/openi/job_log.h"

// What a script's paths are for, told by what reads and writes them.

namespace att::openi {

/// One path that one call may be given.
struct Reach {
  const PathUse* use = nullptr;
  std::string path;  // Normal, and from the working folder.
  PathId value = kNoPath;
  Purpose purpose = Purpose::None;
};

/// Something to select in the task form, and where the script looks for it.
struct Input {
  std::string local;
  std::string name;  // On the platform. A folder within it may follow a slash.
  Place place;
  Purpose purpose = Purpose::Dataset;
  bool isFile = false;
  bool isOptional = false;
  bool isNamed = false;  // By the user.
};

struct Layout {
  const JobLog& log;
  fs::path project;
  fs::path home;  // The working folder.
  std::vector<Reach> reaches;
  std::vector<Input> inputs;
  std::set<std::string> staged;    // What the script itself fills from the store.
  std::set<std::string> uploaded;  // The folders that it sends there itself.
  std::set<std::string> shipped;   // Small files that it reads, and that come with the code.
  std::set<std::string> linked;  // Folders that the job links to its own, so no path in them moves.
  std::map<Place, Message> manualSteps;

  [[nodiscard]] bool isInProject(const std::string& path) const;
  [[nodiscard]] bool isSmallProjectFile(const std::string& path) const;
  /// The folder around the path that the job could link to its own, or "".
  [[nodiscard]] std::string linkableFolderOf(const Reach& reach) const;
  /// True for an option without a default, and for what is made from one.
  [[nodiscard]] bool lacksDefault(const Reach& reach) const;
  [[nodiscard]] const PathValue& originOf(const Reach& reach) const;
  [[nodiscard]] const Input* inputHolding(const std::string& path, Purpose purpose) const;
  /// The folder of staged datasets, if the path reads it as though it were one dataset.
  [[nodiscard]] std::string rootWithoutName(const Reach& reach) const;
  [[nodiscard]] bool opensStagedArchive(const Reach& reach) const;
  /// As the working folder sees it.
  [[nodiscard]] std::string pathFrom(std::string_view text) const;
  [[nodiscard]] std::string pathOf(PathId value) const { return pathFrom(log.values[value].text); }
};

/// Gives a purpose to all that is read or written.
Layout layoutOf(const JobLog& log, const fs::path& entry, const fs::path& root);

/// Gathers what is read into inputs, under the request's names, and settles the paths that are only
/// made or looked at.
void nameInputs(Layout& layout, const JobRequest& request);

inline bool liesInAny(std::string_view path, const auto& folders) {
  return std::ranges::any_of(folders,
                             [&](std::string_view folder) { return mayLieIn(path, folder); });
}

}  // namespace att::openi
