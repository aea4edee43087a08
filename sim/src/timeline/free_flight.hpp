#pragma once

#include <optional>
#include <vector>

#include "dynamics/bodies/leg.hpp"

namespace foretick::detail {

/// A short way through ticks in which a few bodies fly and none comes near anything, as in most of
/// a pool shot. It runs the launch's own kernels, and so gives the bits that a `Stepper` would, but
/// makes no grid and no state between. An instance only keeps memory for reuse.
class FreeFlight {
 public:
  static constexpr std::size_t most_bodies = 16;

  /// The state at the first tick, up to `until`, whose step may have anything else to do; nothing
  /// if that is the tick of `start`. No command may act before `until`.
  [[nodiscard]] std::optional<State> run(const State& start, const Rules& rules, Tick until);

 private:
  struct Obstacle {
    Aabb box;
    EntityView entity;
  };

  /// All that is dormant in a region round a body's way, so that most ticks ask no grid.
  struct Outskirts {
    Aabb region;
    std::vector<Obstacle> obstacles;
  };

  /// Fills `next_` from `now_`, or returns false.
  [[nodiscard]] bool fly_one_tick();
  [[nodiscard]] bool stays_clear(std::size_t row);
  void look_ahead(std::size_t row, const Footprint& footprint);

  [[nodiscard]] EntityView body(std::size_t row) const {
    return {&(*start_->awake->roster)[row], &now_[row]};
  }

  const State* start_ = nullptr;
  const Rules* rules_ = nullptr;
  Buffer<Kinetics> now_;
  Buffer<Kinetics> next_;
  std::array<Footprint, most_bodies> footprints_{};
  std::array<Outskirts, most_bodies> outskirts_{};
  std::vector<std::uint32_t> found_;
};

}  // namespace foretick::detail
