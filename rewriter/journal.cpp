#include "rewriter/journal.h"

#include <nlohmann/json.hpp>
#include <set>

#include "analyzer/base/strings.h"
#include "analyzer/source/uri.h"

namespace att {
namespace {

constexpr std::string_view kJournalName = ".att-migrate-journal.tmp";

std::string stampOf(const fs::path& file) {
  const Digest digest = digestOf(readIfPresent(file));
  return fmt::format("{:016x}{:016x}", digest.high, digest.low);
}

struct Replacement {
  fs::path path;
  fs::path temporary;
  std::string before;
  std::string after;
};

/// Paths are relative, and escaped as in a URI because their bytes need not be UTF-8.
std::string journalOf(const std::deque<StagedFile>& files, const fs::path& folder) {
  nlohmann::json list = nlohmann::json::array();
  for (const StagedFile& file : files) {
    list.push_back({{"path", uriPath(file.path().lexically_relative(folder).generic_string())},
                    {"staged", file.temporary().filename().string()},
                    {"before", stampOf(file.path())},
                    {"after", stampOf(file.temporary())}});
  }
  return nlohmann::json{{"format", 1}, {"files", std::move(list)}}.dump(2) + "\n";
}

std::vector<Replacement> readJournal(const fs::path& journal) {
  const fs::path folder = journal.parent_path();
  const auto refuse = [&] {
    return Failure(
        say("{}: this record of an unfinished rewrite is damaged; compare the files with version "
            "control, then delete it",
            "{}：这份未完成改写的记录已损坏；请对照版本控制检查文件，然后删除它",
            displayPath(journal)));
  };
  std::vector<Replacement> replacements;
  try {
    const nlohmann::json document = nlohmann::json::parse(readIfPresent(journal));
    for (const nlohmann::json& file : document.at("files")) {
      const fs::path path = pathOfUri(fileUri(folder / "") + file.at("path").get<std::string>())
                                .value_or(fs::path())
                                .lexically_normal();
      const auto staged = file.at("staged").get<std::string>();
      if (!isInside(path, folder) || !isTemporaryName(staged) || fs::path(staged).has_parent_path())
        throw refuse();
      replacements.push_back(
          {path, path.parent_path() / staged, file.at("before"), file.at("after")});
    }
  } catch (const nlohmann::json::exception&) {
    throw refuse();
  }
  return replacements;
}

void follow(const fs::path& journal, std::vector<FileError>& errors) {
  std::error_code ignored;
  for (const auto& [path, temporary, before, after] : readJournal(journal)) {
    if (!isFile(temporary)) continue;  // It is in place.
    const std::string now = stampOf(path);
    if (now == before && stampOf(temporary) == after) {
      replaceWith(path, temporary);
      continue;
    }
    if (now != after) {
      errors.push_back({path, 0,
                        say("edited since a rewrite was cut off, so it lacks that rewrite's "
                            "changes; check that its device names agree with the other files",
                            "上次改写中断后该文件又被编辑，因此缺少那次改写的修改；请检查其中的设备"
                            "名是否与其他文件一致")});
    }
    fs::remove(temporary, ignored);
  }
  if (std::error_code error; !fs::remove(journal, error) && error) failToWrite(journal, error);
}

}  // namespace

fs::path journalFolder(const std::vector<fs::path>& files) {
  fs::path folder = files.front().parent_path();
  for (const fs::path& file : files) {
    while (!isInside(file, folder) && folder.has_relative_path()) folder = folder.parent_path();
  }
  return folder;
}

void commitTogether(std::deque<StagedFile>& files) {
  if (files.empty()) return;
  if (files.size() == 1) return files.front().commit();
  std::vector<fs::path> paths;
  std::ranges::transform(files, std::back_inserter(paths), &StagedFile::path);
  const fs::path folder = journalFolder(paths);
  const fs::path journal = folder / kJournalName;
  StagedFile(journal, journalOf(files, folder)).commit();
  for (StagedFile& file : files) file.handOver();
  std::vector<FileError> edited;
  try {
    follow(journal, edited);
  } catch (const Failure& failure) {
    throw Failure(say("{}; run the command again to finish the rewrite",
                      "{}；请重新运行命令以完成改写", failure.message()));
  }
  if (!edited.empty())
    throw Failure(
        say("{}: {}", "{}：{}", displayPath(edited.front().path), edited.front().message));
}

std::vector<FileError> finishRewrites(const std::vector<fs::path>& files) {
  std::vector<FileError> errors;
  std::set<fs::path> given;
  std::set<fs::path> seen;
  for (const fs::path& file : files) {
    if (!given.insert(file.parent_path()).second) continue;
    std::error_code ignored;
    for (fs::path at = fs::weakly_canonical(file.parent_path(), ignored);
         !at.empty() && seen.insert(at).second; at = at.parent_path()) {
      if (isFile(at / kJournalName)) follow(at / kJournalName, errors);
    }
  }
  return errors;
}

}  // namespace att
