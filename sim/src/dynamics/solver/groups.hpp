#pragma once

#include <vector>

#include "dynamics/solver/effort.hpp"
#include "math/buffer.hpp"
#include "math/disjoint_sets.hpp"

namespace foretick::detail::solver {

/// The groups that get the same treatment, and so can share vector batches.
struct Tier {
  int substeps = 0;
  bool parts = false;    ///< They have overlaps to undo.
  bool bounces = false;  ///< Some contact has restitution.
  Buffer<std::uint32_t> bodies;
  Buffer<std::uint32_t> contacts;
};

/// Finds the groups, and sorts them by the treatment that they need.
class Groups {
 public:
  void rebuild(const Problem& problem);

  /// To be filled in between `rebuild` and `fill_tiers`.
  [[nodiscard]] JointNeeds& joint_needs(std::uint32_t group) { return summaries_[group].joints; }

  void fill_tiers(const Problem& problem);

  [[nodiscard]] std::span<const GroupSummary> all() const { return summaries_; }
  [[nodiscard]] std::span<const Tier> tiers() const { return tiers_; }
  [[nodiscard]] IndexList immovable_bodies() const { return immovable_; }

  [[nodiscard]] const Tier& tier_of(std::uint32_t group) const {
    return tiers_[tier_numbers_[group]];
  }

  // Of a movable body.

  [[nodiscard]] std::uint32_t group_of(std::uint32_t body) const { return groups_[body]; }

  /// Its place among the bodies of its group.
  [[nodiscard]] std::uint32_t rank_of(std::uint32_t body) const { return ranks_[body]; }

 private:
  static constexpr std::size_t tier_count = 10;

  void number_groups(const Problem& problem);
  void sum_up_contacts(const Problem& problem);
  void choose_tiers(const Problem& problem);

  DisjointSets sets_;
  std::vector<std::uint32_t> groups_;  // By body.
  Buffer<std::uint32_t> ranks_;
  std::vector<std::uint32_t> immovable_;
  std::vector<GroupSummary> summaries_;
  Buffer<std::uint8_t> tier_numbers_;  // By group.
  std::array<Tier, tier_count> tiers_;
};

}  // namespace foretick::detail::solver
