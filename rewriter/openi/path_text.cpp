#include "rewriter/openi/path_text.h"

#include <algorithm>
#include <vector>

#include "analyzer/base/strings.h"

namespace att::openi {
namespace {

constexpr std::size_t kLongestExtension = 12;

bool namesMayMatch(std::string_view a, std::string_view b) {
  if (a.find(kHole) == std::string_view::npos) std::swap(a, b);
  if (a.find(kHole) == std::string_view::npos) return a == b;
  const auto start = [](std::string_view name) { return name.substr(0, name.find(kHole)); };
  const auto end = [](std::string_view name) { return name.substr(name.rfind(kHole) + 1); };
  const bool isOpen = b.find(kHole) != std::string_view::npos;
  return (b.starts_with(start(a)) || (isOpen && a.starts_with(start(b)))) &&
         (b.ends_with(end(a)) || (isOpen && a.ends_with(end(b))));
}

bool isUnderWorkingFolder(std::string_view path) {
  return hasKnownStart(path) && !isAbsolute(path) && path[0] != kSupplied && !isAddress(path) &&
         !path.starts_with("..");
}

}  // namespace

std::string_view supplierOf(std::string_view path) {
  if (!path.starts_with(kSupplied)) return {};
  const std::string_view rest = path.substr(1);
  return {rest.begin(), std::ranges::find_if_not(rest, isWordByte)};
}

std::string_view unanchored(std::string_view path) {
  if (!path.starts_with(kAnchored)) return path;
  path.remove_prefix(kAnchored.size());
  const bool hasDrive = path.size() > 2 && path[2] == ':';
  return path.substr(hasDrive ? 1 : 0);
}

bool isAbsolute(std::string_view path) {
  const bool hasDrive = path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
  return path.starts_with('/') || path.starts_with('~') || hasDrive;
}

bool looksLikePath(std::string_view text) {
  if (!hasKnownStart(text) || text.find_first_of(" \n\t,%<>|=") != std::string_view::npos ||
      hasSubstring(text, "://"))
    return false;
  const std::string path = replaceAll(text, "\\", "/");
  return path.size() > 2 && (hasSubstring(path, "/") || (hasExtension(path) && path[0] != '.'));
}

std::string normalPath(std::string_view path) {
  std::string plain = replaceAll(path, "\\", "/");
  std::ranges::replace(plain, '*', kHole);
  if (hasSubstring(plain, "://")) {
    while (plain.ends_with('/') && !plain.ends_with("://")) plain.pop_back();
    return plain;
  }
  std::vector<std::string> parts;
  for (const std::string_view part : split(plain, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  const std::string normal = (plain.starts_with('/') ? "/" : "") + join(parts, "/");
  return normal.empty() ? "." : normal;
}

std::string joinedPath(std::string_view head, std::string_view tail) {
  if (head.empty()) return std::string(tail);
  return std::string(head).append(head.ends_with('/') ? "" : "/").append(tail);
}

std::string folderPart(std::string_view path) { return normalPath(joinedPath(path, "..")); }

std::string_view namePart(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool hasExtension(std::string_view path) {
  const std::string_view name = namePart(path);
  const std::string_view extension = name.substr(name.rfind('.') + 1);
  return extension.size() < name.size() && !extension.empty() &&
         extension.size() < kLongestExtension && !isDigit(extension[0]) &&
         std::ranges::all_of(extension, isWordByte);
}

std::string knownPart(std::string_view path) {
  const std::size_t hole = path.find(kHole);
  return hole == std::string_view::npos ? std::string(path) : folderPart(path.substr(0, hole + 1));
}

std::string commonFolder(std::string_view a, std::string_view b) {
  std::string folder(a);
  while (!liesIn(b, folder) && !isOneOf(namePart(folder), {"", ".", ".."}))
    folder = folderPart(folder);
  return folder;
}

bool liesIn(std::string_view path, std::string_view folder) {
  if (folder == ".") return isUnderWorkingFolder(path);
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

bool mayLieIn(std::string_view path, std::string_view folder) {
  if (!hasKnownStart(path) || !hasKnownStart(folder)) return false;
  if (folder == ".") return isUnderWorkingFolder(path);
  const std::vector<std::string_view> inner = split(path, '/');
  const std::vector<std::string_view> outer = split(folder, '/');
  return outer.size() <= inner.size() &&
         std::equal(outer.begin(), outer.end(), inner.begin(), namesMayMatch);
}

bool mayBeSame(std::string_view a, std::string_view b) { return mayLieIn(a, b) && mayLieIn(b, a); }

std::string shownPath(std::string_view path) {
  std::string shown(unanchored(path.substr(path.starts_with(kSupplied) ? 1 : 0)));
  std::ranges::replace(shown, kHole, '*');
  return shown;
}

}  // namespace att::openi
