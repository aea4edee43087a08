#pragma once

#include "dynamics/joints/joint_solver.hpp"
#include "dynamics/solver/blow.hpp"

namespace foretick::detail::mechanics {

/// The joints of a group that takes a blow. They make what strikes one body meet the mass of its
/// whole mechanism.
class Bracing {
 public:
  Bracing(const solver::Problem& problem, const solver::Groups& groups, JointSolver& joints,
          std::uint32_t group)
      : problem_(problem), groups_(groups), joints_(joints), group_(group) {}

  /// Adds to the bodies' changes of velocity, which are by rank, so that they agree with the
  /// joints.
  void brace(std::span<solver::Blow::Velocity> changes) const;

  /// How fast the joints run into their limits.
  [[nodiscard]] double speed_at_limits() const {
    return groups_.all()[group_].joints.shock / problem_.dt;
  }

  /// See `Mechanism::close_limits`.
  [[nodiscard]] bool close_limits() const;

  /// See `Mechanism::break_overloaded`.
  [[nodiscard]] bool break_overloaded(int round) const;

  /// Forgets the blow so far, and what it broke.
  void start_again() const;

  void end() const;

 private:
  const solver::Problem& problem_;
  const solver::Groups& groups_;
  JointSolver& joints_;
  std::uint32_t group_;
};

}  // namespace foretick::detail::mechanics
