#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/engine/rule.h"
#include "analyzer/fixes/fix.h"
#include "analyzer/semantic/call_graph.h"
#include "analyzer/source/disk.h"
#include "analyzer/source/source_text.h"

namespace att {

struct Related {
  fs::path path;
  std::uint32_t line = 0;
  Message message;

  bool operator==(const Related&) const = default;
};

/// An edit as reports give it.
struct PlacedEdit {
  Position start;
  Position end;
  std::string text;
  std::uint32_t cell = 0;
};

struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::Warning;
  fs::path path;
  std::uint32_t cell = 0;  // In a notebook, counted from 1; positions are then within the cell.
  Position start;
  Position end;
  ByteRange range;              // In the decoded text.
  std::uint32_t savedLine = 0;  // Differs from `start` in a notebook.
  std::uint64_t lineHash = 0;   // Of the code around the place, whatever its spacing.
  std::string sourceLine;       // The first line of the place, cut to a window if it is very long.
  std::uint32_t sourceColumn = 1;  // The column at which `sourceLine` starts.
  std::string subject;             // The API, variable or key, else the flagged text.
  Message message;
  Message remedy;
  std::vector<Related> related;

  std::optional<Fix> fix;
  std::vector<PlacedEdit> placedEdits;
  std::string fixedLine;  // `sourceLine` after this fix alone; "" if it does not change.
  Cell group = kNoCell;   // Fixes of one group are applied together or not at all.
  Standing standing;
  Digest content;         // Of the file's bytes, when it was found.
  bool silenced = false;  // By a comment or the config. It is dropped before any report.

  [[nodiscard]] bool isFixable(bool allowUnsafe) const { return fix && (fix->safe || allowUnsafe); }
  void dropFix();

  /// Names the finding within its file, wherever its line moves. Equal lines share one.
  [[nodiscard]] std::string fingerprint() const;
};

/// Fills in the place, the source line and how the fix looks.
void locate(Finding& finding, const SourceText& source, ByteRange range);

/// By file, place and rule.
void sortFindings(std::vector<Finding>& findings);

}  // namespace att
