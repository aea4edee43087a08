#pragma once

// The law that each role of row follows, in each phase of a substep. See `Row`.

#include "dynamics/joints/linkage.hpp"

namespace foretick::detail::mechanics {

/// How a mechanism is taken through a tick.
struct Pace {
  double dt = 0;
  double substep = 0;

  /// The share of a substep's forces that acts before its move: 1 among contacts, or else a half,
  /// which is accurate to the second order.
  double early_share = 1;

  double mending = 1;  ///< The share of a joint's error that one substep undoes.

  /// Whether rows are only swept. They then give like springs, or they would fight and never agree.
  bool is_soft = false;
};

/// Whether it is a limit with room to spare.
[[nodiscard]] bool is_clear(const Row& row);

/// For a blow, which is over before a motor or a spring can act. A limit may use up its room in
/// the time `horizon`.
void aim_at_blow(const Coupling& coupling, double horizon, Row& row);

/// For velocities that carry the bodies to where the joint is met. It leaves out the row's bend.
void aim_at_move(const Linkage& linkage, const Coupling& coupling, const Pace& pace, Row& row);

/// For velocities that keep it met from there on. The row keeps the impulse that it has so far.
void aim_at_rest(const Linkage& linkage, const Coupling& coupling, const Pace& pace, Row& row);

/// Has a row pass exactly this impulse.
void pin(Row& row, double impulse);

/// For a joint that breaks: has a row pass this share of its present impulse, or less if that
/// would drive it past its target.
void give_way(Row& row, double share);

/// Radians a second.
[[nodiscard]] double frequency_of_spring(const JointDefinition& joint);

}  // namespace foretick::detail::mechanics
