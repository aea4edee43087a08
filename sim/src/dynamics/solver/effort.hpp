#pragma once

// How hard the solver works on a group. It follows from that group alone, and is capped, so that
// a tick's work stays in proportion to its contacts.

#include "dynamics/solver/constraint.hpp"

namespace foretick::detail::solver {

inline constexpr int least_substeps = 4;
inline constexpr int most_substeps = 64;

/// What a group's mechanisms ask of it.
struct JointNeeds {
  double substeps = 0;
  double shock = 0;  ///< As for a contact, of a limit that is reached with cargo on board.
  std::uint32_t count = 0;
  std::uint32_t rigid_joints = 0;  ///< Those that pass a blow on at once.
  bool is_solved = false;          ///< It has no contacts, and its motions are written already.
};

struct ContactSummary {
  void add(const ConstraintTraits& contact) {
    ++contacts;
    beds += contact.is_bed ? 1U : 0U;
    shock = std::max(shock, contact.shock);
    is_anchored |= contact.is_anchored();
    overlaps |= contact.needs_parting;
    bounces |= contact.bounces;
  }

  std::uint32_t contacts = 0;
  std::uint32_t beds = 0;
  float shock = 0;
  bool is_anchored = false;
  bool overlaps = false;
  bool bounces = false;
};

/// What is known of a group before it is solved.
struct GroupSummary : ContactSummary {
  void add(const SolverBody& body) {
    ++bodies;
    least_inverse_mass = std::min(least_inverse_mass, body.inverse_mass);
    most_inverse_mass = std::max(most_inverse_mass, body.inverse_mass);
    least_thickness = std::min(least_thickness, body.thickness);
    most_thickness = std::max(most_thickness, body.thickness);
    lowest = std::min(lowest, body.height);
    highest = std::max(highest, body.height);
    pull_squared = std::max(pull_squared, length_squared(body.acceleration));
  }

  std::uint32_t bodies = 0;
  double least_inverse_mass = infinity;
  double most_inverse_mass = 0;
  double least_thickness = infinity;
  double most_thickness = 0;
  double lowest = infinity;
  double highest = -infinity;
  double pull_squared = 0;  ///< Of the greatest acceleration.
  JointNeeds joints{};
};

/// Whether most of its bodies lie flat on others, as in a wall and not in a heap.
[[nodiscard]] inline bool is_masonry(const GroupSummary& group) {
  return group.beds > 0.8 * group.bodies;
}

/// A power of two.
[[nodiscard]] int substeps_for(const GroupSummary& group, double dt);

/// The most passes with which to absorb a blow before the substeps; 0 to leave it to them.
[[nodiscard]] int shock_passes_for(const GroupSummary& group, double dt);

/// The speed of approach that those passes may leave.
[[nodiscard]] double shock_tolerance_for(const GroupSummary& group, double dt);

}  // namespace foretick::detail::solver
