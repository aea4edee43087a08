#pragma once

// How bodies that meet at one instant exchange momentum.

#include <array>
#include <span>

#include "math/vec.hpp"

namespace foretick::detail {

/// One body's part in an impact.
struct ImpactSide {
  [[nodiscard]] double speed_along(Vec2 direction, double lever) const {
    return dot(velocity, direction) + spin * lever;
  }

  /// The change of speed at one lever, for a unit impulse at another in the same direction.
  [[nodiscard]] double response(double lever, double other_lever) const {
    return inverse_mass + inverse_inertia * lever * other_lever;
  }

  void push(Vec2 direction, double lever, double impulse) {
    velocity += (inverse_mass * impulse) * direction;
    spin += inverse_inertia * lever * impulse;
  }

  Vec2 velocity{};
  double spin = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;
};

/// The arms from a body's centre of mass to the points of a manifold, crossed with its directions.
struct Levers {
  std::array<double, 2> normal{};
  std::array<double, 2> tangent{};
};

/// One manifold of an impact.
struct ImpactManifold {
  std::uint32_t a = 0;  ///< Places among the sides.
  std::uint32_t b = 0;
  Vec2 normal{};
  std::uint32_t count = 0;
  Levers levers_a{};
  Levers levers_b{};
  double restitution = 0;
  double friction = 0;
  double surface_speed = 0;  ///< Of `b` against `a`, along the tangent.
  bool is_elastic = false;   ///< Its materials are, even if it rests.
  double approach = 0;       ///< Of its faster point, before the impact.
  double impulse = 0;        ///< Written: along the normal.
};

/// The most manifolds of one impact. Any others of that instant follow it.
inline constexpr std::size_t max_impact_manifolds = 32;

/// Finds the least impulses that stop every point from approaching, and applies them scaled by
/// 1 + restitution, which keeps energy exactly when that is 1. Friction then stops the slips, or
/// takes what Coulomb's law allows. Pairs that this sets approaching have an impact of their own,
/// which is the order in which Smith, Kaufman, Vouga, Tamstorf and Grinspun keep symmetry and the
/// break-away of Newton's cradle.
void exchange_momentum(std::span<ImpactSide> sides, std::span<ImpactManifold> manifolds);

}  // namespace foretick::detail
