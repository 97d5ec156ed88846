#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace att {

/// A set in one block, for small values that are copied and united far more often than added.
/// Every change ends the life of its iterators.
template <typename T>
class SortedSet {
 public:
  SortedSet() = default;
  SortedSet(std::initializer_list<T> values) : SortedSet(std::vector<T>(values)) {}
  explicit SortedSet(std::vector<T> values) : values_(std::move(values)) {
    std::ranges::sort(values_);
    values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
  }

  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] auto lowerBound(const T& value) const {
    return std::lower_bound(begin(), end(), value);
  }
  [[nodiscard]] bool contains(const T& value) const {
    return std::binary_search(begin(), end(), value);
  }

  void insert(const T& value) {
    const auto at = lowerBound(value);
    if (at == end() || *at != value) values_.insert(at, value);
  }
  void merge(const SortedSet& other) {
    if (std::ranges::includes(values_, other.values_)) return;
    std::vector<T> united;
    united.reserve(values_.size() + other.values_.size());
    std::ranges::set_union(values_, other.values_, std::back_inserter(united));
    values_ = std::move(united);
  }
  bool erase(const T& value) { return std::erase(values_, value) > 0; }
  void eraseIf(const auto& isUnwanted) { std::erase_if(values_, isUnwanted); }
  void clear() { values_.clear(); }

 private:
  std::vector<T> values_;
};

}  // namespace att
