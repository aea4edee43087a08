#include "dynamics/solver/contact_solver.hpp"

#include "dynamics/solver/parting.hpp"
#include "dynamics/solver/substepper.hpp"

namespace foretick::detail {
namespace {

/// Runs two serial passes at once, if they are long enough for that to pay.
void run_both(std::size_t items, FunctionRef<void()> first, FunctionRef<void()> second) {
  constexpr std::size_t least_to_share = 2048;
  for_each_block(2, items < least_to_share ? 2 : 1, [&](Block block) {
    for (std::size_t pass = block.begin; pass < block.end; ++pass) {
      (pass == 0 ? first : second)();
    }
  });
}

}  // namespace

struct ContactSolver::Stages {
  solver::Groups groups;
  solver::Coloring coloring;
  solver::Shocks shocks;
  solver::Schedule schedule;
  solver::Substepper substepper;
  solver::Parting parting;
  mechanics::JointSolver joints;
};

ContactSolver::ContactSolver() = default;
ContactSolver::ContactSolver(ContactSolver&& other) noexcept = default;
ContactSolver& ContactSolver::operator=(ContactSolver&& other) noexcept = default;
ContactSolver::~ContactSolver() = default;

std::size_t ContactSolver::solve(std::span<const SolverBody> bodies,
                                 std::span<const ConstraintRef> contacts, double dt,
                                 std::span<SolverMotion> motions, std::span<SolverJoint> joints) {
  if (!stages_) {
    stages_ = std::make_unique<Stages>();
  }
  Stages& stages = *stages_;
  const solver::Problem problem{bodies, contacts, dt, motions, joints};

  run_both(
      contacts.size(), [&] { stages.groups.rebuild(problem); },
      [&] { stages.coloring.rebuild(problem); });
  stages.joints.plan(problem, stages.groups);
  stages.groups.fill_tiers(problem);
  stages.joints.begin(problem, stages.groups);
  std::size_t visits = stages.shocks.absorb(problem, stages.groups, stages.joints);

  for (const solver::Tier& tier : stages.groups.tiers()) {
    if (!tier.bodies.empty()) {
      stages.schedule.rebuild(problem, tier, stages.coloring);
      stages.substepper.solve(problem, tier, stages.shocks, stages.schedule, stages.joints);
      if (tier.parts) {
        stages.parting.solve(problem, tier, stages.groups, stages.schedule, stages.joints);
      }
      visits += stages.schedule.passes_run() * tier.contacts.size();
    }
  }
  for (const std::uint32_t body : stages.groups.immovable_bodies()) {
    motions[body] = {};
  }
  return visits + stages.joints.visits();
}

Membership ContactSolver::membership_of(std::uint32_t body) const {
  const std::uint32_t group = stages_->groups.group_of(body);
  return {group, stages_->groups.all()[group].bodies};
}

}  // namespace foretick::detail
