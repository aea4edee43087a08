#include "dynamics/joints/joint_solver.hpp"

#include "dynamics/joints/tautness.hpp"
#include "dynamics/solver/schedule.hpp"
#include "dynamics/solver/shocks.hpp"
#include "math/index_map.hpp"
#include "math/per_block.hpp"

namespace foretick::detail::mechanics {
namespace {

constexpr std::size_t mechanisms_per_block = 16;

/// What is only swept is a spring, whose stiffness grows with the square of the substeps.
constexpr double substeps_for_a_net = 8;

/// A net with so many loops is not worth a try at factoring.
bool is_wide_net(const Assembly& assembly) {
  constexpr std::uint32_t most_loops = 256;
  return assembly.joints > assembly.bodies + most_loops;
}

/// In a crowd, such a figure's contacts give as much as its hinges do in bulk, and cost far less
/// than a direct solve would.
bool is_limp_in_crowd(const Assembly& assembly, const solver::GroupSummary& group) {
  constexpr std::uint32_t most_joints = 24;
  constexpr double most_mass_ratio = 16;
  constexpr std::uint32_t least_other_bodies = 8;
  return !assembly.is_anchored && !assembly.is_driven && assembly.joints <= most_joints &&
         assembly.most_inverse_mass <= most_mass_ratio * assembly.least_inverse_mass &&
         group.bodies >= assembly.bodies + least_other_bodies;
}

}  // namespace

void JointSolver::plan(const solver::Problem& problem, solver::Groups& groups) {
  groups_ = &groups;
  assemblies_.rebuild(problem);
  const std::size_t count = assemblies_.all().size();
  plans_.assign(count, {});
  if (count == 0) {
    return;
  }

  guests_.resize(std::max(guests_.size(), count));
  workers_.resize(std::max(workers_.size(), worker_count()));
  for_each_block(count, mechanisms_per_block, [&](Block block) {
    for (std::size_t number = block.begin; number < block.end; ++number) {
      plan_one(problem, groups, number);
    }
  });

  first_of_group_.assign(groups.all().size(), no_index);
  for (auto number = static_cast<std::uint32_t>(count); number-- > 0;) {
    Plan& plan = plans_[number];
    solver::JointNeeds& needs = groups.joint_needs(plan.group);
    needs.is_solved = plan.method == Method::alone;
    needs.count += assemblies_.all()[number].joints;
    needs.substeps = std::max(needs.substeps, plan.substeps);
    if (plan.method == Method::guest && guests_[number]->mechanism().is_direct()) {
      needs.rigid_joints += assemblies_.all()[number].joints;
      needs.shock = std::max(needs.shock, plan.speed_at_limits * problem.dt);
      plan.next_of_group = std::exchange(first_of_group_[plan.group], number);
    }
  }
}

void JointSolver::plan_one(const solver::Problem& problem, const solver::Groups& groups,
                           std::size_t number) {
  const Assembly& assembly = assemblies_.all()[number];
  const solver::IndexList bodies = assemblies_.bodies_of(assembly);
  Plan& plan = plans_[number];
  plan.group = groups.group_of(bodies.front());
  const solver::GroupSummary& group = groups.all()[plan.group];

  if (assembly.is_all_hinges && (is_wide_net(assembly) || is_limp_in_crowd(assembly, group))) {
    plan.method = Method::in_bulk;
    plan.substeps = is_wide_net(assembly) ? substeps_for_a_net : 0;
    return;
  }

  const bool is_loose = group.contacts == 0 && !assembly.is_anchored && !assembly.is_driven;
  if (is_loose && assembly.is_all_hinges &&
      fall_as_one(problem, bodies, assemblies_.joints_of(assembly))) {
    return;
  }

  Worker& worker = workers_[worker_index()];
  Mechanism& mechanism = worker.spare.mechanism();
  mechanism.load(problem.bodies, bodies, assemblies_.ranks(), assemblies_.joints_of(assembly));
  if (mechanism.is_direct() && group.contacts == 0) {
    worker.flight.fly(mechanism, problem);
    plan.visits = mechanism.visits();
    return;
  }

  plan.method = !mechanism.is_direct() && assembly.is_all_hinges ? Method::in_bulk : Method::guest;
  plan.substeps = mechanism.is_direct() ? substeps_to_follow(mechanism.linkage(), problem.dt,
                                                             group.shock / problem.dt)
                                        : substeps_for_a_net;
  if (plan.method == Method::guest) {
    // A limit stops its own mechanism at once, but what that carries only through its contacts.
    const bool has_cargo = group.bodies > assembly.bodies;
    plan.speed_at_limits = has_cargo ? speed_at_limits(mechanism.linkage(), problem.dt) : 0;
    if (!guests_[number]) {
      guests_[number] = std::make_unique<Guest>();
    }
    std::swap(*guests_[number], worker.spare);
  }
}

void JointSolver::begin(const solver::Problem& problem, const solver::Groups& groups) {
  for_each_block(plans_.size(), mechanisms_per_block, [&](Block block) {
    for (std::size_t number = block.begin; number < block.end; ++number) {
      Plan& plan = plans_[number];
      if (plan.method != Method::alone) {
        plan.tier = &groups.tier_of(plan.group);
      }
      if (plan.method == Method::guest) {
        guests_[number]->mechanism().begin(problem.dt, plan.tier->substeps, false);
      }
    }
  });
}

void JointSolver::for_each_rigid(std::uint32_t group, FunctionRef<void(Mechanism&)> visit) {
  for (std::uint32_t number = first_of_group_[group]; number != no_index;
       number = plans_[number].next_of_group) {
    visit(guests_[number]->mechanism());
  }
}

/// Calls `work(guest, plan)` for each guest of the present tier, in parallel.
template <class Work>
void JointSolver::for_each_guest(const Work& work) {
  for_each_block(seated_guests_.size(), mechanisms_per_block, [&](Block block) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      work(*guests_[seated_guests_[i]], plans_[seated_guests_[i]]);
    }
  });
}

void JointSolver::load(const solver::Problem& problem, const solver::Tier& tier,
                       const solver::Shocks& shocks, const solver::Schedule& schedule,
                       const solver::Twist* jolts, solver::Twist* velocity) {
  seated_guests_.clear();
  seated_hinges_.clear();
  seats_.assign(plans_.empty() ? 0 : problem.bodies.size(), {});
  for (std::uint32_t number = 0; number < plans_.size(); ++number) {
    Plan& plan = plans_[number];
    if (plan.tier != &tier) {
      continue;
    }

    const Assembly& assembly = assemblies_.all()[number];
    for (const std::uint32_t body : assemblies_.bodies_of(assembly)) {
      seats_[body] = {schedule.slot_of(body), shocks.jolt_of(body).lead};
    }
    if (plan.method == Method::guest) {
      seated_guests_.push_back(number);
    } else {
      append(seated_hinges_, assemblies_.joints_of(assembly));
      plan.visits = std::size_t{assembly.joints} * static_cast<std::size_t>(2 * tier.substeps + 1);
    }
  }

  for_each_guest([&](Guest& guest, Plan& /*plan*/) { guest.sit(problem.bodies, seats_, jolts); });
  hinges_.load(problem, seated_hinges_, seats_, tier.substeps);
  hinges_.run(HingePass::warm_start, velocity);
}

void JointSolver::push(solver::Twist* velocity) {
  hinges_.run(HingePass::push, velocity);
  for_each_guest([&](Guest& guest, Plan& /*plan*/) { guest.push(velocity); });
}

void JointSolver::hold(solver::Twist* velocity) {
  for_each_guest([&](Guest& guest, Plan& /*plan*/) { guest.hold(velocity); });
}

void JointSolver::relax(solver::Twist* velocity, const solver::Twist* stride) {
  hinges_.run(HingePass::relax, velocity, stride);
  for_each_guest([&](Guest& guest, Plan& /*plan*/) { guest.relax(velocity, stride); });
}

void JointSolver::store(const solver::Problem& problem, const solver::Tier& tier,
                        solver::Twist* velocity) {
  hinges_.store(problem, tier.substeps);
  for_each_guest([&](Guest& guest, Plan& plan) {
    guest.leave(velocity, groups_->all()[plan.group].bounces);
    plan.visits = guest.mechanism().visits();
  });
}

void JointSolver::part(solver::Twist* shifts) {
  for_each_guest([&](Guest& guest, Plan& plan) {
    guest.part(shifts);
    plan.visits = guest.mechanism().visits();
  });
}

std::size_t JointSolver::visits() const {
  std::size_t visits = 0;
  for (const Plan& plan : plans_) {
    visits += plan.visits;
  }
  return visits;
}

}  // namespace foretick::detail::mechanics
