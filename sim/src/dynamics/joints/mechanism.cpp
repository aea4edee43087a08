#include "dynamics/joints/mechanism.hpp"

#include <algorithm>

#include "dynamics/joints/drives.hpp"
#include "dynamics/joints/tautness.hpp"
#include "state/ranges.hpp"

namespace foretick::detail::mechanics {
namespace {

/// A push is solved again, a few times, while its move would leave an error of this share of a
/// joint's size.
constexpr double bend_tolerance = 0x1p-14;
constexpr int most_pushes = 4;

/// So many times over, only the weakest joints break, since that may relieve the others.
constexpr int careful_breaks = 4;
constexpr int most_breaks = 8;

/// The share of a joint's present impulses that its strength has room for, if below 1.
double bearable_share(const Linkage& linkage, const Coupling& coupling, double dt) {
  const JointDefinition& joint = coupling.definition();
  if (!joint.can_break() || coupling.is_broken()) {
    return 1;
  }
  const auto share_of = [](double room, double impulse) {
    return impulse > std::max(room, 0.0) ? std::max(room, 0.0) / impulse : 1;
  };
  const Burden burden = linkage.burden_of(coupling);
  return std::min(share_of(joint.break_force * dt - coupling.passed.linear, burden.linear),
                  share_of(joint.break_torque * dt - coupling.passed.angular, burden.angular));
}

/// Sets the impulse that a row is expected to pass in a substep, and guesses its grip from that.
void recall(const Coupling& coupling, const Pace& pace, Row& row) {
  const Demand& demand = row.demand;
  const double stored =
      demand.warm == warm_none ? 0 : coupling.joint->stress->impulses[demand.warm];
  const double most = pace.substep * demand.strength;
  row.last_impulse =
      std::clamp(stored * coupling.mass * (pace.substep / pace.dt),
                 demand.role == Role::lower ? 0 : -most, demand.role == Role::upper ? 0 : most);

  // A chain of ropes that are just straight would otherwise come taut at one link a round.
  const double slack = 0x1p-16 * (is_angular(demand.measure) ? 1 : coupling.size);
  const bool is_idle = row.last_impulse == 0 && std::abs(row.value - demand.goal) > slack;
  const bool is_spent = std::abs(row.last_impulse) > 0.999 * most;
  if ((demand.role == Role::lower && is_idle) || (is_spent && row.last_impulse < 0)) {
    row.grip = Grip::at_least;
  } else if ((demand.role == Role::upper && is_idle) || is_spent) {
    row.grip = Grip::at_most;
  } else {
    row.grip = Grip::holding;
  }
}

/// What is no number becomes 0.
double capped(double value, double most) {
  return std::isnan(value) ? 0 : std::clamp(value, -most, most);
}

/// Undoes a `pin` that was for a while only. Returns whether there was one.
bool unpin(Row& row) {
  const bool was_pinned = row.least == row.most && row.grip != Grip::holding;
  row.grip = was_pinned ? Grip::holding : row.grip;
  return was_pinned;
}

}  // namespace

template <class Visit>
void Mechanism::for_each_drive(const Visit& visit) {
  if (!has_drives_) {
    return;
  }
  for (Coupling& coupling : linkage_.couplings) {
    if (is_pushing_drive(coupling.definition()) && !coupling.is_broken()) {
      visit(coupling);
    }
  }
}

void Mechanism::load(std::span<const SolverBody> bodies, solver::IndexList members,
                     std::span<const std::uint32_t> ranks, std::span<SolverJoint* const> joints) {
  linkage_.load(bodies, members, ranks, joints);
  solver_.lay_out(linkage_);
  solves_ = 0;
  can_break_ = std::ranges::any_of(joints, &JointDefinition::can_break,
                                   [](const SolverJoint* joint) { return joint->definition; });
  has_drives_ = std::ranges::any_of(
      joints, [](const SolverJoint* joint) { return joint->definition->type == JointType::drive; });
}

void Mechanism::begin(double dt, int substeps, bool is_alone) {
  constexpr double mending_among_contacts = 0.5;
  constexpr double mending_if_swept = 0.25;
  pace_ = {.dt = dt, .substep = dt / substeps, .early_share = is_alone ? 0.5 : 1};
  if (!is_direct()) {
    pace_.mending = mending_if_swept;
    pace_.is_soft = true;
  } else if (!is_alone) {
    pace_.mending = mending_among_contacts;
  }
  elapsed_ = 0;
  is_in_blow_ = false;

  for_each_drive([&](Coupling& drive) { square_drive(linkage_, drive); });
  for (const Coupling& coupling : linkage_.couplings) {
    for (Row& row : linkage_.rows_of(coupling)) {
      row.least = -infinity;
      row.has_arrived = false;
      recall(coupling, pace_, row);
    }
  }
  set_first_drags(linkage_, pace_);
}

void Mechanism::absorb(double horizon) {
  if (!std::exchange(is_in_blow_, true)) {
    solver_.invalidate();
    for (Link& link : linkage_.movable()) {
      link.drag = 0;
    }
    for (const Coupling& coupling : linkage_.couplings) {
      for (Row& row : linkage_.rows_of(coupling)) {
        aim_at_blow(coupling, horizon, row);
      }
    }
  }

  for (Row& row : linkage_.rows) {
    row.prior = row.impulse;
  }
  solver_.solve(linkage_);
  ++solves_;
  cap_velocities();
}

bool Mechanism::close_limits() {
  for (Row& row : linkage_.rows) {
    row.arrival_speed = (row.demand.goal - row.value) / pace_.dt;
    row.has_arrived =
        is_clear(row) && arrival_slack * linkage_.speed_of(row) / row.arrival_speed > 1;
  }
  return std::ranges::any_of(linkage_.rows, &Row::has_arrived);
}

void Mechanism::forget_blow() {
  is_in_blow_ = false;
  for (const Coupling& coupling : linkage_.couplings) {
    for (Row& row : linkage_.rows_of(coupling)) {
      row.impulse = 0;
      if (coupling.is_broken()) {
        row.grip = Grip::holding;
      } else {
        unpin(row);
      }
    }
    coupling.joint->broke_at = infinity;
  }
}

void Mechanism::end_blow() {
  is_in_blow_ = false;
  bank_impulses();
  set_first_drags(linkage_, pace_);
  solver_.invalidate();
}

void Mechanism::settle() {
  absorb();
  for (int round = 0; break_overloaded(round); ++round) {
    absorb();
  }
  end_blow();
}

bool Mechanism::break_overloaded(int round, double leeway) {
  if (!can_break_ || round == most_breaks) {
    return false;
  }
  double least_share = 1;
  for (const Coupling& coupling : linkage_.couplings) {
    least_share = std::min(least_share, bearable_share(linkage_, coupling, pace_.dt));
  }
  if (least_share * leeway >= 1) {
    return false;
  }

  // Joints that are loaded alike break together, whatever rounding makes of them.
  constexpr double alike = 1 + 0x1p-10;
  for (const Coupling& coupling : linkage_.couplings) {
    const double share = bearable_share(linkage_, coupling, pace_.dt);
    if (share * leeway < 1 && (round >= careful_breaks || share <= alike * least_share)) {
      coupling.joint->broke_at = is_in_blow_ ? 1 : elapsed_;
      for (Row& row : linkage_.rows_of(coupling)) {
        give_way(row, share);
      }
    }
  }
  solver_.invalidate();
  return true;
}

void Mechanism::start_moving() {
  if (is_direct()) {
    guard_.begin(linkage_, pace_.early_share < 1);
  } else {
    guard_ = {};  // Rows that are only swept are springs, which do work.
  }
}

void Mechanism::stop_moving() {
  for (Row& row : linkage_.rows) {
    row.has_arrived = false;
  }
  guard_.shed_gain(linkage_);
}

void Mechanism::look_ahead() { static_cast<void>(update_bends()); }

void Mechanism::push() {
  for (const Coupling& coupling : linkage_.couplings) {
    for (Row& row : linkage_.rows_of(coupling)) {
      if (coupling.is_broken()) {
        pin(row, 0);
        continue;
      }
      if (unpin(row)) {
        solver_.invalidate();
      }
      aim_at_move(linkage_, coupling, pace_, row);
      row.target -= row.bend / pace_.substep;
      if (!is_direct()) {
        change_impulse(linkage_, row, std::clamp(row.last_impulse, row.least, row.most));
      }
    }
  }

  for_each_drive([&](const Coupling& drive) { soften_drive(linkage_, drive); });
  hold();
}

// A push also mends errors, with impulses that `relax` takes back, and so only breaks what is far
// over its strength. What it has passed beyond that could not be taken back once the bodies had
// moved.
void Mechanism::hold() {
  constexpr double leeway = 16;
  converge();
  for (int round = 0; break_overloaded(round, leeway); ++round) {
    converge();
  }
}

void Mechanism::converge() {
  double last_miss = infinity;
  for (int pushes = 1;; ++pushes) {
    solve();
    if (pushes == most_pushes || !is_direct()) {
      return;
    }
    const bool was_unsteady = raise_drags(linkage_, pace_);
    if (was_unsteady) {
      solver_.invalidate();
      continue;
    }
    const double miss = update_bends();
    if (miss < bend_tolerance || miss > last_miss) {
      return;
    }
    last_miss = miss;
  }
}

void Mechanism::move() {
  set_drags(linkage_, pace_);
  set_strides();
  guard_.before_move(linkage_);
  linkage_.advance();
  guard_.after_move(linkage_);
  solver_.invalidate();
  elapsed_ += pace_.substep / pace_.dt;
}

void Mechanism::relax() {
  for (const Coupling& coupling : linkage_.couplings) {
    if (coupling.is_broken()) {
      continue;
    }
    for (Row& row : linkage_.rows_of(coupling)) {
      aim_at_rest(linkage_, coupling, pace_, row);
    }
  }
  for_each_drive([&](const Coupling& drive) { soften_drive(linkage_, drive); });

  solve();
  for (int round = 0; break_overloaded(round); ++round) {
    solve();
  }
  for (Row& row : linkage_.rows) {
    row.last_impulse = row.impulse;
  }
  guard_.after_substep(linkage_);
  bank_impulses();
}

void Mechanism::finish() {
  constexpr double largest = 1e30;
  for_each_drive([&](Coupling& drive) { square_drive(linkage_, drive); });
  for (const Coupling& coupling : linkage_.couplings) {
    JointStress& stress = *coupling.joint->stress;
    stress = {.force = capped(coupling.passed.linear / pace_.dt, max_push),
              .torque = capped(coupling.passed.angular / pace_.dt, max_push)};

    const double scale = pace_.dt / pace_.substep / coupling.mass;
    for (const Row& row : linkage_.rows_of(coupling)) {
      if (row.demand.warm != warm_none) {
        stress.impulses[row.demand.warm] +=
            static_cast<float>(capped(scale * row.last_impulse, largest));
      }
    }
  }
}

void Mechanism::solve() {
  constexpr int most_steerings = 3;
  for (int steerings = 0;; ++steerings) {
    solver_.solve(linkage_);
    ++solves_;
    if (steerings == most_steerings || !steer_drives()) {
      break;
    }
  }
  cap_velocities();
}

// Gears and levers can multiply a speed without end.
void Mechanism::cap_velocities() {
  for (Link& link : linkage_.movable()) {
    Triple& velocity = link.velocity;
    velocity = {capped(velocity.x, max_speed), capped(velocity.y, max_speed),
                capped(velocity.angular, max_spin)};
  }
}

bool Mechanism::steer_drives() {
  bool is_unsettled = false;
  for_each_drive([&](Coupling& drive) {
    is_unsettled |= steer_drive(linkage_, drive);
    solver_.invalidate();
  });
  return is_unsettled;
}

// Returns the most that a bend changed, as a share of its joint's size.
double Mechanism::update_bends() {
  set_strides();
  double miss = 0;
  for (const Coupling& coupling : linkage_.couplings) {
    const Posture next = linkage_.posture_after_strides(coupling);
    double change = 0;
    for (Row& row : linkage_.rows_of(coupling)) {
      if (is_angular(row.demand.measure) || row.demand.role == Role::steady) {
        continue;
      }
      const double foretold = row.value + pace_.substep * linkage_.speed_of(row);
      const double bend = value_of(row.demand.measure, next, coupling.definition()) - foretold;
      const double more = bend - std::exchange(row.bend, bend);
      row.target -= more / pace_.substep;
      change = std::max(change, std::abs(more));
    }
    miss = std::max(miss, change / coupling.size);
  }
  return miss;
}

void Mechanism::set_strides() {
  for (Link& link : linkage_.links) {
    link.stride = Stride(pace_.substep * link.velocity);
  }
}

void Mechanism::bank_impulses() {
  for (Coupling& coupling : linkage_.couplings) {
    const Burden burden = linkage_.burden_of(coupling);
    coupling.passed.linear += burden.linear;
    coupling.passed.angular += burden.angular;
  }
  for (Row& row : linkage_.rows) {
    row.impulse = 0;
  }
  for (Link& link : linkage_.movable()) {
    link.drag_impulse = 0;
  }
}

}  // namespace foretick::detail::mechanics
