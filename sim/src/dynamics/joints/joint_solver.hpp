#pragma once

#include <memory>

#include "dynamics/joints/assemblies.hpp"
#include "dynamics/joints/guest.hpp"
#include "dynamics/joints/lone_flight.hpp"
#include "dynamics/solver/groups.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail::solver {
class Schedule;
class Shocks;
}  // namespace foretick::detail::solver

namespace foretick::detail::mechanics {

/// The joints' part of the solver. It gives each mechanism one of three methods:
///
/// - One that touches nothing flies *alone*, and its group joins no tier.
/// - A net of hinges, or a limp figure in a crowd, goes *in bulk* into vector batches.
/// - Any other is a *guest* among the substeps of its tier.
///
/// The choice depends only on the mechanism and its group. An instance only keeps memory for reuse.
class JointSolver {
 public:
  /// Once the groups are found: flies the mechanisms that are alone, and tells the groups of the
  /// others what they need.
  void plan(const solver::Problem& problem, solver::Groups& groups);

  /// Once the tiers are filled.
  void begin(const solver::Problem& problem, const solver::Groups& groups);

  /// Visits those of a group's mechanisms that can take a blow as a whole.
  void for_each_rigid(std::uint32_t group, FunctionRef<void(Mechanism&)> visit);

  // The substeps of one tier. Each comes just before the contacts' pass of the same name, and
  // `hold` just after their push. The arrays are by slot.

  void load(const solver::Problem& problem, const solver::Tier& tier, const solver::Shocks& shocks,
            const solver::Schedule& schedule, const solver::Twist* jolts, solver::Twist* velocity);
  void push(solver::Twist* velocity);
  void hold(solver::Twist* velocity);
  void relax(solver::Twist* velocity, const solver::Twist* stride);
  void store(const solver::Problem& problem, const solver::Tier& tier, solver::Twist* velocity);

  /// After each pass that parts the tier's overlaps.
  void part(solver::Twist* shifts);

  /// How often it has gone over a joint since `plan`.
  [[nodiscard]] std::size_t visits() const;

 private:
  enum class Method : std::uint8_t { alone, in_bulk, guest };

  struct Plan {
    Method method = Method::alone;
    std::uint32_t group = 0;
    std::uint32_t next_of_group = 0;  ///< Among those that `for_each_rigid` visits.
    double substeps = 0;              ///< That it would like.
    double speed_at_limits = 0;
    std::size_t visits = 0;
    const solver::Tier* tier = nullptr;
  };

  struct alignas(cache_line) Worker {
    Guest spare;
    LoneFlight flight;
  };

  void plan_one(const solver::Problem& problem, const solver::Groups& groups, std::size_t number);

  template <class Work>
  void for_each_guest(const Work& work);

  Assemblies assemblies_;
  const solver::Groups* groups_ = nullptr;
  std::vector<Worker> workers_;
  std::vector<std::uint32_t> first_of_group_;

  // By assembly.
  std::vector<Plan> plans_;
  std::vector<std::unique_ptr<Guest>> guests_;

  // Of the present tier.
  std::vector<std::uint32_t> seated_guests_;
  std::vector<SolverJoint*> seated_hinges_;
  std::vector<Seat> seats_;  // By body.
  Hinges hinges_;
};

}  // namespace foretick::detail::mechanics
