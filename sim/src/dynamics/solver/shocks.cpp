#include "dynamics/solver/shocks.hpp"

#include "dynamics/joints/bracing.hpp"
#include "math/parallel.hpp"

namespace foretick::detail::solver {
namespace {

Twist twist_of(const Blow::Velocity& velocity, bool pushed) {
  return {static_cast<float>(velocity.linear.x), static_cast<float>(velocity.linear.y),
          static_cast<float>(velocity.spin), pushed ? 1.0F : 0.0F};
}

}  // namespace

std::size_t Shocks::absorb(const Problem& problem, const Groups& groups,
                           mechanics::JointSolver& joints) {
  constexpr std::size_t groups_per_block = 8;
  groups_ = &groups;
  joints_ = &joints;
  list_struck_groups(problem);
  if (struck_.empty()) {
    return 0;
  }

  for (std::uint32_t index = 0; index < problem.contacts.size(); ++index) {
    const std::uint32_t number = numbers_[groups.group_of(problem.contacts[index].movable())];
    if (number != unstruck) {
      StruckGroup& struck = struck_[number];
      contacts_[struck.first_contact + struck.contacts++] = index;
    }
  }

  workers_.resize(std::max(workers_.size(), worker_count()));
  for_each_block(struck_.size(), groups_per_block, [&](Block block) {
    for (std::size_t number = block.begin; number < block.end; ++number) {
      absorb_in(problem, struck_[number], workers_[worker_index()].blow);
    }
  });

  std::size_t visits = 0;
  for (const StruckGroup& struck : struck_) {
    visits += struck.visits;
  }
  return visits;
}

void Shocks::list_struck_groups(const Problem& problem) {
  struck_.clear();
  numbers_.assign(groups_->all().size(), unstruck);
  std::uint32_t bodies = 0;
  std::uint32_t contacts = 0;
  for (std::uint32_t group = 0; group < numbers_.size(); ++group) {
    const GroupSummary& summary = groups_->all()[group];
    if (const int passes = shock_passes_for(summary, problem.dt); passes > 0) {
      numbers_[group] = static_cast<std::uint32_t>(struck_.size());
      struck_.push_back({group, passes, bodies, contacts});
      bodies += summary.bodies;
      contacts += summary.contacts;
    }
  }
  jolts_.resize(bodies);
  contacts_.resize(contacts);
}

void Shocks::absorb_in(const Problem& problem, StruckGroup& struck, Blow& blow) {
  const GroupSummary& summary = groups_->all()[struck.group];
  const auto place_of = [&](std::uint32_t body, bool moves) {
    return moves ? groups_->rank_of(body) : summary.bodies;
  };

  blow.reset(summary.bodies, problem.dt);
  for (const std::uint32_t index :
       std::span(contacts_).subspan(struck.first_contact, struck.contacts)) {
    const ConstraintRef& contact = problem.contacts[index];
    blow.add(*contact.constraint, place_of(contact.a, contact.a_moves),
             place_of(contact.b, contact.b_moves),
             problem.bodies[contact.a].inverse_mass + problem.bodies[contact.b].inverse_mass);
    if (contact.is_bed && is_masonry(summary)) {
      blow.mark_bed(problem.bodies[contact.a], problem.bodies[contact.b]);
    }
  }
  const double tolerance = shock_tolerance_for(summary, problem.dt);
  const int passes = summary.joints.rigid_joints == 0
                         ? blow.absorb(struck.passes, tolerance)
                         : blow.absorb_braced({problem, *groups_, *joints_, struck.group},
                                              struck.passes, tolerance);
  struck.visits = static_cast<std::size_t>(passes) * struck.contacts;

  for (std::uint32_t rank = 0; rank < summary.bodies; ++rank) {
    const Blow::Outcome outcome = blow.outcome_of(rank);
    jolts_[struck.first_jolt + rank] = {twist_of(outcome.change, outcome.pushed),
                                        twist_of(outcome.lead, false)};
  }
}

}  // namespace foretick::detail::solver
