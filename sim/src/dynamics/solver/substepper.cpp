#include "dynamics/solver/substepper.hpp"

#include "math/packed.hpp"

namespace foretick::detail::solver {
namespace {

PackedFloats packed(const Twist& twist) { return std::bit_cast<PackedFloats>(twist); }

}  // namespace

void Substepper::solve(const Problem& problem, const Tier& tier, const Shocks& shocks,
                       Schedule& schedule, mechanics::JointSolver& joints) {
  load_bodies(problem, tier, shocks);
  joints.load(problem, tier, shocks, schedule, previous_.data(), velocity_.data());
  schedule.run(Pass::load, velocity_.data());
  for (int step = 0; step < tier.substeps; ++step) {
    if (step > 0) {
      repeat_last_change(tier);
    }
    joints.push(velocity_.data());
    schedule.run(step == 0 ? Pass::first_push : Pass::push, velocity_.data());
    joints.hold(velocity_.data());
    move_bodies(tier);
    joints.relax(velocity_.data(), stride_.data());
    schedule.run(step + 1 == tier.substeps ? Pass::last_relax : Pass::relax, velocity_.data(),
                 stride_.data());
  }
  if (tier.bounces) {
    schedule.run(Pass::bounce, velocity_.data());
  }
  joints.store(problem, tier, velocity_.data());
  schedule.run(Pass::store, velocity_.data());
  store_bodies(problem, tier);
}

void Substepper::load_bodies(const Problem& problem, const Tier& tier, const Shocks& shocks) {
  for (Buffer<Twist>* twists : {&velocity_, &previous_, &stride_, &travel_}) {
    twists->resize(first_movable_slot + tier.bodies.size());
    (*twists)[immovable_slot] = {};
  }

  const double substep = problem.dt / tier.substeps;
  for_each_slot(tier, [&](std::size_t slot, std::uint32_t index) {
    const SolverBody& body = problem.bodies[index];
    const PackedFloats gain =
        narrowed(substep * pack(body.acceleration), PackedVec{substep * body.spin_acceleration, 0});
    const Jolt jolt = shocks.jolt_of(index);
    previous_[slot] = jolt.change;
    unpack(packed(jolt.change) + gain, velocity_[slot]);
    unpack(packed(jolt.lead) * static_cast<float>(tier.substeps), travel_[slot]);
  });
}

// What the last substep did to a body is its forces plus the final impulses of its contacts. So
// doing that again integrates the forces and warm starts, without a pass over the contacts.
void Substepper::repeat_last_change(const Tier& tier) {
  Twist* velocity = velocity_.data();
  Twist* previous = previous_.data();
  for_each_slot(tier, [=](std::size_t slot, std::uint32_t /*body*/) {
    const PackedFloats now = packed(velocity[slot]);
    const PackedFloats change = now - packed(previous[slot]);
    unpack(now + change, velocity[slot]);
    unpack(now, previous[slot]);
  });
}

void Substepper::move_bodies(const Tier& tier) {
  const Twist* velocity = velocity_.data();
  Twist* stride = stride_.data();
  Twist* travel = travel_.data();
  for_each_slot(tier, [=](std::size_t slot, std::uint32_t /*body*/) {
    stride[slot] = velocity[slot];
    unpack(packed(travel[slot]) + packed(velocity[slot]), travel[slot]);
  });
}

void Substepper::store_bodies(const Problem& problem, const Tier& tier) const {
  const double substep = problem.dt / tier.substeps;
  for_each_slot(tier, [&](std::size_t slot, std::uint32_t index) {
    const SolverBody& body = problem.bodies[index];
    const Twist& travel = travel_[slot];

    // A pass that only other groups need may turn -0 into 0, and so this always does.
    Twist change{};
    unpack(packed(velocity_[slot]) + 0.0F, change);
    problem.motions[index] = {
        .pushed = change.pressure > 0,
        .displacement = problem.dt * body.velocity + substep * Vec2{travel.x, travel.y},
        .turn = problem.dt * body.spin + substep * travel.spin,
        .velocity = body.velocity + Vec2{change.x, change.y},
        .spin = body.spin + change.spin};
  });
}

}  // namespace foretick::detail::solver
