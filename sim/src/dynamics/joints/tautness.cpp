#include "dynamics/joints/tautness.hpp"

#include <algorithm>

namespace foretick::detail::mechanics {
namespace {

// The most radians that each kind of motion should take in a substep.
constexpr double quiver_per_substep = 0.5;
constexpr double turn_per_substep = 1.0 / 16;
constexpr double spring_per_substep = 0.25;

/// A spring that needs more is so stiff that its swing is not seen.
constexpr double most_substeps_for_springs = 8;

double last_force(const Coupling& coupling) { return coupling.joint->stress->force; }

/// Calls `visit(drag, stiffness, mass)` for each link and each line that may quiver.
template <class ForceOf, class Visit>
void for_each_quiver(Linkage& linkage, const ForceOf& force_of, const Visit& visit) {
  for (Link& link : linkage.links) {
    link.strain = 0;
  }
  for (const Coupling& coupling : linkage.couplings) {
    const double force = force_of(coupling);
    linkage.links[coupling.a].strain += force * coupling.arm_a;
    linkage.links[coupling.b].strain += force * coupling.arm_b;

    const std::span<Row> rows = linkage.rows_of(coupling);
    if (!rows.empty() && rows.back().demand.role == Role::steady) {
      constexpr double least_length = 1.0 / 1024;
      const double line = std::max(length(coupling.posture.gap), least_length * coupling.size);
      visit(rows.back().weight, force / line, rows.back().mass);
    }
  }
  for (Link& link : linkage.movable()) {
    visit(link.drag, link.strain, link.swung_inertia);
  }
}

/// Calls `visit(drag, needed, mass)`.
template <class ForceOf, class Visit>
void for_each_drag(Linkage& linkage, const Pace& pace, const ForceOf& force_of,
                   const Visit& visit) {
  for_each_quiver(linkage, force_of, [&](double& drag, double stiffness, double mass) {
    visit(drag, std::max(0.0, pace.substep * pace.substep * stiffness - mass), mass);
  });
}

auto force_of_push(const Linkage& linkage, const Pace& pace) {
  return [&linkage, rate = 1 / (pace.early_share * pace.substep)](const Coupling& coupling) {
    return rate * linkage.burden_of(coupling).linear;
  };
}

void take_needed(double& drag, double needed, double /*mass*/) { drag = needed; }

/// The fastest that a joint's arms or its line turn, or that a blow may turn them.
double turning_rate(const Linkage& linkage, const Coupling& coupling, double shock) {
  const JointType type = coupling.definition().type;
  if (type == JointType::gear) {
    return 0;
  }

  // A wheel that turns about its centre takes no following, however fast it is.
  const auto rate_of = [&](std::uint32_t end, bool matters) {
    return matters ? std::abs(linkage.links[end].velocity.angular) : 0;
  };
  const double least_arm = coupling.size / 64;
  const bool has_axis = coupling.definition().axis != Vec2{};
  double rate = std::max({rate_of(coupling.a, has_axis || coupling.arm_a > least_arm),
                          rate_of(coupling.b, coupling.arm_b > least_arm), shock / coupling.size});

  if (type == JointType::pulley) {
    const auto swing_of = [&](std::uint32_t end, Vec2 rope) {
      const double least = coupling.posture.eye;
      return std::abs(cross(rope, linkage.links[end].velocity.linear())) /
             std::max(length_squared(rope), least * least);
    };
    rate = std::max({rate, swing_of(coupling.a, coupling.posture.axis),
                     swing_of(coupling.b, coupling.posture.gap)});
  }
  for (const Row& row : linkage.rows_of(coupling)) {
    if (row.demand.role == Role::steady) {
      const double line = std::max(coupling.size, length(coupling.posture.gap));
      rate = std::max(rate, std::abs(linkage.speed_of(row)) / line);
    } else if (row.demand.role == Role::lock && !is_angular(row.demand.measure)) {
      rate = std::max(rate, std::abs(linkage.speed_of(row)) / coupling.size);
    }
  }
  return rate;
}

}  // namespace

double substeps_to_follow(Linkage& linkage, double dt, double shock) {
  double quiver_squared = 0;
  for_each_quiver(linkage, last_force, [&](double& /*drag*/, double stiffness, double mass) {
    quiver_squared = std::max(quiver_squared, stiffness / mass);
  });

  double turning = 0;
  double springing = 0;
  for (const Coupling& coupling : linkage.couplings) {
    turning = std::max(turning, turning_rate(linkage, coupling, shock));
    springing = std::max(springing, frequency_of_spring(coupling.definition()));
  }
  return std::max({dt * std::sqrt(quiver_squared) / quiver_per_substep,
                   dt * turning / turn_per_substep,
                   std::min(dt * springing / spring_per_substep, most_substeps_for_springs)});
}

double speed_at_limits(const Linkage& linkage, double dt) {
  double fastest = 0;
  for (const Coupling& coupling : linkage.couplings) {
    for (const Row& row : linkage.rows_of(coupling)) {
      if (row.demand.role != Role::lower && row.demand.role != Role::upper) {
        continue;
      }
      const double inward = row.demand.role == Role::lower ? 1 : -1;
      const double closing = -inward * linkage.speed_of(row);
      if (inward * (row.value - row.demand.goal) < arrival_slack * closing * dt) {
        fastest = std::max(fastest, closing * (is_angular(row.demand.measure) ? coupling.size : 1));
      }
    }
  }
  return fastest;
}

void set_first_drags(Linkage& linkage, const Pace& pace) {
  for_each_drag(linkage, pace, last_force, take_needed);
}

void set_drags(Linkage& linkage, const Pace& pace) {
  for_each_drag(linkage, pace, force_of_push(linkage, pace), take_needed);
}

bool raise_drags(Linkage& linkage, const Pace& pace) {
  bool raised = false;
  for_each_drag(linkage, pace, force_of_push(linkage, pace),
                [&](double& drag, double needed, double mass) {
                  if (needed > 2 * drag + mass) {
                    drag = needed;
                    raised = true;
                  }
                });
  return raised;
}

}  // namespace foretick::detail::mechanics
