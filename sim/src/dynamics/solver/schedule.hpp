#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dynamics/solver/kernels.hpp"
#include "dynamics/solver/problem.hpp"
#include "math/buffer.hpp"

namespace foretick::detail::solver {

/// Where a contact is solved.
struct Seat {
  Batch& batch;
  std::size_t lane;
};

/// Colours contacts so that no two of a colour share a movable body, and packs each colour into
/// batches. A contact's colour depends only on the earlier contacts of its group, and colours are
/// solved in order, so what else is in a batch changes no bit.
class Schedule {
 public:
  /// Gives each movable body of `list` a slot, and each contact a seat that `take_seat` must fill.
  void rebuild(const Problem& problem, ContactList list);

  /// Fills in the bodies and the normal of the contact at `position` in the list.
  Seat take_seat(const Problem& problem, const SolverContact& contact, std::size_t position);

  [[nodiscard]] Seat seat(std::size_t position) {
    const Placement placement = placements_[position];
    return {batches_[runs_[placement.run].first_batch + placement.rank / batch_width],
            placement.rank % batch_width};
  }

  /// The body in each slot. The entry for `immovable_slot` means nothing.
  [[nodiscard]] std::span<const std::uint32_t> slot_bodies() const { return slot_bodies_; }

  [[nodiscard]] std::uint32_t slot_of(std::uint32_t body) const { return nodes_[body].slot; }

  /// Solves every contact once.
  void run(Pass pass, BodyTwists bodies);

 private:
  /// A body in the contact graph.
  struct Node {
    std::uint32_t slot = immovable_slot;
    std::uint32_t colors = 0;          ///< A bit for each of the first colours that it has taken.
    std::uint32_t overflow_count = 0;  ///< How many of the further colours it may no longer take.
    std::uint32_t anchor_count = 0;    ///< Its contacts with immovable bodies so far.
  };

  /// The contacts of one colour that have the same number of points.
  struct Run {
    std::uint32_t size = 0;
    std::uint32_t first_batch = 0;
  };

  struct Placement {
    std::uint32_t run;
    std::uint32_t rank;
  };

  /// Batches that are solved before the next stage begins.
  struct Stage {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool parallel = false;  ///< One large colour, and not a series of small ones.
  };

  Node& enter(const Problem& problem, std::uint32_t body);
  static std::size_t choose_run(Node& a, Node& b, std::uint32_t point_count);
  void lay_out_batches();
  void add_run(std::size_t run, bool anchored, std::uint32_t point_count);
  void add_stage(std::size_t begin, std::size_t end);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> slot_bodies_;
  std::vector<Run> runs_;
  Buffer<Placement> placements_;
  Buffer<Batch> batches_;
  std::vector<Stage> stages_;
};

}  // namespace foretick::detail::solver
