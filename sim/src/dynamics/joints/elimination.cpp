#include "dynamics/joints/elimination.hpp"

#include <utility>

#include "math/assert.hpp"

namespace foretick::detail::mechanics {
namespace {

// Work is counted in steps along lists. A product of two blocks is worth several.
constexpr std::int64_t work_per_product = 8;
constexpr std::int64_t work_per_edge = 12 * work_per_product;
constexpr std::int64_t work_for_any_graph = 1024 * work_per_product;

constexpr std::uint32_t highest_degree = 16;

}  // namespace

void Elimination::reset(std::size_t node_count) {
  nodes_.assign(node_count, {});
  entries_.clear();
  order_.clear();
  later_.clear();
  later_starts_.assign(1, 0);
  work_left_ = work_for_any_graph;
}

void Elimination::connect(std::uint32_t first, std::uint32_t second) {
  FORETICK_ASSERT(first != second);
  if (order_.empty() && work_left_ >= 0) {
    work_left_ += work_per_edge;
  }
  if (work_left_ >= 0 && !are_connected(first, second)) {
    add_entry(first, second);
    add_entry(second, first);
  }
}

bool Elimination::find_order() {
  for (std::uint32_t degree = 1; degree <= highest_degree && order_.size() < nodes_.size();
       ++degree) {
    eliminate_up_to(degree);
  }
  return order_.size() == nodes_.size() && work_left_ >= 0;
}

bool Elimination::are_connected(std::uint32_t first, std::uint32_t second) {
  if (nodes_[first].entry_count > nodes_[second].entry_count) {
    std::swap(first, second);
  }
  work_left_ -= nodes_[first].entry_count;
  for (std::uint32_t at = nodes_[first].first_entry; at != list_end; at = entries_[at].next) {
    if (entries_[at].neighbor == second) {
      return true;
    }
  }
  return false;
}

void Elimination::add_entry(std::uint32_t node, std::uint32_t neighbor) {
  const auto at = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({neighbor, std::exchange(nodes_[node].first_entry, at)});
  ++nodes_[node].entry_count;
  ++nodes_[node].degree;
}

void Elimination::eliminate_up_to(std::uint32_t degree) {
  const auto is_ready = [&](std::uint32_t node) {
    return !nodes_[node].eliminated && nodes_[node].degree <= degree;
  };

  queue_.clear();
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    if (is_ready(node)) {
      queue_.push_back(node);
    }
  }
  for (std::size_t next = 0; next < queue_.size() && work_left_ >= 0; ++next) {
    if (is_ready(queue_[next])) {
      eliminate(queue_[next]);
      const auto neighbors = later_neighbors(order_.size() - 1);
      queue_.insert(queue_.end(), neighbors.begin(), neighbors.end());
    }
  }
}

void Elimination::eliminate(std::uint32_t node) {
  nodes_[node].eliminated = true;
  order_.push_back(node);
  for (std::uint32_t at = nodes_[node].first_entry; at != list_end; at = entries_[at].next) {
    const std::uint32_t neighbor = entries_[at].neighbor;
    if (!nodes_[neighbor].eliminated) {
      later_.push_back(neighbor);
      --nodes_[neighbor].degree;
    }
  }
  later_starts_.push_back(static_cast<std::uint32_t>(later_.size()));

  const auto neighbors = later_neighbors(order_.size() - 1);
  for (std::size_t i = 0; i < neighbors.size(); ++i) {
    work_left_ -= work_per_product * static_cast<std::int64_t>(i + 1);
    for (const std::uint32_t other : neighbors.first(i)) {
      connect(other, neighbors[i]);
    }
  }
}

}  // namespace foretick::detail::mechanics
