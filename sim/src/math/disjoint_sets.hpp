#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace foretick::detail {

/// Union-find over 0..n-1 that can also list a set's members.
class DisjointSets {
 public:
  void reset(std::size_t count) {
    parent_.resize(count);
    std::iota(parent_.begin(), parent_.end(), 0U);
    next_ = parent_;
    size_.assign(count, 1);
  }

  /// Union by size keeps this logarithmic without writing, so threads may share it.
  [[nodiscard]] std::uint32_t root(std::uint32_t item) const {
    while (parent_[item] != item) {
      item = parent_[item];
    }
    return item;
  }

  [[nodiscard]] std::uint32_t size_of(std::uint32_t item) const { return size_[root(item)]; }

  /// Returns whether they were in different sets.
  bool unite(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    if (a == b) {
      return false;
    }
    if (size_[a] < size_[b]) {
      std::swap(a, b);
    }
    parent_[b] = a;
    size_[a] += size_[b];
    std::swap(next_[a], next_[b]);  // Joins the two rings of members.
    return true;
  }

  template <class Visit>
  void for_each_member(std::uint32_t item, const Visit& visit) const {
    std::uint32_t member = item;
    do {
      visit(member);
      member = next_[member];
    } while (member != item);
  }

 private:
  std::vector<std::uint32_t> parent_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> size_;
};

}  // namespace foretick::detail
