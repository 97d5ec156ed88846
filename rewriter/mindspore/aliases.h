#pragma once

#include <map>
#include <set>
#include <vector>

#include "rewriter/mindspore/sorts.h"

namespace att::mindspore {

/// Who else would see it if torch wrote into a tensor. Where nobody would, a new value will do.
class Aliases {
 public:
  explicit Aliases(const Sorts& sorts) : sorts_(sorts) {}

  /// True unless the expression is the only way to the tensor's memory at `write`.
  [[nodiscard]] bool mayBeShared(Place tensor, Place write) const;
  /// True if `name += ...` is known to change what other code reads.
  [[nodiscard]] bool isUpdateSeen(Place name, Place update) const;
  /// True if the variable can be read once `use` has run.
  [[nodiscard]] bool isReadAfter(Place name, Place use) const;

 private:
  [[nodiscard]] const std::set<Place>& originsOf(Place name) const;
  [[nodiscard]] std::vector<Place> readsOf(Place name, const std::set<Place>& origins) const;
  [[nodiscard]] bool isReadAfterFrom(const std::set<Place>& origins, Place name, Place use) const;
  [[nodiscard]] bool isOtherTargetRead(Place assignment, std::string_view name, Place write) const;
  [[nodiscard]] Place viewedBy(Place expression) const;
  [[nodiscard]] Place baseOf(Place expression) const;
  [[nodiscard]] bool isOwnCopy(Place expression, int depth) const;
  [[nodiscard]] bool handsOutItsOwn(Place call) const;
  [[nodiscard]] bool keeps(Place read, Place write) const;
  [[nodiscard]] bool isKeptElsewhere(Place name, Place write) const;

  const Sorts& sorts_;
  const Mappings& mappings_ = Mappings::builtIn();
  mutable std::map<Place, std::set<Place>> origins_;
};

}  // namespace att::mindspore
