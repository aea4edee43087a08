#pragma once

#include <vector>

#include "dynamics/contacts/encounter.hpp"
#include "dynamics/impacts/momentum.hpp"

namespace foretick::detail {

/// The bodies that meet at one instant, and what that does to their legs.
/// An instance only keeps memory for reuse.
class Impact {
 public:
  struct Outcome {
    double impulse = 0;       ///< Along the normal.
    double approach = 0;      ///< The fastest that any of their points closed in.
    bool bounced = false;     ///< If not, the pair now rests.
    bool is_elastic = false;  ///< The restitution of its materials is 1.
  };

  void reset(double time, const Rules& rules);

  /// Bodies are numbered from 0 as they are added. The leg of one that `deflects` must start now,
  /// and gets the velocity that it leaves with. Any other dynamic body keeps to its path, which is
  /// a wall to the rest, but still takes its share of momentum.
  void add_body(MovingBody& body, bool deflects);

  /// Manifolds are numbered likewise. `shift` leads to the image of `b` that `a` met. One that is
  /// not lively bounces only if it is perfectly elastic.
  void add_manifold(std::uint32_t a, std::uint32_t b, const Manifold& manifold, Vec2 shift,
                    bool is_lively);

  [[nodiscard]] std::size_t manifold_count() const { return manifolds_.size(); }

  void strike();

  /// Of a run of manifolds.
  [[nodiscard]] Outcome outcome_of(std::size_t first, std::size_t end) const;

 private:
  struct Striker {
    MovingBody* body;
    bool deflects;
  };

  double time_ = 0;
  const Rules* rules_ = nullptr;
  bool any_drift_ = false;
  Buffer<Striker> strikers_;
  Buffer<ImpactSide> paths_;
  Buffer<ImpactSide> truths_;
  Buffer<ImpactManifold> manifolds_;
};

}  // namespace foretick::detail
