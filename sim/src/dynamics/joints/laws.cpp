#include "dynamics/joints/laws.hpp"

#include <algorithm>
#include <numbers>

namespace foretick::detail::mechanics {
namespace {

/// The weight of a rigid row that is only swept, in multiples of its own mass.
constexpr double soft_weight = 16;

/// A spring's law over a substep.
struct SpringLaw {
  double stiffness = 0;
  double damping = 0;
};

/// The mass that swings at a spring's frequency: that of its two ends alone, as they slide, or as
/// they turn about the anchor. It does not change as they move, or the spring could gain energy.
double sprung_mass(const Linkage& linkage, const Coupling& coupling, const Row& row) {
  if (!is_angular(row.demand.measure)) {
    return coupling.mass;
  }
  const auto response = [&](const Link& link, double arm) {
    const double inverse = link.inverse_mass.angular;
    return inverse / (1 + inverse * coupling.mass * arm * arm);
  };
  const double sum = response(linkage.links[row.a], coupling.arm_a) +
                     response(linkage.links[row.b], coupling.arm_b);
  return sum > 0 ? 1 / sum : 0;
}

// A spring acts from where it is, and so loses no energy, as far as that is stable. The rest of it
// acts from where it will be, which is the same as damping.
SpringLaw spring_law(const Linkage& linkage, const Coupling& coupling, const Pace& pace,
                     const Row& row) {
  const double frequency = frequency_of_spring(coupling.definition());
  const double mass = sprung_mass(linkage, coupling, row);
  const double stiffness = mass * frequency * frequency;

  const auto crowding = [&](std::uint32_t end) {
    return end < linkage.movable_count ? linkage.links[end].joint_count : 1;
  };
  const double bearable = row.mass / std::max(crowding(row.a), crowding(row.b));
  const double excess = std::max(0.0, pace.substep * stiffness - bearable / pace.substep);
  const double damping = 2 * coupling.definition().damping_ratio * mass * frequency + excess;

  const double most = row.rigidity / pace.substep;
  const double scale = damping > most ? most / damping : 1;
  return {scale * stiffness, scale * damping};
}

double size_for(const Coupling& coupling, const Row& row) {
  return is_angular(row.demand.measure) ? 1 : coupling.size;
}

/// The size of a row's error, which for half of a pin is that of the whole gap.
double whole_error(const Coupling& coupling, const Row& row) {
  const bool is_pin = row.demand.measure == Measure::gap_x || row.demand.measure == Measure::gap_y;
  return is_pin ? length(coupling.posture.gap) : std::abs(row.value - row.demand.goal);
}

/// The speed at which an error is undone. A large one takes a few ticks.
double mending_speed(const Coupling& coupling, const Pace& pace, const Row& row, double error) {
  const double whole = whole_error(coupling, row);
  const double rate = pace.mending / pace.substep;
  const double fastest = std::max(size_for(coupling, row), whole) / (4 * pace.dt);
  return -error * (rate * whole > fastest ? fastest / whole : rate);
}

void bound(Row& row, double most) {
  row.least = row.demand.role == Role::lower ? 0 : -most;
  row.most = row.demand.role == Role::upper ? 0 : most;
}

/// A joint that is far from met may well be one that cannot be, and yields. It would else fight
/// with such force that the least imbalance threw its bodies away.
double rigid_weight_of(const Coupling& coupling, const Row& row) {
  constexpr double most_yield = 0x1p14;
  const double share = is_clear(row) ? 0 : whole_error(coupling, row) / size_for(coupling, row);
  return row.rigidity / (1 + most_yield * std::min(share, 1.0));
}

void aim_rigidly(const Coupling& coupling, double horizon, Row& row) {
  row.prior = row.impulse;
  row.weight = rigid_weight_of(coupling, row);
  row.target = is_clear(row) ? (row.demand.goal - row.value) / horizon : 0;
  bound(row, infinity);
}

}  // namespace

bool is_clear(const Row& row) {
  return (row.demand.role == Role::lower && row.value > row.demand.goal) ||
         (row.demand.role == Role::upper && row.value < row.demand.goal);
}

void aim_at_blow(const Coupling& coupling, double horizon, Row& row) {
  if (coupling.is_broken()) {
    pin(row, row.impulse);
  } else if (is_rigid(row.demand.role)) {
    aim_rigidly(coupling, row.has_arrived ? infinity : horizon, row);
  } else {
    pin(row, 0);
  }
}

void aim_at_move(const Linkage& linkage, const Coupling& coupling, const Pace& pace, Row& row) {
  const double duration = pace.early_share * pace.substep;
  const double error = row.value - row.demand.goal;
  row.prior = 0;
  row.target = 0;
  bound(row, duration * row.demand.strength);

  switch (row.demand.role) {
    case Role::lock:
    case Role::lower:
    case Role::upper:
      row.weight =
          pace.is_soft && !is_clear(row) ? soft_weight * row.mass : rigid_weight_of(coupling, row);
      row.target =
          is_clear(row) ? -error / pace.substep : mending_speed(coupling, pace, row, error);
      row.target = row.has_arrived ? row.arrival_speed : row.target;
      return;
    case Role::motor:
      row.prior = pace.early_share * row.last_impulse;  // Or a steady load would make it creep.
      row.weight = row.rigidity;
      row.target = row.demand.goal;
      return;
    case Role::spring: {
      const SpringLaw law = spring_law(linkage, coupling, pace, row);
      row.prior = -duration * law.stiffness * error;
      row.weight = duration * law.damping;
      return;
    }
    case Role::steady:
      return;
  }
}

void aim_at_rest(const Linkage& linkage, const Coupling& coupling, const Pace& pace, Row& row) {
  if (is_rigid(row.demand.role)) {
    aim_rigidly(coupling, pace.substep, row);
    row.target = row.has_arrived ? row.arrival_speed : row.target;
    return;
  }

  const bool is_motor = row.demand.role == Role::motor;
  bound(row, pace.substep * row.demand.strength);
  row.target = is_motor ? row.demand.goal : 0;
  if (is_motor) {
    row.prior = row.impulse;
  } else if (row.demand.role == Role::spring && pace.early_share < 1) {
    const double duration = (1 - pace.early_share) * pace.substep;
    const double stiffness = spring_law(linkage, coupling, pace, row).stiffness;
    row.prior = row.impulse - duration * stiffness * (row.value - row.demand.goal);
  }
}

void pin(Row& row, double impulse) {
  row.least = impulse;
  row.most = impulse;
  row.grip = Grip::at_least;
}

// Joints that contradict each other carry great impulses which cancel. A fixed share of one would
// no longer cancel once the other broke too, and would fling the bodies between them.
void give_way(Row& row, double share) {
  const double impulse = share * row.impulse;
  if (!is_rigid(row.demand.role)) {
    pin(row, impulse);
    return;
  }
  row.least = std::min(impulse, 0.0);
  row.most = std::max(impulse, 0.0);
  row.grip = impulse > 0 ? Grip::at_most : Grip::at_least;
}

double frequency_of_spring(const JointDefinition& joint) {
  return 2 * std::numbers::pi * joint.hertz;
}

}  // namespace foretick::detail::mechanics
