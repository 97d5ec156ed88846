#include "analyzer/syntax/known_shapes.h"

#include <mutex>

#include "analyzer/syntax/shape_parts.h"

namespace att::syntax {

std::shared_ptr<KnownShapes> KnownShapes::current() {
  constexpr std::size_t kMostBytes = std::size_t{24} << 20;
  constexpr std::size_t kLongestKept = 60;
  static std::mutex choosing;
  static std::shared_ptr<KnownShapes> chosen = std::make_shared<KnownShapes>();
  const std::lock_guard lock(choosing);
  const std::shared_ptr<KnownShapes> old = chosen;
  const std::shared_lock reading(old->lock_);
  if (old->bytes_ <= kMostBytes) return chosen;
  // Short shapes come again most often, and there are few of them.
  chosen = std::make_shared<KnownShapes>();
  for (const auto& [shape, walk] : old->walks_) {
    if (shape.size() <= kLongestKept && chosen->bytes_ < kMostBytes / 2) chosen->add(shape, walk);
  }
  return chosen;
}

std::vector<const Walk*> KnownShapes::find(const Mask& mask, std::size_t clauses) const {
  std::vector<const Walk*> walks(clauses);
  const std::shared_lock reading(lock_);
  for (std::size_t clause = 0; clause < clauses; ++clause)
    walks[clause] = lookup(walks_, mask.shapeOf(clause));
  return walks;
}

std::variant<const Walk*, std::size_t> KnownShapes::walkOf(std::string_view shape, std::size_t from,
                                                           int depth) {
  // Each level keeps a copy of all that lies within it.
  constexpr int kDeepestPart = 4;
  if (const std::shared_lock reading(lock_); const Walk* known = lookup(walks_, shape))
    return known;
  const auto walkOfPart = [&](std::string_view part, std::size_t start) {
    const auto walk = walkOf(part, depth + 1 < kDeepestPart ? start : part.size(), depth + 1);
    return walk.index() == 0 ? std::get<const Walk*>(walk) : nullptr;
  };
  std::optional<Walk> joined = walkFromParts(shape, from, walkOfPart);
  const auto parsed = joined ? std::move(*joined) : parseShape(shape);
  if (const std::size_t* fitting = std::get_if<std::size_t>(&parsed)) return *fitting;
  const std::lock_guard writing(lock_);
  return &add(shape, std::get<Walk>(parsed));
}

const Walk& KnownShapes::add(std::string_view shape, const Walk& walk) {
  constexpr std::size_t kEntryBytes = 96;
  const auto [entry, added] = walks_.try_emplace(std::string(shape), walk);
  if (added) bytes_ += kEntryBytes + shape.size() + walk.size() * sizeof(Step);
  return entry->second;
}

}  // namespace att::syntax
