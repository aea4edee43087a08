#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dynamics/solver/problem.hpp"

namespace foretick::detail::solver {

/// Groups take more substeps the more their masses differ. Each tier has twice as many as the last.
inline constexpr std::size_t tier_count = 4;

constexpr int substeps_in_tier(std::size_t tier) { return 4 << tier; }

/// Sorts contacts by the treatment that their group needs.
class Groups {
 public:
  void rebuild(const Problem& problem);

  [[nodiscard]] ContactList in_tier(std::size_t tier) const { return tiers_[tier]; }

  /// The contacts of the groups that have an overlap to undo.
  [[nodiscard]] ContactList overlapping() const { return overlapping_; }

  /// A body that stands for the group of one in `overlapping()`.
  [[nodiscard]] std::uint32_t leader_of(std::uint32_t body) { return find(body); }

 private:
  /// A node of a union-find forest. Only a root's summary is kept up.
  struct Member {
    std::uint32_t parent = 0;
    bool overlaps = false;
    double least_inverse_mass = 0;
    double most_inverse_mass = 0;
  };

  void join_bodies(const Problem& problem);
  void join(std::uint32_t a, std::uint32_t b);
  std::uint32_t find(std::uint32_t body);

  std::vector<Member> members_;
  std::array<std::vector<std::uint32_t>, tier_count> tiers_;
  std::vector<std::uint32_t> overlapping_;
};

/// One of the contact's bodies that belongs to its group.
constexpr std::uint32_t movable_body(const Problem& problem, const ContactRef& contact) {
  return is_movable(problem.bodies[contact.a]) ? contact.a : contact.b;
}

}  // namespace foretick::detail::solver
