#pragma once

#include <array>
#include <span>
#include <vector>

#include "dynamics/bodies/body_table.hpp"

namespace foretick::detail {

/// A tick's live joints, with their ends as bodies. It is kept while no entity or joint comes,
/// goes, wakes or falls asleep.
class JointGraph {
 public:
  /// As `Joint::ends`, with `no_index` for the world.
  using Ends = std::array<Body, 3>;

  void update(const BodyTable& bodies);

  /// By row of the live joints.
  [[nodiscard]] std::span<const Ends> ends() const { return ends_; }

  /// The dynamic bodies among those ends, once each and in order. All are awake.
  [[nodiscard]] std::span<const Body> held_bodies() const { return held_; }

  /// False only if no joint has both a held body and `other`.
  [[nodiscard]] bool may_join(Body held, Body other) const {
    return (partners_[held] & bit_of(other)) != 0;
  }

 private:
  [[nodiscard]] static std::uint64_t bit_of(Body body) { return std::uint64_t{1} << (body % 64); }

  [[nodiscard]] bool is_current(const BodyTable& bodies) const;

  std::vector<Ends> ends_;
  std::vector<Body> held_;
  std::vector<std::uint64_t> partners_;  // By awake body: the bits of its joints' ends.

  // What it was made from.
  JointTable joints_;
  std::array<std::weak_ptr<const Roster>, 3> rosters_;
  Body first_fixed_ = 0;
};

}  // namespace foretick::detail
