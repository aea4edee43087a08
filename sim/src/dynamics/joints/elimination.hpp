#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foretick::detail::mechanics {

/// Finds an order in which to eliminate the nodes of a graph that adds few edges: leaves first,
/// and then those with the fewest neighbours. A tree gains none.
class Elimination {
 public:
  void reset(std::size_t node_count);

  /// Two different nodes. A repeat changes nothing.
  void connect(std::uint32_t first, std::uint32_t second);

  /// Gives up, and returns false, rather than let a factorisation cost more than a constant times
  /// the edges. Its own work is bounded likewise.
  [[nodiscard]] bool find_order();

  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

  /// The neighbours that are left to the node at `place` in the order when its turn comes.
  [[nodiscard]] std::span<const std::uint32_t> later_neighbors(std::size_t place) const {
    return std::span(later_).subspan(later_starts_[place],
                                     later_starts_[place + 1] - later_starts_[place]);
  }

 private:
  static constexpr std::uint32_t list_end = UINT32_MAX;

  struct Node {
    std::uint32_t first_entry = list_end;
    std::uint32_t entry_count = 0;
    std::uint32_t degree = 0;  ///< Its entries, less those that are eliminated.
    bool eliminated = false;
  };

  /// In a node's list of neighbours.
  struct Entry {
    std::uint32_t neighbor;
    std::uint32_t next;
  };

  [[nodiscard]] bool are_connected(std::uint32_t first, std::uint32_t second);
  void add_entry(std::uint32_t node, std::uint32_t neighbor);
  void eliminate_up_to(std::uint32_t degree);
  void eliminate(std::uint32_t node);

  std::vector<Node> nodes_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> queue_;
  std::int64_t work_left_ = 0;

  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> later_;
  std::vector<std::uint32_t> later_starts_;
};

}  // namespace foretick::detail::mechanics
