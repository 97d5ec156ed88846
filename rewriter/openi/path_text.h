#pragma once

#include <string>
#include <string_view>

#include "analyzer/semantic/value.h"

// Paths as far as the source tells them. kHole stands for a part that only a run knows.

namespace att::openi {

/// Starts a path that the platform supplies, and is followed by the argument's or folder's name.
inline constexpr char kSupplied = '\x02';

inline std::string supplied(std::string_view name) { return kSupplied + std::string(name); }
/// That name, or "".
std::string_view supplierOf(std::string_view path);

/// Starts a path that is made from `__file__`, and is followed by its absolute form on this
/// machine.
inline constexpr std::string_view kAnchored = "/\x03";

/// As this machine has it.
std::string_view unanchored(std::string_view path);

inline bool isAddress(std::string_view path) {
  return path.starts_with("obs://") || path.starts_with("s3://");
}
bool isAbsolute(std::string_view path);
/// False if the path starts with a hole.
inline bool hasKnownStart(std::string_view path) { return !path.empty() && path[0] != kHole; }
/// Has a slash or an extension, and reads like no sentence or link.
bool looksLikePath(std::string_view text);

/// With forward slashes, and without `.`, `..` and a final slash. Wildcards become holes.
std::string normalPath(std::string_view path);
std::string joinedPath(std::string_view head, std::string_view tail);

// The rest take normal paths.

std::string folderPart(std::string_view path);
std::string_view namePart(std::string_view path);
bool hasExtension(std::string_view path);
/// The folders ahead of the first hole, or the whole path if it has none.
std::string knownPart(std::string_view path);
std::string commonFolder(std::string_view a, std::string_view b);

/// True if `path` is `folder` or under it, hole for hole.
bool liesIn(std::string_view path, std::string_view folder);
/// The same, if the holes may be filled to suit.
bool mayLieIn(std::string_view path, std::string_view folder);
bool mayBeSame(std::string_view a, std::string_view b);

/// For a message.
std::string shownPath(std::string_view path);

}  // namespace att::openi
