#include "analyzer/source/notebook.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "analyzer/base/strings.h"
#include "analyzer/base/unicode.h"

namespace att {
namespace {

struct RawCell {
  bool isCode = false;
  bool isList = false;
  std::vector<std::pair<ByteRange, std::string>> pieces;
};

std::string escaped(std::string_view text) {
  const std::string quoted = nlohmann::json(text).dump();
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

std::variant<Notebook, JsonError> Notebook::read(std::string_view json) {
  std::map<std::size_t, RawCell> rawCells;
  bool isPython = true;
  bool isOldFormat = false;
  std::optional<JsonError> oddSource;
  const auto visit = [&](const std::vector<JsonStep>& path, const std::string& value,
                         ByteRange range) {
    if (path.size() < 3) return;
    isOldFormat = isOldFormat || path[0].key == "worksheets";
    if (path[0].key == "metadata" && path[1].key == "language_info" && path[2].key == "name") {
      isPython = value.starts_with("python");
    }
    const std::optional<std::size_t> index = path[1].index;
    if (path[0].key != "cells" || !index) return;
    RawCell& cell = rawCells[*index];
    if (path[2].key == "cell_type") cell.isCode = value == "code";
    if (path[2].key != "source") return;
    const bool isNextLine = path.size() == 4 && path[3].index == cell.pieces.size() &&
                            (cell.isList || cell.pieces.empty());
    if (!isNextLine && (path.size() > 3 || !cell.pieces.empty()) && !oddSource)
      oddSource =
          JsonError{range.begin, "a cell needs one `source`, a string or a list of strings"};
    cell.isList = path.size() > 3;
    cell.pieces.emplace_back(range, value);
  };
  if (std::optional<JsonError> error = visitJsonStrings(json, visit)) return std::move(*error);
  if (oddSource) return std::move(*oddSource);
  if (isOldFormat) return JsonError{0, "nbformat 3; `jupyter nbconvert --to notebook` upgrades it"};

  const std::string_view afterKey = json.substr(std::min(json.find("\"cells\""), json.size()));
  if (rawCells.empty() &&
      !afterKey.substr(std::min(afterKey.find_first_not_of("\"cels: \t\n"), afterKey.size()))
           .starts_with('['))
    return JsonError{0, "no `cells` list"};

  Notebook notebook;
  for (const auto& [index, cell] : rawCells) {
    if (!isPython || !cell.isCode || cell.pieces.empty()) continue;
    const auto begin = static_cast<std::uint32_t>(notebook.text_.size());
    for (const auto& [range, value] : cell.pieces) notebook.append(json, range, value);
    notebook.cells_.push_back({static_cast<std::uint32_t>(index + 1),
                               {begin, static_cast<std::uint32_t>(notebook.text_.size())},
                               cell.isList});
    notebook.text_ += '\n';
  }
  notebook.python_ = notebook.shell_ = notebook.text_;
  for (const Cell& cell : notebook.cells_)
    splitMagics(cell.range, notebook.python_, notebook.shell_);
  return notebook;
}

void Notebook::append(std::string_view json, ByteRange range, std::string_view value) {
  const auto anchor = [&](std::uint32_t at) {
    anchors_.push_back({static_cast<std::uint32_t>(text_.size()), at});
  };
  anchor(range.begin);
  for (std::uint32_t at = range.begin; at < range.end;) {
    const bool isEscape = json[at] == '\\';
    const std::size_t size = isEscape ? offsetOfCharacter(value, 1) : 1;
    // A character outside the basic plane is written as two \u escapes.
    const std::uint32_t written = !isEscape ? 1 : json[at + 1] != 'u' ? 2 : size == 4 ? 12 : 6;
    const bool isDropped = value.starts_with("\r\n");
    if (!isDropped) text_ += value[0] == '\r' ? "\n" : value.substr(0, size);
    value.remove_prefix(size);
    at += written;
    if (isEscape && !isDropped) anchor(at);
  }
}

const Notebook::Cell* Notebook::cellAt(std::uint32_t offset) const {
  const auto next = std::ranges::upper_bound(cells_, offset, {},
                                             [](const Cell& cell) { return cell.range.begin; });
  return next == cells_.begin() ? nullptr : &*(next - 1);
}

std::uint32_t Notebook::jsonOffset(std::uint32_t offset) const {
  const Anchor anchor = *(std::ranges::upper_bound(anchors_, offset, {}, &Anchor::text) - 1);
  return anchor.json + (offset - anchor.text);
}

Edit Notebook::keptInItsCell(Edit edit) const {
  if (!edit.range.empty()) {
    // Removing a last line must not take the newline that only parts the cells.
    edit.range.end = std::min(edit.range.end, cellAt(edit.range.begin)->range.end);
  } else if (edit.text.ends_with('\n') && edit.range.begin > 0) {
    // Lines that follow a cell's last line belong to that cell.
    const std::uint32_t end = cellAt(edit.range.begin - 1)->range.end;
    if (end + 1 == edit.range.begin)
      edit = {{end, end}, "\n" + edit.text.substr(0, edit.text.find_last_not_of('\n') + 1)};
  } else if (edit.text.ends_with('\n') && text_.starts_with("%%")) {
    const auto secondLine = static_cast<std::uint32_t>(text_.find('\n') + 1);
    return keptInItsCell({{secondLine, secondLine}, edit.text});
  }
  return edit;
}

std::vector<Edit> Notebook::editsOfJson(std::string_view json, std::span<const Edit> edits) const {
  std::vector<Edit> result;
  for (const Edit& original : edits) {
    const Edit edit = keptInItsCell(original);
    const ByteRange range{jsonOffset(edit.range.begin), jsonOffset(edit.range.end)};
    std::string lineBreak = "\\n";
    if (cellAt(edit.range.begin)->isList && hasSubstring(edit.text, "\n")) {
      // A new item of the list, laid out like the one that is being split.
      const std::string_view line = json.substr(json.substr(0, range.begin).rfind('\n') + 1);
      const std::size_t indent = line.find_first_not_of(" \t");
      lineBreak += line[indent] == '"' && !line.substr(indent).starts_with("\"source\"")
                       ? "\",\n" + std::string(line.substr(0, indent)) + "\""
                       : "\", \"";
    }
    std::vector<std::string> lines;
    for (const std::string_view line : split(edit.text, '\n')) lines.push_back(escaped(line));
    result.push_back({range, join(lines, lineBreak)});
  }
  std::ranges::stable_sort(result, {}, &Edit::range);
  return result;
}

}  // namespace att
