#include "dynamics/solver/contact_solver.hpp"

#include <algorithm>

#include "dynamics/solver/groups.hpp"
#include "dynamics/solver/parting.hpp"
#include "dynamics/solver/schedule.hpp"
#include "dynamics/solver/substepper.hpp"

namespace foretick::detail {

ContactRef::ContactRef(SolverContact& stored, double dt)
    : contact(&stored),
      a(stored.a),
      b(stored.b),
      count(stored.count),
      needs_parting(solver::needs_parting(stored, dt)) {}

double next_overlap(double overlap, double spring_depth, double depth) {
  return std::max(0.0, spring_depth == infinity ? std::min(overlap, depth) : depth - spring_depth);
}

struct ContactSolver::Stages {
  solver::Groups groups;
  solver::Schedule schedule;
  solver::Substepper substepper;
  solver::Parting parting;
};

ContactSolver::ContactSolver() = default;
ContactSolver::ContactSolver(ContactSolver&& other) noexcept = default;
ContactSolver& ContactSolver::operator=(ContactSolver&& other) noexcept = default;
ContactSolver::~ContactSolver() = default;

void ContactSolver::solve(std::span<const SolverBody> bodies, std::span<const ContactRef> contacts,
                          double dt, std::span<SolverMotion> motions) {
  solver::for_each_index(0, motions.size(), [&](std::size_t body) { motions[body] = {}; });
  if (contacts.empty()) {
    return;
  }

  if (!stages_) {
    stages_ = std::make_unique<Stages>();
  }
  auto& [groups, schedule, substepper, parting] = *stages_;
  const solver::Problem problem{bodies, contacts, dt, motions};

  groups.rebuild(problem);
  for (std::size_t tier = 0; tier < solver::tier_count; ++tier) {
    if (!groups.in_tier(tier).empty()) {
      substepper.solve(problem, groups.in_tier(tier), solver::substeps_in_tier(tier), schedule);
    }
  }
  if (!groups.overlapping().empty()) {
    parting.solve(problem, groups, schedule);
  }
}

}  // namespace foretick::detail
