#include "dynamics/solver/substepper.hpp"

#include <algorithm>

#include "math/prefetch.hpp"

namespace foretick::detail::solver {
namespace {

/// The solver's time scale. Warm starts are kept per tick, so they survive a change of tier.
struct Timing {
  double substep_rate = 0;
  float substeps = 0;
  float substep_share = 0;
};

constexpr Twist sum(const Twist& a, const Twist& b) {
  return {a.x + b.x, a.y + b.y, a.spin + b.spin, a.pressure + b.pressure};
}

constexpr Twist difference(const Twist& a, const Twist& b) {
  return {a.x - b.x, a.y - b.y, a.spin - b.spin, a.pressure - b.pressure};
}

inline void load_row(const SolverBody& a, const SolverBody& b, const SolverPoint& point, Vec2 along,
                     Row& row, std::size_t lane) {
  const double lever_a = cross(point.arm_a, along);
  const double lever_b = cross(point.arm_b, along);
  const double speed = dot(b.velocity - a.velocity, along) + (b.spin * lever_b - a.spin * lever_a);

  row.lever_a[lane] = static_cast<float>(lever_a);
  row.lever_b[lane] = static_cast<float>(lever_b);
  row.start_speed[lane] = static_cast<float>(speed);
}

/// Also asks the processor for one further on.
SolverContact& contact_at(const Problem& problem, ContactList list, std::size_t position) {
  constexpr std::size_t lookahead = 6;
  prefetch_whole(*problem.contacts[list[std::min(position + lookahead, list.size() - 1)]].contact);
  return *problem.contacts[list[position]].contact;
}

void load_contact(const Problem& problem, const SolverContact& contact, const Timing& timing,
                  Seat seat) {
  const auto [batch, lane] = seat;
  const SolverBody& a = problem.bodies[contact.a];
  const SolverBody& b = problem.bodies[contact.b];

  batch.parting_speed[lane] = static_cast<float>(contact.parting_speed);
  batch.friction[lane] = static_cast<float>(contact.friction);
  batch.total_impulse[lane] = 0;
  batch.start_spin[lane] = static_cast<float>(b.spin - a.spin);
  batch.rolling_impulse[lane] = 0;

  float tangent_impulse = 0;
  for (std::uint32_t index = 0; index < contact.count; ++index) {
    const SolverPoint& point = contact.points[index];
    NormalRow& row = batch.points[index];

    load_row(a, b, point, contact.normal, row, lane);
    row.separation[lane] =
        static_cast<float>((point.separation + contact.overlap) * timing.substep_rate);
    row.impulse[lane] = point.warm.normal * timing.substep_share;
    tangent_impulse += point.warm.tangent;
  }

  // Friction acts at the deeper point: the other may be far from touching.
  const bool second = contact.points[contact.count - 1].separation < contact.points[0].separation;
  load_row(a, b, contact.points[second ? 1 : 0], perpendicular(contact.normal), batch.tangent,
           lane);
  batch.tangent.impulse[lane] = tangent_impulse * timing.substep_share;
}

void store_contact(const Problem& problem, SolverContact& contact, const Timing& timing,
                   Seat seat) {
  const auto [batch, lane] = seat;
  const float tangent_share = contact.count == 1 ? 1.0F : 0.5F;
  const float tangent_impulse = batch.tangent.impulse[lane] * timing.substeps * tangent_share;
  for (std::uint32_t index = 0; index < contact.count; ++index) {
    contact.points[index].warm = {batch.points[index].impulse[lane] * timing.substeps,
                                  tangent_impulse};
  }

  const double inverse_mass =
      problem.bodies[contact.a].inverse_mass + problem.bodies[contact.b].inverse_mass;
  contact.impulse = batch.total_impulse[lane] / inverse_mass;
  contact.spring_depth = infinity;
}

}  // namespace

void Substepper::solve(const Problem& problem, ContactList list, int substeps, Schedule& schedule) {
  const double substep = problem.dt / substeps;
  const Timing timing{1 / substep, static_cast<float>(substeps), 1 / static_cast<float>(substeps)};

  schedule.rebuild(problem, list);
  load_bodies(problem, schedule, substep);
  for_each_index(0, list.size(), [&](std::size_t position) {
    const SolverContact& contact = contact_at(problem, list, position);
    load_contact(problem, contact, timing, schedule.take_seat(problem, contact, position));
  });

  const BodyTwists twists{velocity_.data(), stride_.data()};
  for (int step = 0; step < substeps; ++step) {
    if (step == 0) {
      schedule.run(Pass::warm_start, twists);
    } else {
      repeat_last_change();
    }
    schedule.run(Pass::push, twists);
    move_bodies();
    schedule.run(Pass::relax, twists);
  }

  store_bodies(problem, schedule, substep);
  for_each_index(0, list.size(), [&](std::size_t position) {
    store_contact(problem, contact_at(problem, list, position), timing, schedule.seat(position));
  });
}

void Substepper::load_bodies(const Problem& problem, const Schedule& schedule, double substep) {
  const auto bodies = schedule.slot_bodies();
  for (Buffer<Twist>* twists : {&velocity_, &previous_, &stride_, &travel_}) {
    twists->resize(bodies.size());
    (*twists)[immovable_slot] = {};
  }

  for_each_index(first_movable_slot, bodies.size(), [&](std::size_t slot) {
    const SolverBody& body = problem.bodies[bodies[slot]];
    velocity_[slot] = {static_cast<float>(substep * body.acceleration.x),
                       static_cast<float>(substep * body.acceleration.y),
                       static_cast<float>(substep * body.spin_acceleration), 0};
    previous_[slot] = {};
    travel_[slot] = {};
  });
}

// What the last substep did to a body is its forces plus the final impulses of its contacts. So
// doing that again integrates the forces and warm starts, without a pass over the contacts.
void Substepper::repeat_last_change() {
  for_each_index(first_movable_slot, velocity_.size(), [&](std::size_t slot) {
    const Twist now = velocity_[slot];
    velocity_[slot] = sum(now, difference(now, previous_[slot]));
    previous_[slot] = now;
  });
}

void Substepper::move_bodies() {
  for_each_index(first_movable_slot, velocity_.size(), [&](std::size_t slot) {
    stride_[slot] = velocity_[slot];
    travel_[slot] = sum(travel_[slot], velocity_[slot]);
  });
}

void Substepper::store_bodies(const Problem& problem, const Schedule& schedule,
                              double substep) const {
  const auto bodies = schedule.slot_bodies();
  for_each_index(first_movable_slot, bodies.size(), [&](std::size_t slot) {
    const SolverBody& body = problem.bodies[bodies[slot]];
    const Twist& change = velocity_[slot];
    const Twist& travel = travel_[slot];

    problem.motions[bodies[slot]] = {
        .pushed = change.pressure > 0,
        .displacement = problem.dt * body.velocity + substep * Vec2{travel.x, travel.y},
        .turn = problem.dt * body.spin + substep * travel.spin,
        .velocity = body.velocity + Vec2{change.x, change.y},
        .spin = body.spin + change.spin};
  });
}

}  // namespace foretick::detail::solver
