#pragma once

#include <vector>

#include "analyzer/semantic/model.h"

namespace att {

/// Finds the parts of a file that an NPU host is not meant to run, because the code beside them
/// already handles the NPU: the CUDA arm of `if cuda ... elif npu ...`, the "cuda" entry of a
/// table that has an "npu" entry. They are neither reported nor rewritten.
///
/// A test counts as an NPU test by its strings and by the words in its names, since helpers such
/// as `is_torch_npu_available` come from any number of libraries.
class Guards {
 public:
  explicit Guards(const Model& model);

  [[nodiscard]] bool isOffNpu(NodeId node) const { return !offNpu_.empty() && offNpu_[node]; }

  /// True if `place` runs only after a test that CUDA or the NPU is there.
  [[nodiscard]] bool needsAccelerator(NodeId place) const;

 private:
  enum Mention : std::uint8_t { kCuda = 1, kNpu = 2 };

  [[nodiscard]] unsigned ownMentions(NodeId node) const;
  [[nodiscard]] unsigned mentionsOfWord(std::string_view word) const;
  /// True if an NPU host always gives `test` this outcome.
  [[nodiscard]] bool holdsOnNpu(NodeId test, bool outcome, int depth = 0) const;
  [[nodiscard]] bool provesAccelerator(NodeId test, int depth) const;
  void markBranch(NodeId branch);
  void markSiblingBranches(NodeId block);
  void markAlternatives(NodeId parent, Role role);
  void markDefaultAmongChoices(NodeId call);
  void markHandlers(NodeId tryStatement);
  void mark(NodeId node);

  const Model& model_;
  const Tree& tree_;
  std::vector<unsigned char> mentions_;  // Of each node's whole subtree.
  std::vector<bool> offNpu_;
};

}  // namespace att
