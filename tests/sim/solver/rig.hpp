#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "narrowphase/manifold.hpp"
#include "solver/manifolds.hpp"

namespace foretick::detail {

/// The least that can drive the solver: every near pair rests, and nothing bounces or sleeps.
class Rig {
 public:
  struct Body : SolverBody {
    Geometry geometry;
    Vec2 position{};
    double angle = 0;
  };

  static constexpr double dt = 1.0 / 60;

  /// The shape must be centred on its origin. With no mass, the body is immovable.
  Body& add(const Shape& shape, Vec2 position, double mass);

  /// A floor whose top is y = 0.
  Body& add_floor();

  void run(int ticks);

  [[nodiscard]] double top_speed() const;

  Vec2 gravity{0, -10};
  double friction = 0.6;
  double parting_speed = 3;
  double margin = 0.25;

  std::vector<Body> bodies;
  std::vector<PlainManifold> contacts;  ///< Of the last tick.

 private:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  void step();
  [[nodiscard]] std::vector<Pair> near_pairs() const;
  [[nodiscard]] PlainManifold contact_for(Pair pair, const Manifold& manifold) const;

  ContactSolver solver_;
  std::map<Pair, std::pair<Manifold, PlainManifold>> last_;
};

}  // namespace foretick::detail
