#pragma once

#include <vector>

#include "dynamics/solver/constraint.hpp"
#include "math/buffer.hpp"

namespace foretick::detail::solver {

/// Colours contacts so that no two of a colour share a movable body. A contact's colour depends
/// only on the earlier contacts of its group. Those with immovable bodies have colours of their
/// own.
class Coloring {
 public:
  void rebuild(const Problem& problem);

  /// A *run* is the contacts of one colour, anchored or not, that have the same number of points.
  static constexpr std::uint32_t runs_per_color = 4;

  static constexpr std::uint32_t run_index(std::uint32_t color, bool anchored,
                                           std::uint32_t point_count) {
    return color * runs_per_color + (anchored ? 2 : 0) + (point_count - 1);
  }

  [[nodiscard]] std::uint32_t run_of(std::uint32_t contact) const { return runs_[contact]; }

 private:
  /// A body in the contact graph.
  struct Node {
    std::uint32_t colors = 0;          ///< A bit for each of the first colours that it has taken.
    std::uint32_t overflow_count = 0;  ///< How many of the further colours it may no longer take.
    std::uint32_t anchor_count = 0;    ///< Its contacts with immovable bodies so far.
  };

  [[nodiscard]] static std::uint32_t take_color(Node& a, Node& b);

  std::vector<Node> nodes_;
  Buffer<std::uint32_t> runs_;
};

}  // namespace foretick::detail::solver
