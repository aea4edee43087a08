#pragma once

#include "dynamics/joints/hinges.hpp"
#include "dynamics/joints/mechanism.hpp"

namespace foretick::detail::mechanics {

/// A mechanism that is solved among the substeps of the contacts, whose velocities it shares.
///
/// A blow may give a body a lead. The mechanism then moves at the velocity with the lead, and gives
/// that up as the tick ends.
class Guest {
 public:
  [[nodiscard]] Mechanism& mechanism() { return mechanism_; }

  /// `seats` is by body. The other arrays are by slot.
  void sit(std::span<const SolverBody> bodies, std::span<const Seat> seats,
           const solver::Twist* jolts);

  /// `velocity` has had the whole of the last substep's change again, if there was one.
  void push(solver::Twist* velocity);

  /// Takes up what contacts have done since `push`, so that the move stretches no joint.
  void hold(solver::Twist* velocity);

  void relax(solver::Twist* velocity, const solver::Twist* stride);

  /// Writes the joints' stresses. `is_struck` says that the velocities may since have taken a blow.
  void leave(solver::Twist* velocity, bool is_struck);

  /// After `leave`. Adds to the shifts that part overlapping bodies, so that they stretch no joint.
  void part(solver::Twist* shifts);

 private:
  struct Place {
    std::uint32_t slot = 0;
    Triple start{};  ///< What the slot's velocity is counted from.
    Triple lead{};
    Triple given{};  ///< What the joints have added to it in this substep.
    Triple written{};
  };

  void read(const solver::Twist* velocity);
  void write(solver::Twist* velocity);

  Mechanism mechanism_;
  std::vector<Place> places_;  // By movable link.
};

}  // namespace foretick::detail::mechanics
