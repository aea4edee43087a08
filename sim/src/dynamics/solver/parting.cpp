#include "dynamics/solver/parting.hpp"

#include <algorithm>

namespace foretick::detail::solver {
namespace {

/// Odd, so that what over-relaxation leaves of its error is on the side of clearing.
constexpr int iterations = 13;

/// Where a body goes in the tick, whether it has been pushed or not.
SolverMotion motion_of(const Problem& problem, std::uint32_t index) {
  if (problem.motions[index].pushed) {
    return problem.motions[index];
  }

  const SolverBody& body = problem.bodies[index];
  const double dt = problem.dt;
  const Vec2 gain = is_movable(body) ? dt * body.acceleration : Vec2{};
  const double spin_gain = is_movable(body) ? dt * body.spin_acceleration : 0;
  return {.displacement = dt * (body.velocity + 0.5 * gain),
          .turn = dt * (body.spin + 0.5 * spin_gain),
          .velocity = body.velocity + gain,
          .spin = body.spin + spin_gain};
}

SolverMotion motion_of(const Twist& shift) {
  return {.displacement = {shift.x, shift.y}, .turn = shift.spin};
}

/// How much the bodies' motions add to the separation at a point.
double opening(Vec2 normal, const SolverPoint& point, const SolverMotion& a,
               const SolverMotion& b) {
  return dot(b.displacement - a.displacement, normal) +
         (b.turn * cross(point.arm_b, normal) - a.turn * cross(point.arm_a, normal));
}

void clear_row(Row& row, std::size_t lane) {
  row.lever_a[lane] = 0;
  row.lever_b[lane] = 0;
  row.start_speed[lane] = 0;
  row.impulse[lane] = 0;
}

/// Asks each point to open by what is left of its overlap, or else to close no more than its gap.
void load_contact(const Problem& problem, SolverContact& contact, Seat seat) {
  const auto [batch, lane] = seat;
  const SolverMotion a = motion_of(problem, contact.a);
  const SolverMotion b = motion_of(problem, contact.b);
  const double clearance =
      needs_parting(contact, problem.dt) ? parting_slop(contact, problem.dt) : 0;

  clear_row(batch.tangent, lane);
  contact.spring_depth = 0;

  for (std::uint32_t index = 0; index < contact.count; ++index) {
    const SolverPoint& point = contact.points[index];
    const double gap = point.separation + contact.overlap + opening(contact.normal, point, a, b);
    const double wanted = contact.overlap + clearance - std::max(0.0, gap);
    contact.spring_depth = std::max(contact.spring_depth, -gap);

    NormalRow& row = batch.points[index];
    clear_row(row, lane);
    row.lever_a[lane] = static_cast<float>(cross(point.arm_a, contact.normal));
    row.lever_b[lane] = static_cast<float>(cross(point.arm_b, contact.normal));
    row.separation[lane] =
        static_cast<float>(-std::min(wanted, contact.parting_speed * problem.dt));
  }
}

}  // namespace

void Parting::solve(const Problem& problem, Groups& groups, Schedule& schedule) {
  const ContactList list = groups.overlapping();
  schedule.rebuild(problem, list);
  for_each_index(0, list.size(), [&](std::size_t position) {
    SolverContact& contact = *problem.contacts[list[position]].contact;
    load_contact(problem, contact, schedule.take_seat(problem, contact, position));
  });

  const auto bodies = schedule.slot_bodies();
  shifts_.assign(bodies.size(), Twist{});
  schedule.run(Pass::warm_start, {shifts_.data()});
  for (int iteration = 0; iteration < iterations; ++iteration) {
    schedule.run(Pass::part, {shifts_.data()});
  }

  limit_speed(problem, groups, schedule);
  for (std::size_t slot = first_movable_slot; slot < bodies.size(); ++slot) {
    const Twist& shift = shifts_[slot];
    if (shift.pressure > 0) {
      const double share = shares_[groups.leader_of(bodies[slot])];
      SolverMotion motion = motion_of(problem, bodies[slot]);
      motion.pushed = true;
      motion.displacement += share * Vec2{shift.x, shift.y};
      motion.turn += share * shift.spin;
      problem.motions[bodies[slot]] = motion;
    }
  }
}

// In a crowd, the bodies between two others add up to part those too fast. Slowing the whole group
// alike keeps its centre of mass, and opens no way into its other contacts.
void Parting::limit_speed(const Problem& problem, Groups& groups, const Schedule& schedule) {
  shares_.assign(problem.bodies.size(), 1);

  for (const std::uint32_t index : groups.overlapping()) {
    const SolverContact& contact = *problem.contacts[index].contact;
    if (!needs_parting(contact, problem.dt)) {
      continue;
    }

    const SolverMotion a = motion_of(shifts_[schedule.slot_of(contact.a)]);
    const SolverMotion b = motion_of(shifts_[schedule.slot_of(contact.b)]);
    double opened = infinity;
    for (const SolverPoint& point : std::span(contact.points).first(contact.count)) {
      opened = std::min(opened, opening(contact.normal, point, a, b));
    }

    const double limit = contact.parting_speed * problem.dt;
    if (opened > limit) {
      double& share = shares_[groups.leader_of(movable_body(problem, problem.contacts[index]))];
      share = std::min(share, limit / opened);
    }
  }
}

}  // namespace foretick::detail::solver
