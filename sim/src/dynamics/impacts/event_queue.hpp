#pragma once

#include <vector>

#include "dynamics/impacts/seed.hpp"

namespace foretick::detail {

/// The seeds of an island, in order of time and then of ids.
class EventQueue {
 public:
  /// Of a seed's two bodies and their relation. It holds only while they stay as they were.
  using Versions = std::array<std::uint32_t, 3>;

  struct Pending {
    Seed seed{};
    Versions versions{};
    std::array<std::uint32_t, 2> next{};  ///< In the lists of its two bodies.
  };

  void clear();
  void push(const Seed& seed, IdPair ids, Versions versions);

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] double next_time() const { return empty() ? infinity : heap_.front().time; }

  /// Valid until the next `push`.
  [[nodiscard]] const Pending& pop();

  /// Calls `visit` with the seeds of a body, in no set order. One for which it returns false has
  /// gone stale, and is not visited again.
  void for_each_of(Body body, FunctionRef<bool(const Pending&)> visit);

 private:
  struct Entry {
    double time = 0;
    IdPair ids{};
    std::uint32_t pending = 0;

    /// The reverse of the order of events, as a heap wants. No two entries tie, since each
    /// standard library breaks ties in its own way.
    bool operator<(const Entry& other) const {
      if (time != other.time) {
        return time > other.time;
      }
      return ids != other.ids ? ids > other.ids : pending > other.pending;
    }
  };

  void link(std::uint32_t place);

  Buffer<Entry> heap_;
  Buffer<Pending> pending_;
  std::vector<std::uint32_t> free_;

  // Few islands have two events in one instant, so the lists are made when first asked for.
  bool has_lists_ = false;
  IndexMap list_numbers_;
  std::vector<std::uint32_t> list_heads_;
};

}  // namespace foretick::detail
