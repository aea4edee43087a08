#include "dynamics/solver/parting.hpp"

namespace foretick::detail::solver {
namespace {

/// Odd, so that what over-relaxation leaves of its error is on the side of clearing.
constexpr int iterations = 13;

/// Where a movable body goes in the tick, whether it has been pushed or not.
SolverMotion motion_of(const Problem& problem, std::uint32_t index) {
  if (problem.motions[index].pushed) {
    return problem.motions[index];
  }

  const SolverBody& body = problem.bodies[index];
  const double dt = problem.dt;
  const Vec2 gain = dt * body.acceleration;
  const double spin_gain = dt * body.spin_acceleration;
  return {.displacement = dt * (body.velocity + 0.5 * gain),
          .turn = dt * (body.spin + 0.5 * spin_gain),
          .velocity = body.velocity + gain,
          .spin = body.spin + spin_gain};
}

/// The least that two shifts add to the separation at any of a contact's points.
double least_opening(const Constraint& contact, const Twist& a, const Twist& b) {
  float turning = b.spin * contact.points[0].lever_b - a.spin * contact.points[0].lever_a;
  if (contact.count == 2) {
    turning =
        std::min(turning, b.spin * contact.points[1].lever_b - a.spin * contact.points[1].lever_a);
  }
  return dot(contact.normal(), {b.x - a.x, b.y - a.y}) + turning;
}

}  // namespace

void Parting::solve(const Problem& problem, const Tier& tier, const Groups& groups,
                    Schedule& schedule, mechanics::JointSolver& joints) {
  shifts_.assign(first_movable_slot + tier.bodies.size(), Twist{});
  schedule.run(Pass::begin_parting, shifts_.data());
  for (int iteration = 0; iteration < iterations; ++iteration) {
    schedule.run(Pass::part, shifts_.data());
    joints.part(shifts_.data());
  }

  limit_speed(problem, tier, groups, schedule);
  for_each_slot(tier, [&](std::size_t slot, std::uint32_t body) {
    const Twist& shift = shifts_[slot];
    if (shift.pressure > 0) {
      const double scale = shares_[groups.group_of(body)] * problem.dt / tier.substeps;
      SolverMotion motion = motion_of(problem, body);
      motion.pushed = true;
      motion.displacement += scale * Vec2{shift.x, shift.y};
      motion.turn += scale * shift.spin;
      problem.motions[body] = motion;
    }
  });
}

// In a crowd, the bodies between two others add up to part those too fast. Slowing the whole group
// alike keeps its centre of mass, and opens no way into its other contacts.
void Parting::limit_speed(const Problem& problem, const Tier& tier, const Groups& groups,
                          const Schedule& schedule) {
  shares_.assign(groups.all().size(), 1);
  for (const std::uint32_t index : tier.contacts) {
    const ConstraintRef& contact = problem.contacts[index];
    if (!contact.needs_parting) {
      continue;
    }

    const double opened = least_opening(*contact.constraint, shifts_[schedule.slot_of(contact.a)],
                                        shifts_[schedule.slot_of(contact.b)]);
    const double limit = double{contact.constraint->parting_speed} * tier.substeps;
    if (opened > limit) {
      double& share = shares_[groups.group_of(contact.movable())];
      share = std::min(share, limit / opened);
    }
  }
}

}  // namespace foretick::detail::solver
