#include "dynamics/solver/groups.hpp"

#include <algorithm>
#include <numeric>

namespace foretick::detail::solver {
namespace {

/// A light body carries a load in proportion to the square of the substep rate, so each tier takes
/// four times the mass ratio of the last.
std::size_t tier_for(double least_inverse_mass, double most_inverse_mass) {
  std::size_t tier = 0;
  double ratio_limit = 6;
  while (tier + 1 < tier_count && most_inverse_mass > ratio_limit * least_inverse_mass) {
    ++tier;
    ratio_limit *= 4;
  }
  return tier;
}

/// Whether every group, whatever they are, is in the first tier and has no overlap.
bool all_groups_are_plain(const Problem& problem) {
  double least = infinity;
  double most = 0;
  for (const SolverBody& body : problem.bodies) {
    if (is_movable(body)) {
      least = std::min(least, body.inverse_mass);
      most = std::max(most, body.inverse_mass);
    }
  }

  return tier_for(least, most) == 0 &&
         std::ranges::none_of(problem.contacts, &ContactRef::needs_parting);
}

}  // namespace

void Groups::rebuild(const Problem& problem) {
  overlapping_.clear();
  for (auto& tier : tiers_) {
    tier.clear();
  }

  if (all_groups_are_plain(problem)) {
    tiers_[0].resize(problem.contacts.size());
    std::iota(tiers_[0].begin(), tiers_[0].end(), 0U);
    return;
  }

  join_bodies(problem);
  for (std::uint32_t index = 0; index < problem.contacts.size(); ++index) {
    const Member& group = members_[find(movable_body(problem, problem.contacts[index]))];
    tiers_[tier_for(group.least_inverse_mass, group.most_inverse_mass)].push_back(index);
    if (group.overlaps) {
      overlapping_.push_back(index);
    }
  }
}

void Groups::join_bodies(const Problem& problem) {
  members_.resize(problem.bodies.size());
  for (std::uint32_t body = 0; body < members_.size(); ++body) {
    const double inverse_mass = problem.bodies[body].inverse_mass;
    members_[body] = {body, false, inverse_mass, inverse_mass};
  }

  for (const ContactRef& contact : problem.contacts) {
    if (is_movable(problem.bodies[contact.a]) && is_movable(problem.bodies[contact.b])) {
      join(contact.a, contact.b);
    }
    if (contact.needs_parting) {
      members_[find(movable_body(problem, contact))].overlaps = true;
    }
  }
}

void Groups::join(std::uint32_t a, std::uint32_t b) {
  const std::uint32_t root_a = find(a);
  const std::uint32_t root_b = find(b);
  Member& kept = members_[std::min(root_a, root_b)];
  Member& joined = members_[std::max(root_a, root_b)];

  joined.parent = kept.parent;
  kept.overlaps = kept.overlaps || joined.overlaps;
  kept.least_inverse_mass = std::min(kept.least_inverse_mass, joined.least_inverse_mass);
  kept.most_inverse_mass = std::max(kept.most_inverse_mass, joined.most_inverse_mass);
}

std::uint32_t Groups::find(std::uint32_t body) {
  while (members_[body].parent != body) {
    members_[body].parent = members_[members_[body].parent].parent;
    body = members_[body].parent;
  }
  return body;
}

}  // namespace foretick::detail::solver
