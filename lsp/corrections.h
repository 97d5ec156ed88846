#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analyzer/engine/finding.h"
#include "lsp/open_files.h"

namespace att {

/// What a whole project changed in the findings that its open files had by themselves.
class Corrections {
 public:
  Corrections(const OpenFiles& open, std::span<const fs::path> files,
              const std::vector<Finding>& alone, const std::vector<Finding>& whole);

  /// Makes the same changes to later findings, on the lines that no edit has touched since.
  void applyTo(std::vector<Finding>& alone, const OpenFiles& open) const;

 private:
  std::map<std::pair<fs::path, std::uint32_t>, std::string> texts_;  // By file and cell.
  std::vector<Finding> dropped_;
  std::vector<Finding> added_;
};

}  // namespace att
