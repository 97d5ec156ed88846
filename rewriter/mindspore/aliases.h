#pragma once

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
  [[nodiscard]] static bool isReadAfter(Place name, Place use);

 private:
  [[nodiscard]] Place viewedBy(Place expression) const;
  [[nodiscard]] Place baseOf(Place expression) const;
  [[nodiscard]] bool isOwnCopy(Place expression, int depth) const;
  [[nodiscard]] bool handsOutItsOwn(Place call) const;
  [[nodiscard]] bool keeps(Place read, Place write) const;
  [[nodiscard]] bool isKeptElsewhere(Place name, Place write) const;

  const Sorts& sorts_;
  const Mappings& mappings_ = Mappings::builtIn();
};

}  // namespace att::mindspore
