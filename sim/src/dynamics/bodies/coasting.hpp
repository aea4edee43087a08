#pragma once

// Most bodies of a large world only coast through a tick. For those, this gives the bits that
// `free_leg` and `kinetics_after` give, in a quarter of the instructions.

#include "dynamics/bodies/leg.hpp"
#include "math/packed.hpp"

namespace foretick::detail {

/// Whether its state lets an awake entity coast, if no force acts on it.
inline bool may_coast(const Kinetics& now, const Profile& profile) {
  return profile.coasting_reach > 0 && now.company == Company::none && now.calm_ticks == 0;
}

/// The rules, in the form that coasting reads them.
struct CoastRules {
  explicit CoastRules(const Rules& rules)
      : gravity(pack(rules.settings.gravity)),
        dt(both(rules.dt)),
        half_dt(dt / 2),
        sag_per_pull(dt * dt / 8) {}

  PackedVec gravity;
  PackedVec dt;
  PackedVec half_dt;
  PackedVec sag_per_pull;
};

inline PackedVec pull_of(const Profile& profile, const CoastRules& rules) {
  return profile.motion == Motion::dynamic ? profile.gravity_scale * rules.gravity : PackedVec{};
}

/// More than `bounds_slack` grows by with a body's distance from the origin.
inline constexpr double slack_per_distance = 1e-13;

/// The tick of an entity that `may_coast`.
struct Coast {
  Coast(const Kinetics& now, const Profile& profile, const CoastRules& rules)
      : start(pack(now.position)) {
    const PackedVec first_velocity = pack(now.velocity);
    const PackedVec pull = pull_of(profile, rules);

    end = start + rules.dt * (first_velocity + rules.half_dt * pull);
    velocity = (first_velocity + rules.dt * pull) + 0.0;  // As a leg's drift does, this clears -0.
    pull_margin = rules.sag_per_pull * lane_abs(pull);

    const PackedVec distance = lane_abs(start);
    radius = profile.coasting_reach + slack_per_distance * (distance + swapped(distance));
  }

  // The corners of a box that contains its `footprint_of`.
  [[nodiscard]] PackedVec low() const { return lane_min(start, end) - (pull_margin + radius); }
  [[nodiscard]] PackedVec high() const { return lane_max(start, end) + (pull_margin + radius); }

  /// If not, it may be calm, and `finish` does not hold.
  [[nodiscard]] bool ends_moving() const { return lane_sum(velocity * velocity) > 0; }

  void finish(const Kinetics& now, double dt, Kinetics& next) const {
    const double spin = now.spin + 0.0;
    next.angle = now.angle + dt * spin;
    next.spin = spin;
    next.calm_ticks = 0;
    next.resting = false;
    next.dormant = false;
    next.company = Company::none;
    unpack(end, next.position);
    unpack(velocity, next.velocity);
  }

  PackedVec start;
  PackedVec end;
  PackedVec velocity;     ///< At the end.
  PackedVec pull_margin;  ///< How far the path strays from its chord.
  PackedVec radius;       ///< In both lanes. This circle holds the shape and its `bounds_slack`.
};

}  // namespace foretick::detail
