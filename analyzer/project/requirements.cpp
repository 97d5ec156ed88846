#include "analyzer/project/requirements.h"

#include <algorithm>

#include "analyzer/base/strings.h"
#include "analyzer/base/version.h"
#include "analyzer/documents/document.h"
#include "analyzer/documents/toml_table.h"
#include "analyzer/source/discovery.h"

namespace att {
namespace {

void addRequirement(std::string_view text, const fs::path& file, std::uint32_t line,
                    std::vector<Requirement>& found) {
  text = trim(text);
  if (text.starts_with("- ")) text.remove_prefix(2);
  const std::optional<Entry> entry = readRequirement(text, rangeWithin(text, text));
  if (!entry) return;
  std::string specifier = entry->value.value_or("");
  std::erase_if(specifier, [](char c) { return c == '(' || c == ')'; });
  const bool constrains =
      specifier.find_first_of("<>=!~^") == 0 && satisfies({}, specifier).has_value();
  if (constrains) found.push_back({file, line, entry->key, specifier});
}

/// `pip freeze > requirements.txt` in PowerShell writes UTF-16. Requirements are ASCII, so
/// dropping the other bytes reads that, a BOM and GBK comments alike.
std::string asciiOf(std::string bytes) {
  std::erase_if(bytes, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
  bytes = replaceAll(bytes, "\r\n", "\n");
  std::ranges::replace(bytes, '\r', '\n');
  return bytes;
}

void readLines(const fs::path& file, std::vector<Requirement>& found) {
  const std::string text = asciiOf(readIfPresent(file));
  std::uint32_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (file.extension() != ".py") {
      addRequirement(line, file, number, found);
      continue;
    }
    const std::string code = replaceAll(line.substr(0, line.find('#')), "'", "\"");
    const std::vector<std::string_view> pieces = split(code, '"');
    for (std::size_t i = 1; i < pieces.size(); i += 2)
      addRequirement(pieces[i], file, number, found);
  }
}

void readPyproject(const fs::path& file, std::vector<Requirement>& found) {
  toml::table document;
  try {
    document = parseTomlTable(asciiOf(readIfPresent(file)));
  } catch (const toml::parse_error&) {
    return;  // The report then says that no requirement chose the target.
  }
  if (const toml::array* list = document["project"]["dependencies"].as_array()) {
    for (const toml::node& item : *list) {
      addRequirement(item.value_or(std::string()), file, item.source().begin.line, found);
    }
  }
  if (const toml::table* poetry = document["tool"]["poetry"]["dependencies"].as_table()) {
    for (const auto& [name, item] : *poetry) {
      const std::string version = item.value_or(item.at_path("version").value_or(std::string()));
      const bool bare = !version.empty() && isDigit(version[0]);
      addRequirement(std::string(name.str()) + (bare ? "==" : "") + version, file,
                     item.source().begin.line, found);
    }
  }
}

std::vector<Requirement> requirementsIn(const fs::path& folder) {
  std::vector<fs::path> lists;
  for (const fs::path& place : {folder, folder / "requirements"}) {
    std::error_code error;
    for (fs::directory_iterator entry(place, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      const bool named = place != folder || path.filename().string().starts_with("requirements");
      if (named && path.extension() == ".txt") lists.push_back(path);
    }
  }
  std::ranges::sort(lists, {}, [](const fs::path& path) {
    return std::pair(path.filename() != "requirements.txt", path);
  });
  std::vector<Requirement> found;
  for (const fs::path& list : lists) readLines(list, found);
  readPyproject(folder / "pyproject.toml", found);
  for (const char* name : {"environment.yml", "environment.yaml", "setup.cfg", "setup.py"}) {
    readLines(folder / name, found);
  }
  return found;
}

}  // namespace

std::optional<Requirement> findRequirement(const fs::path& start, const fs::path& root,
                                           const std::vector<std::string>& packages) {
  for (fs::path folder = start;; folder = folder.parent_path()) {
    const std::vector<Requirement> found = requirementsIn(folder);
    for (const std::string& package : packages) {
      const auto match = std::ranges::find(found, package, &Requirement::package);
      if (match != found.end()) return *match;
    }
    if (folder == root || !folder.has_relative_path()) return std::nullopt;
  }
}

}  // namespace att
