#pragma once

#include <array>
#include <span>
#include <vector>

#include "dynamics/bodies/body_table.hpp"

namespace foretick::detail {

/// A tick's live joints, with their ends as bodies. It is kept while no entity or joint comes, goes,
/// wakes or falls asleep.
class JointGraph {
 public:
  /// As `Joint::ends`, with `no_index` for the world.
  using Ends = std::array<Body, 3>;

  void update(const BodyTable& bodies);

  /// By row of the live joints.
  [[nodiscard]] std::span<const Ends> ends() const { return ends_; }

  /// The dynamic bodies among those ends, once each and in order. All are awake.
  [[nodiscard]] std::span<const Body> held_bodies() const { return held_; }

 private:
  [[nodiscard]] bool is_current(const State& state) const;

  std::vector<Ends> ends_;
  std::vector<Body> held_;
  std::vector<std::uint8_t> is_held_;

  // What it was made from.
  JointTable joints_;
  std::array<std::weak_ptr<const Roster>, 3> rosters_;
};

}  // namespace foretick::detail
