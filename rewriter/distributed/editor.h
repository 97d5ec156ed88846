#pragma once

#include <map>
#include <set>

#include "analyzer/fixes/fix.h"
#include "analyzer/fixes/import_placer.h"
#include "rewriter/distributed/program.h"
#include "rewriter/distributed/recipes.h"

namespace att::distributed {

/// Edits to one file that may nest: expressions inside wrappers, and statements inside blocks.
class Editor {
 public:
  Editor(const ProgramFile& file, const Recipe& recipe)
      : root_{&file, 0}, recipe_(recipe), placer_(*file.model, true) {}

  /// The code with each `$name` spelt for this file, which gets the helpers and imports it needs.
  std::string spell(std::string_view code);

  void wrap(NodeId expression, std::string before, std::string after);
  void replace(ByteRange range, std::string text) {
    replacements_.insert({range, std::move(text)});
  }

  // The next three need a statement that owns its lines.
  void addBefore(NodeId statement, std::string line) { before_[statement].insert(std::move(line)); }
  void addAfter(NodeId statement, std::string line) { after_[statement].insert(std::move(line)); }
  /// Makes the statement the body of `header`, such as "if x:".
  void nest(NodeId statement, const std::string& header);

  /// Code that follows the helpers.
  void addStart(std::string code) { start_ = std::move(code); }

  /// Sorted and disjoint.
  [[nodiscard]] std::vector<Edit> edits() const;

 private:
  std::string helper(const std::string& name, std::size_t order);
  [[nodiscard]] std::string levels(NodeId statement, std::size_t count) const;
  [[nodiscard]] std::size_t depthOf(NodeId statement) const;
  [[nodiscard]] std::vector<std::uint32_t> linesOf(NodeId statement) const;

  Place root_;
  const Recipe& recipe_;
  ImportPlacer placer_;
  Fix preamble_;
  std::map<std::string, std::string> helperNames_;
  std::set<std::tuple<NodeId, std::string, std::string>> wrappers_;
  std::set<Edit> replacements_;
  std::map<NodeId, std::set<std::string>> before_;
  std::map<NodeId, std::set<std::string>> after_;
  std::map<NodeId, Names> headers_;
  std::string start_;
};

}  // namespace att::distributed
