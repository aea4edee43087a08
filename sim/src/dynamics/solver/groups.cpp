#include "dynamics/solver/groups.hpp"

#include <bit>

#include "dynamics/joints/assemblies.hpp"
#include "math/assert.hpp"
#include "math/index_map.hpp"

namespace foretick::detail::solver {

void Groups::rebuild(const Problem& problem) {
  sets_.reset(problem.bodies.size());
  for (const ConstraintRef& contact : problem.contacts) {
    FORETICK_ASSERT(contact.a_moves || contact.b_moves);
    if (!contact.is_anchored()) {
      sets_.unite(contact.a, contact.b);
    }
  }
  for (const SolverJoint& joint : problem.joints) {
    mechanics::for_each_bond(problem.bodies, joint, [&](auto a, auto b) { sets_.unite(a, b); });
  }

  number_groups(problem);
  sum_up_contacts(problem);
}

void Groups::number_groups(const Problem& problem) {
  groups_.assign(problem.bodies.size(), no_index);
  ranks_.resize(problem.bodies.size());
  immovable_.clear();
  summaries_.clear();

  for (std::uint32_t body = 0; body < problem.bodies.size(); ++body) {
    if (!is_movable(problem.bodies[body])) {
      immovable_.push_back(body);
      continue;
    }
    std::uint32_t& group = groups_[sets_.root(body)];
    if (group == no_index) {
      group = static_cast<std::uint32_t>(summaries_.size());
      summaries_.emplace_back();
    }
    groups_[body] = group;
    ranks_[body] = summaries_[group].bodies;
    summaries_[group].add(problem.bodies[body]);
  }
}

// Contacts come in long runs of one group, which are summed in registers.
void Groups::sum_up_contacts(const Problem& problem) {
  for (auto next = problem.contacts.begin(); next != problem.contacts.end();) {
    const std::uint32_t group = groups_[next->movable()];
    ContactSummary sum = summaries_[group];
    for (; next != problem.contacts.end() && groups_[next->movable()] == group; ++next) {
      sum.add(*next);
    }
    static_cast<ContactSummary&>(summaries_[group]) = sum;
  }
}

void Groups::choose_tiers(const Problem& problem) {
  static_assert(least_substeps << (tier_count / 2 - 1) == most_substeps);
  for (std::size_t number = 0; number < tier_count; ++number) {
    Tier& tier = tiers_[number];
    tier.substeps = least_substeps << (number / 2);
    tier.parts = number % 2 == 1;
    tier.bounces = false;
    tier.bodies.clear();
    tier.contacts.clear();
  }

  tier_numbers_.clear();
  for (const GroupSummary& group : summaries_) {
    const auto doublings = static_cast<unsigned>(substeps_for(group, problem.dt) / least_substeps);
    const int number = 2 * std::countr_zero(doublings) + (group.overlaps ? 1 : 0);
    tier_numbers_.push_back(static_cast<std::uint8_t>(number));

    Tier& tier = tiers_[tier_numbers_.back()];
    tier.bounces |= group.bounces;
    tier.bodies.resize(tier.bodies.size() + (group.joints.is_solved ? 0 : group.bodies));
    tier.contacts.resize(tier.contacts.size() + group.contacts);
  }
}

void Groups::fill_tiers(const Problem& problem) {
  choose_tiers(problem);

  std::array<std::uint32_t*, tier_count> next_bodies{};
  std::array<std::uint32_t*, tier_count> next_contacts{};
  for (std::size_t number = 0; number < tier_count; ++number) {
    next_bodies[number] = tiers_[number].bodies.data();
    next_contacts[number] = tiers_[number].contacts.data();
  }
  for (std::uint32_t body = 0; body < groups_.size(); ++body) {
    if (groups_[body] != no_index && !summaries_[groups_[body]].joints.is_solved) {
      *next_bodies[tier_numbers_[groups_[body]]]++ = body;
    }
  }

  Tier& first = tiers_[tier_numbers_.empty() ? 0 : tier_numbers_.front()];
  if (first.contacts.size() == problem.contacts.size()) {
    std::iota(first.contacts.begin(), first.contacts.end(), 0U);
    return;
  }
  for (std::uint32_t index = 0; index < problem.contacts.size(); ++index) {
    *next_contacts[tier_numbers_[groups_[problem.contacts[index].movable()]]]++ = index;
  }
}

}  // namespace foretick::detail::solver
