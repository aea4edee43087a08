#pragma once

#include <vector>

#include "dynamics/solver/contact_solver.hpp"

namespace foretick::detail {

/// A manifold in the plain terms that tests make one in.
struct PlainManifold {
  struct Point {
    Vec2 arm_a{};  ///< From each body's centre of mass.
    Vec2 arm_b{};
    double separation = 0;
    float impulse = 0;  ///< To start from.
  };

  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 normal{};
  double friction = 0;
  double restitution = 0;
  double overlap = 0;
  double parting_speed = 0;
  std::uint32_t count = 0;
  std::array<Point, 2> points{};
  float friction_impulse = 0;

  Constraint solved{};
  double impulse = 0;  ///< The tick's total along the normal.
};

inline Constraint constraint_of(const PlainManifold& manifold, std::span<const SolverBody> bodies) {
  const auto narrow = [](double value) { return static_cast<float>(value); };
  const auto row_of = [&](const PlainManifold::Point& point, Vec2 along, float impulse) {
    return Row<float>{narrow(cross(point.arm_a, along)), narrow(cross(point.arm_b, along)), 0,
                      impulse};
  };

  Constraint made{};
  made.normal_x = narrow(manifold.normal.x);
  made.normal_y = narrow(manifold.normal.y);
  made.friction = narrow(manifold.friction);
  made.restitution = narrow(manifold.restitution);
  made.overlap = narrow(manifold.overlap);
  made.parting_speed = narrow(manifold.parting_speed);
  made.count = manifold.count;
  made.tangent =
      row_of(manifold.points[0], perpendicular(manifold.normal), manifold.friction_impulse);
  for (std::size_t i = 0; i < manifold.count; ++i) {
    made.points[i] = row_of(manifold.points[i], manifold.normal, manifold.points[i].impulse);
    made.separation[i] = narrow(manifold.points[i].separation) + made.overlap;
  }
  made.set_bodies(bodies[manifold.a], bodies[manifold.a], bodies[manifold.b], bodies[manifold.b]);
  return made;
}

/// Writes each manifold's `solved` and `impulse`.
inline std::vector<SolverMotion> solve(ContactSolver& solver, std::span<const SolverBody> bodies,
                                       std::span<PlainManifold> manifolds, double dt) {
  std::vector<ConstraintRef> contacts;
  for (PlainManifold& manifold : manifolds) {
    manifold.solved = constraint_of(manifold, bodies);
    contacts.push_back({{manifold.solved, dt, {0, 1}}, &manifold.solved, manifold.a, manifold.b});
  }

  std::vector<SolverMotion> motions(bodies.size());
  solver.solve(bodies, contacts, dt, motions);
  for (PlainManifold& manifold : manifolds) {
    manifold.impulse = manifold.solved.total_impulse /
                       (bodies[manifold.a].inverse_mass + bodies[manifold.b].inverse_mass);
  }
  return motions;
}

}  // namespace foretick::detail
