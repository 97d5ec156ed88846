#include "analyzer/source/discovery.h"

#include <algorithm>
#include <ranges>

#include "analyzer/base/strings.h"
#include "analyzer/source/file_type.h"

namespace att {
namespace {

bool isGitRoot(const fs::path& folder) {
  return isFolder(folder / ".git") || isFile(folder / ".git");
}

bool isOwnConfig(const fs::path& path) { return contains(kConfigNames, path.filename().string()); }

/// Large JSON and YAML files are data, and those in hidden folders configure other tools.
bool isOfInterest(const fs::path& path) {
  constexpr std::uintmax_t kLargestConfig = 1 << 20;
  const std::optional<FileType> type = path.has_extension() ? typeByName(path) : typeOf(path);
  if (isOwnConfig(path)) return false;
  const auto isHidden = [](const fs::path& name) { return name.string().starts_with('.'); };
  if (!type || path.filename().string().starts_with("._"))
    return false;  // Left by macOS in archives.
  std::error_code error;
  return holdsPython(*type) ||
         (!isHidden(path.filename()) && !isHidden(path.parent_path().filename()) &&
          path.parent_path().parent_path().filename() != ".github" &&
          fs::file_size(path, error) <= kLargestConfig);
}

/// The ignore files above `folder` in its repository. They are dropped if they ignore the folder
/// itself, since the user asked for it by name.
IgnoreList inheritedIgnores(const fs::path& folder) {
  std::vector<fs::path> chain{folder};
  while (!isGitRoot(chain.back())) {
    if (!chain.back().has_relative_path()) return {};
    chain.push_back(chain.back().parent_path());
  }
  IgnoreList ignores;
  ignores.add(chain.back(), readIfPresent(chain.back() / ".git" / "info" / "exclude"));
  for (const fs::path& step : std::views::reverse(chain)) {
    if (step != chain.back() && ignores.ignores(step, true)) return {};
    if (step != folder) ignores.add(step, readIfPresent(step / ".gitignore"));
  }
  return ignores;
}

void walk(const fs::path& folder, const IgnoreList& inherited, const IgnoreList& excluded,
          FileList& found) {
  std::optional<IgnoreList> extended;
  if (const std::string lines = readIfPresent(folder / ".gitignore"); !lines.empty()) {
    extended.emplace(inherited).add(folder, lines);
  }
  const IgnoreList& ignores = extended ? *extended : inherited;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code ignored;
    const bool isDirectory = entry->is_directory(ignored);
    if (!isDirectory && !isOfInterest(path)) continue;
    if (ignores.ignores(path, isDirectory) || excluded.ignores(path, isDirectory)) continue;
    if (isDirectory) {
      if (!entry->is_symlink(ignored) && !isToolFolder(path)) walk(path, ignores, excluded, found);
    } else {
      found.files.push_back(path);
    }
  }
  if (error) {
    found.errors.push_back(
        {folder, 0, say("cannot read the folder: {}", "无法读取目录：{}", causeOf(error)), true});
  }
}

}  // namespace

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

fs::path folderOf(const fs::path& path) { return isFolder(path) ? path : path.parent_path(); }

bool isToolFolder(const fs::path& folder) {
  const std::string name = folder.filename().string();
  return isTemporaryName(name) ||
         isOneOf(name,
                 {".git", ".hg", ".svn", ".bzr", "__pycache__", ".mypy_cache", ".pytest_cache",
                  ".ruff_cache", ".ipynb_checkpoints", ".tox", ".nox", ".eggs", ".venv",
                  "node_modules", "site-packages", "dist-packages", "__MACOSX"}) ||
         isFile(folder / "pyvenv.cfg") || isFolder(folder / "conda-meta");
}

std::optional<fs::path> findMarkedRoot(const fs::path& path) {
  for (fs::path folder = folderOf(path);; folder = folder.parent_path()) {
    const auto isThere = [&](std::string_view name) { return isFile(folder / name); };
    if (isGitRoot(folder) || isThere("pyproject.toml") ||
        std::ranges::any_of(kConfigNames, isThere))
      return folder;
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

FileList findSourceFiles(const std::vector<fs::path>& paths, const IgnoreList& excluded,
                         const IgnoreList& notWalked) {
  FileList found;
  for (const fs::path& given : paths) {
    std::error_code error;
    if (!fs::exists(given, error)) {
      throw Failure(say("{}: no such file or folder", "{}：文件或目录不存在", given.string()));
    }
    const fs::path path = absolutePath(given);
    if (isFolder(path)) {
      walk(path, inheritedIgnores(path), notWalked, found);
    } else if (!typeOf(path)) {
      throw Failure(say("{}: not a Python file, notebook, launcher, config or requirements file",
                        "{}：不是 Python 文件、笔记本、启动脚本、配置文件或依赖文件",
                        given.string()));
    } else if (!excluded.covers(path)) {
      found.files.push_back(path);
    }
  }
  std::ranges::sort(found.files);
  found.files.erase(std::unique(found.files.begin(), found.files.end()), found.files.end());
  return found;
}

}  // namespace att
