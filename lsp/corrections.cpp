#include "lsp/corrections.h"

#include <algorithm>
#include <tuple>

namespace att {
namespace {

/// Follows lines through the edits between two texts, taken as one.
class LineShift {
 public:
  LineShift(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> was = split(before, '\n');
    const std::vector<std::string_view> is = split(after, '\n');
    const std::size_t fewest = std::min(was.size(), is.size());
    while (kept_ < fewest && was[kept_] == is[kept_]) ++kept_;
    std::size_t tail = 0;
    while (kept_ + tail < fewest && was[was.size() - 1 - tail] == is[is.size() - 1 - tail]) ++tail;
    endBefore_ = was.size() - tail;
    endAfter_ = is.size() - tail;
  }

  /// False if the line was edited.
  bool move(std::uint32_t& line) const {
    if (line <= endBefore_) return line <= kept_;
    line = static_cast<std::uint32_t>(line - endBefore_ + endAfter_);
    return true;
  }

 private:
  std::size_t kept_ = 0;  // Lines before the edit, like the next two before its end.
  std::size_t endBefore_ = 0;
  std::size_t endAfter_ = 0;
};

auto placeOf(const Finding& finding) { return std::tie(finding.path, finding.cell, finding.start); }

bool holdsAlike(const std::vector<Finding>& sorted, const Finding& wanted) {
  const auto shown = [](const Finding& one) {
    return std::tie(one.rule, one.end, one.severity, one.message, one.remedy, one.related);
  };
  return std::ranges::any_of(std::ranges::equal_range(sorted, placeOf(wanted), {}, placeOf),
                             [&](const Finding& one) { return shown(one) == shown(wanted); });
}

std::vector<Finding> without(std::vector<Finding> findings, const std::vector<Finding>& sorted) {
  std::erase_if(findings, [&](const Finding& finding) { return holdsAlike(sorted, finding); });
  return findings;
}

}  // namespace

Corrections::Corrections(const OpenFiles& open, std::span<const fs::path> files,
                         const std::vector<Finding>& alone, const std::vector<Finding>& whole)
    : dropped_(without(alone, whole)), added_(without(whole, alone)) {
  if (dropped_.empty() && added_.empty()) return;
  for (const fs::path& path : files) {
    for (const TextPlace& place : open.textsOf(path))
      texts_[{path, place.cell}] = place.text->buffer.text();
  }
}

void Corrections::applyTo(std::vector<Finding>& alone, const OpenFiles& open) const {
  std::map<std::pair<fs::path, std::uint32_t>, LineShift> shifts;
  for (const auto& entry : open.files()) {
    for (const TextPlace& place : open.textsOf(entry.first)) {
      if (const std::string* before = lookup(texts_, std::pair(place.path, place.cell)))
        shifts.try_emplace({place.path, place.cell}, *before, place.text->buffer.text());
    }
  }
  const auto moved = [&](const std::vector<Finding>& findings) {
    std::vector<Finding> untouched;
    for (Finding finding : findings) {
      const LineShift* own = lookup(shifts, std::pair(finding.path, finding.cell));
      if (own == nullptr || !own->move(finding.start.line) || !own->move(finding.end.line))
        continue;
      for (Related& related : finding.related) {
        if (const LineShift* shift = lookup(shifts, std::pair(related.path, std::uint32_t{0})))
          shift->move(related.line);
      }
      untouched.push_back(std::move(finding));
    }
    return untouched;
  };
  alone = without(std::move(alone), moved(dropped_));
  for (Finding& finding : without(moved(added_), alone)) alone.push_back(std::move(finding));
  sortFindings(alone);
}

}  // namespace att
