#pragma once

// What the solver reads and writes. Three choices keep single precision enough for it:
// - It works on each body's change of velocity since the tick began, so common motion costs no
//   digits.
// - An impulse is multiplied by the sum of its contact's inverse masses, which makes it a speed.
// - Within the substeps, a distance is divided by the length of one, which makes it a speed too.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "dynamics/joints/solver_joint.hpp"

namespace foretick::detail {

/// A body as the tick begins. One with no inverse mass moves at its velocity, whatever leans on it.
struct SolverBody {
  Vec2 velocity{};
  double spin = 0;
  Vec2 acceleration{};  ///< From gravity and forces.
  double spin_acceleration = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;
  double thickness = infinity;
  double height = 0;  ///< Against gravity.
};

constexpr bool is_movable(const SolverBody& body) { return body.inverse_mass > 0; }

/// What became of a body by the end of the tick.
struct SolverMotion {
  bool pushed = false;  ///< If not, it flew freely, and the other fields mean nothing.
  Vec2 displacement{};  ///< Of the centre of mass.
  double turn = 0;
  Vec2 velocity{};
  double spin = 0;
};

/// A constraint on the relative speed of two bodies at a point, in one direction.
template <class Number>
struct Row {
  Number lever_a;  ///< The arm from the centre of mass, crossed with the direction.
  Number lever_b;
  Number speed;    ///< At which they part, as the tick begins.
  Number impulse;  ///< For a whole tick, at the rate that the last substep ended with.
};

/// One manifold, or a vector's worth of them. The fields come in fours, as vectors load them.
template <class Number>
struct ContactRows {
  Number normal_x;  ///< From `a` toward `b`.
  Number normal_y;
  Number friction;
  Number parting_speed;  ///< The fastest that the two are moved out of each other.

  // As shares of the sum of the inverse masses.
  Number inverse_mass_a;
  Number inverse_mass_b;
  Number inverse_inertia_a;
  Number inverse_inertia_b;

  /// A manifold's points lie along its tangent, so one row serves for the friction at both.
  Row<Number> tangent;
  std::array<Row<Number>, 2> points;

  /// With the overlap added. The bodies may close a gap before they push, and a depth pushes back
  /// like a spring.
  std::array<Number, 2> separation;

  /// Depth that the bodies were placed in each other with. It is undone by moving them, and gives
  /// them no velocity.
  Number overlap;
  Number restitution;

  Number start_spin;     ///< Of `b` relative to `a`.
  Number total_impulse;  ///< Written: the tick's, along the normal. Exactly 0 if it never pushed.
  Number spring_depth;   ///< Written: how deep the tick leaves them, beyond the overlap.
  Number rolling_arm;    ///< The most moment that resists rolling, for a unit of normal impulse.
};

/// One manifold as the solver sees it. At least one of its bodies has an inverse mass.
struct alignas(64) Constraint : ContactRows<float> {
  /// Takes the masses and speeds of two bodies, once the normal, `count` and levers are set.
  template <class Motion, class Mass>
  void set_bodies(const Motion& a, const Mass& mass_a, const Motion& b, const Mass& mass_b) {
    const double mass = 1 / (mass_a.inverse_mass + mass_b.inverse_mass);
    inverse_mass_a = static_cast<float>(mass_a.inverse_mass * mass);
    inverse_mass_b = static_cast<float>(mass_b.inverse_mass * mass);
    inverse_inertia_a = static_cast<float>(mass_a.inverse_inertia * mass);
    inverse_inertia_b = static_cast<float>(mass_b.inverse_inertia * mass);
    start_spin = static_cast<float>(b.spin - a.spin);

    const auto set_speed = [&](Row<float>& row, double linear) {
      row.speed = static_cast<float>(linear + (b.spin * row.lever_b - a.spin * row.lever_a));
    };
    const Vec2 velocity = b.velocity - a.velocity;
    set_speed(tangent, cross(normal(), velocity));
    set_speed(points[0], dot(normal(), velocity));
    set_speed(points[1], dot(normal(), velocity));
  }

  [[nodiscard]] Vec2 normal() const { return {normal_x, normal_y}; }

  /// How fast the faster of its points closes in.
  [[nodiscard]] float approach() const {
    return -std::min(points[0].speed, points[count - 1].speed);
  }

  /// Whether one body lies on the other with much of a level face.
  [[nodiscard]] bool is_bed(Vec2 up) const {
    const float depth = std::min(std::abs(tangent.lever_a), std::abs(tangent.lever_b));
    return std::abs(points[0].lever_a - points[count - 1].lever_a) > depth / 4 &&
           std::abs(dot(normal(), up)) > 0.95;
  }

  /// Whether its speeds leave the solver's sums room in single precision.
  [[nodiscard]] bool is_in_range() const {
    constexpr float fastest = 1e24F;
    return std::abs(points[0].speed) + std::abs(tangent.speed) + std::abs(start_spin) < fastest;
  }

  /// Of the deeper point, and negative if the two overlap.
  [[nodiscard]] float gap() const {
    return std::min(separation[0], separation[count - 1]) - overlap;
  }

  float first_gap;      ///< The `gap` that it was given. The solver leaves this alone.
  std::uint32_t count;  ///< Of points: 1 or 2.
  bool parted;          ///< Written: whether bodies of its group were moved out of each other.
};

/// An overlap thinner than this share of a tick's parting is left alone, and others are cleared by
/// as much.
inline constexpr float parting_slop = 1.0F / 4096;

/// A point that would touch within this many ticks is taken to touch in this one: forces may hurry
/// it.
inline constexpr float arrival_slack = 1.03F;

/// All that the solver's serial passes read of a constraint.
struct ConstraintTraits {
  ConstraintTraits() = default;

  /// `up` is against gravity, or zero.
  ConstraintTraits(const Constraint& constraint, double dt, Vec2 up)
      : count(static_cast<std::uint8_t>(constraint.count)),
        a_moves(constraint.inverse_mass_a > 0),
        b_moves(constraint.inverse_mass_b > 0),
        needs_parting(constraint.overlap > parting_slop * constraint.parting_speed * dt),
        bounces(constraint.restitution > 0),
        is_bed(constraint.is_bed(up)) {
    const auto closing_at = [&](std::size_t i) {
      const float closing = -constraint.points[i].speed * static_cast<float>(dt);
      return constraint.separation[i] < arrival_slack * closing ? closing : 0;
    };
    shock = std::max({0.0F, closing_at(0), closing_at(count - 1U)});
  }

  [[nodiscard]] bool is_anchored() const { return a_moves != b_moves; }

  float shock = 0;  ///< How far it would close in a tick, if it gets to touch in this one.
  std::uint8_t count = 0;
  bool a_moves = false;
  bool b_moves = false;
  bool needs_parting : 1 = false;
  bool bounces : 1 = false;
  bool is_bed : 1 = false;
};

/// A constraint wherever it is stored.
struct ConstraintRef : ConstraintTraits {
  /// One of its bodies that belongs to its group.
  [[nodiscard]] std::uint32_t movable() const { return a_moves ? a : b; }

  Constraint* constraint = nullptr;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

namespace solver {

/// The arguments of one call to the solver.
struct Problem {
  std::span<const SolverBody> bodies;
  std::span<const ConstraintRef> contacts;
  double dt = 0;
  std::span<SolverMotion> motions;
  std::span<SolverJoint> joints{};
};

/// Indices of some of a problem's bodies or contacts, in rising order.
using IndexList = std::span<const std::uint32_t>;

}  // namespace solver

}  // namespace foretick::detail
