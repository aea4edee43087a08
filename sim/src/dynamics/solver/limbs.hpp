#pragma once

// To the solver a character is immovable, and would crush what cannot give way. So where it pushes
// or weighs on dynamic bodies, a movable body stands in for it during one solve: a hand or a foot.

#include "dynamics/bodies/bodies.hpp"
#include "dynamics/solver/contact_solver.hpp"
#include "state/setback.hpp"

namespace foretick::detail {

class Limbs {
 public:
  /// Appends the limbs to `solver_bodies`, and gives them their contacts. `members` are by slot.
  void attach(const Bodies& bodies, std::span<const Body> members,
              Buffer<SolverBody>& solver_bodies, std::span<ConstraintRef> contacts);

  /// After the solve. A character that is held back gets a motion of its own.
  void detach(const ContactSolver& solver, std::span<SolverMotion> motions);

  void clear();

  /// In id order.
  [[nodiscard]] std::span<const Setback> setbacks() const { return setbacks_; }

 private:
  /// A contact of a character with a dynamic body.
  struct Grip {
    /// From the character toward the other.
    [[nodiscard]] Vec2 normal() const;

    ConstraintRef* contact = nullptr;
    std::uint32_t slot = 0;  ///< The character's.
    EntityId other = 0;
    double inverse_mass = 0;  ///< The other's.
    bool is_a = false;        ///< The character is the contact's first body.
    double scale = 1;         ///< What the limb's mass has multiplied its impulses by.
  };

  /// A character's advance on what is ahead of it.
  struct Push {
    std::span<Grip> grips;
    Vec2 way{};
    double speed = 0;
    double head_start = 0;   ///< How far it gets before it touches any.
    std::uint32_t hand = 0;  ///< A slot, or 0 if it stands its ground.
    double oncoming = 0;     ///< How fast any of them comes at it. Only without a limit.
  };

  void attach_to(std::span<Grip> grips);
  void attach_foot(std::span<Grip> grips, const Poise& poise);
  void attach_hand(std::span<Grip> grips, const Poise& poise);

  /// Has the grips' contacts meet `limb` in place of their character, and returns its slot.
  std::uint32_t hand_over(std::span<Grip> grips, const SolverBody& limb);
  void hold_back(const Push& push, const ContactSolver& solver, std::span<SolverMotion> motions);

  /// The speed below which a hand without a limit has met more than the mass of its group.
  [[nodiscard]] double jamming_speed(const Push& push, const ContactSolver& solver);

  const Bodies* bodies_ = nullptr;
  std::span<const Body> members_;
  Buffer<SolverBody>* solver_bodies_ = nullptr;
  std::vector<Grip> grips_;
  std::vector<Push> pushes_;
  std::vector<Setback> setbacks_;
  std::vector<double> group_masses_;  // Empty until it is needed.
};

}  // namespace foretick::detail
