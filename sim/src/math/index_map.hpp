#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace foretick::detail {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// Numbers keys 0, 1, 2... as they are first seen. Clearing it costs only what it held, so one
/// instance can serve thousands of small jobs and the odd huge one.
class IndexMap {
 public:
  /// The key's number, or `no_index`.
  [[nodiscard, gnu::always_inline]] std::uint32_t find(std::uint64_t key) const {
    return slots_[slot_of(key)];
  }

  /// The key's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(std::uint64_t key) {
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot != no_index) {
      return {slot, false};
    }
    const auto number = static_cast<std::uint32_t>(keys_.size());
    slot = number;
    keys_.push_back(key);
    if (keys_.size() * 4 > slots_.size()) {
      grow();
    }
    return {number, true};
  }

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] const std::vector<std::uint64_t>& keys() const { return keys_; }

  void clear() {
    // Last in, first out: each key's probe sequence is still whole when it is removed.
    for (; !keys_.empty(); keys_.pop_back()) {
      slots_[slot_of(keys_.back())] = no_index;
    }
  }

 private:
  [[nodiscard, gnu::always_inline]] std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = ((key ^ (key >> 32U)) * 0x9e3779b97f4a7c15U >> 32U) & mask;
    while (slots_[slot] != no_index && keys_[slots_[slot]] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void grow() {
    slots_.assign(slots_.size() * 4, no_index);
    for (std::uint32_t number = 0; number < keys_.size(); ++number) {
      slots_[slot_of(keys_[number])] = number;
    }
  }

  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, no_index);
};

}  // namespace foretick::detail
