#pragma once

#include <vector>

#include "dynamics/joints/joint_solver.hpp"
#include "dynamics/solver/batch.hpp"
#include "dynamics/solver/blow.hpp"
#include "dynamics/solver/groups.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail::solver {

/// What a blow does to a body.
struct Jolt {
  Twist change{};  ///< Of its velocity.

  /// How much faster than that it moves over the tick, since it first closes the gaps before it.
  Twist lead{};
};

/// Absorbs the blows that groups take, before their substeps. Substeps carry impulses on from one
/// to the next, which would make a struck group ring like a spring, and throw back what struck it.
class Shocks {
 public:
  /// Changes the separations and total impulses of struck groups' constraints to those after the
  /// blow. Returns how often it went over a contact.
  std::size_t absorb(const Problem& problem, const Groups& groups, mechanics::JointSolver& joints);

  /// Of a movable body.
  [[nodiscard]] Jolt jolt_of(std::uint32_t body) const {
    const std::uint32_t number = struck_.empty() ? unstruck : numbers_[groups_->group_of(body)];
    return number == unstruck ? Jolt{}
                              : jolts_[struck_[number].first_jolt + groups_->rank_of(body)];
  }

 private:
  static constexpr std::uint32_t unstruck = ~0U;

  struct StruckGroup {
    std::uint32_t group = 0;
    int passes = 0;
    std::uint32_t first_jolt = 0;
    std::uint32_t first_contact = 0;
    std::uint32_t contacts = 0;
    std::size_t visits = 0;
  };

  struct alignas(cache_line) Worker {
    Blow blow;
  };

  void list_struck_groups(const Problem& problem);
  void absorb_in(const Problem& problem, StruckGroup& struck, Blow& blow);

  const Groups* groups_ = nullptr;
  mechanics::JointSolver* joints_ = nullptr;
  std::vector<StruckGroup> struck_;
  std::vector<std::uint32_t> numbers_;  // By group: its place in `struck_`.
  Buffer<std::uint32_t> contacts_;
  Buffer<Jolt> jolts_;
  std::vector<Worker> workers_;
};

}  // namespace foretick::detail::solver
