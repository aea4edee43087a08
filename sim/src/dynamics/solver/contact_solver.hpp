#pragma once

#include <memory>

#include "dynamics/solver/constraint.hpp"

namespace foretick::detail {

/// The group that the solver found a movable body in.
struct Membership {
  std::uint32_t group = 0;  ///< Counted from 0, in no set order.
  std::uint32_t size = 0;   ///< In bodies.
};

/// Advances bodies that lean on each other, or are about to, by one tick.
///
/// A *group* is a set of movable bodies that contacts and joints join. A group's bits depend only
/// on its own bodies and contacts and on the order of those contacts: not on other groups, body
/// numbers, threads or vector width. An instance only keeps memory for reuse.
class ContactSolver {
 public:
  ContactSolver();
  ContactSolver(ContactSolver&& other) noexcept;
  ContactSolver& operator=(ContactSolver&& other) noexcept;
  ~ContactSolver();

  /// `motions` has one element for each body. Returns how often it went over a contact.
  std::size_t solve(std::span<const SolverBody> bodies, std::span<const ConstraintRef> contacts,
                    double dt, std::span<SolverMotion> motions, std::span<SolverJoint> joints = {});

  /// Of a movable body of the last call.
  [[nodiscard]] Membership membership_of(std::uint32_t body) const;

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;  ///< Made on first use.
};

}  // namespace foretick::detail
