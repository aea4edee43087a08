#pragma once

#include <new>
#include <optional>

#include "broadphase/body_index.hpp"
#include "geometry/boxes.hpp"
#include "state/action.hpp"
#include "state/tolerance.hpp"

namespace foretick::detail {

/// Why a leg starts.
enum class LegKind : std::uint8_t {
  first,    ///< The tick began.
  bounce,   ///< The body was pushed or mirrored.
  jump,     ///< It crossed the seam, or respawned.
  waiting,  ///< It has had its fill of impacts, and moves only along with what carries it.
  pinned,   ///< It has had its fill of carriers too, and is being crushed.
  gone,     ///< It was destroyed.
};

/// Names the bodies of one of the solver's groups that are left to it, and not swept against each
/// other. It means something only within one tick.
using Cohort = std::uint32_t;
inline constexpr Cohort no_cohort = 0;

/// One stretch of a body's way through a tick. A new one starts only when that body is pushed or
/// moved, so its bits never depend on what happens to others.
struct Leg {
  Segment segment{};
  double until = 0;  ///< When the body would leave the domain, or else the end of the tick.

  /// Its true velocity less that of its segment. They differ when the segment stands for the
  /// solver's substeps, or for a wait.
  Vec2 drift{};
  double spin_drift = 0;

  /// How deep it may brush into what is immovable. Non-zero only while something supports it.
  double skin = 0;

  Cohort cohort = no_cohort;
  Company company = Company::none;  ///< As the tick began.
  LegKind kind = LegKind::first;
  bool is_jointed = false;  ///< It is dynamic, and a joint holds it.
  bool has_limbs = false;   ///< It is a character with a weight, or a limit to its force.
};

/// Where a body's centre leaves the domain.
struct Departure {
  double time = 0;
  Vec2 outward{};
};

/// The motion of an entity that meets nothing. Its `until` is the end of the tick.
inline void set_free_leg(Leg& leg, const Kinetics& now, const Profile& profile, Rotation rotation,
                         const Rules& rules) {
  new (&leg) Leg{.segment = {0, {now.position, rotation}, now.angle, now.velocity, now.spin},
                 .until = rules.dt,
                 .skin = now.resting ? least_skin(profile.measures()) : 0,
                 .company = now.company};
  if (profile.motion != Motion::dynamic || now.dormant) {
    return;
  }

  leg.segment.acceleration = profile.gravity_scale * rules.settings.gravity;
  if (profile.linear_damping != 0) {
    leg.segment.velocity = now.velocity / (1 + profile.linear_damping * rules.dt);
  }
  if (profile.angular_damping != 0) {
    leg.segment.spin = now.spin / (1 + profile.angular_damping * rules.dt);
  }
}

inline Leg free_leg(EntityView entity, Rotation rotation, const Rules& rules) {
  Leg leg;
  set_free_leg(leg, *entity.kinetics, entity.profile(), rotation, rules);
  return leg;
}

/// As `pose_at`, without the trigonometry that a disc has no need of.
inline Pose pose_on(const Segment& segment, const Measures& measures, double time) {
  if (measures.is_disc) {
    return {segment.pose.position + travel_at(segment, time), {}};
  }
  return pose_at(segment, measures.centroid, time);
}

/// Pose and true velocity at `time`.
inline Kinetics kinetics_on(const Leg& leg, const Measures& measures, double time) {
  const Segment& segment = leg.segment;
  const bool swings = measures.centroid != Vec2{};
  return {.position = swings ? pose_at(segment, measures.centroid, time).position
                             : segment.pose.position + travel_at(segment, time),
          .velocity = velocity_at(segment, time) + leg.drift,
          .angle = angle_at(segment, time),
          .spin = spin_at(segment, time) + leg.spin_drift};
}

/// Makes it a leg of the same motion that starts at `time`.
void restart(Leg& leg, const Measures& measures, double time, LegKind kind);

/// Has a leg that starts now stand still. It keeps its true velocity for the next tick, so stopping
/// takes no energy.
inline void stop(Leg& leg) {
  leg.drift += leg.segment.velocity;
  leg.spin_drift += leg.segment.spin;
  leg.segment = {leg.segment.start, leg.segment.pose, leg.segment.angle};
}

/// Has a leg that starts now keep its place on `carrier`, whose centre of mass is at `pivot`, until
/// the tick ends. Its true velocity stays as it is, as seen from there.
void ride(Leg& leg, const Profile& profile, const Segment& carrier, Vec2 pivot, double dt);

[[nodiscard]] std::optional<Departure> departure_of(const Leg& leg, const Measures& measures,
                                                    const Rules& rules);

/// Sets `until`.
void end_at_departure(Leg& leg, const Measures& measures, const Rules& rules);

/// Contains the way of a disc's centre: its chord, and the most that a parabola strays from that.
inline Aabb chord_bounds(const Leg& leg) {
  const Segment& segment = leg.segment;
  const double duration = leg.until - segment.start;
  const Vec2 start = segment.pose.position;
  const Vec2 end = start + travel_at(segment, leg.until);
  const Vec2 sag = (duration * duration / 8) *
                   Vec2{std::abs(segment.acceleration.x), std::abs(segment.acceleration.y)};
  const Aabb chord = merged({start, start}, {end, end});
  return {chord.min - sag, chord.max + sag};
}

inline double flock_margin(const Leg& leg, const Profile& profile, const Rules& rules) {
  return flock_margin(profile, taxicab_length(leg.segment.velocity) * rules.dt);
}

/// Whether the body has contacts, or keeps its own distance as a character does.
inline bool leans(const Leg& leg) { return leg.company != Company::none || leg.skin > 0; }

/// How far round its first leg a body looks for contacts.
inline double search_margin(const Leg& leg, const Profile& profile, const Rules& rules) {
  return std::max(leans(leg) ? contact_margin(profile, rules) : 0,
                  flock_margin(leg, profile, rules));
}

/// Meets the footprint of anything that comes within `margin` of the body on this leg.
inline Footprint footprint_within(double margin, const Leg& leg, const Profile& profile) {
  margin += bounds_slack(profile.measures(), leg.segment.pose.position);
  if (profile.measures().is_disc) {
    return {inflated(chord_bounds(leg), profile.measures().reach + margin), &profile.filter};
  }
  const Aabb swept = swept_bounds({&profile.whole(), leg.segment}, {leg.segment.start, leg.until});
  return {inflated(swept, margin), &profile.filter};
}

/// Meets the footprint of anything that the body may touch, or get a contact with, on this leg.
inline Footprint footprint_of(const Leg& leg, const Profile& profile, const Rules& rules) {
  const double margin = leg.kind == LegKind::first ? search_margin(leg, profile, rules) : 0;
  return footprint_within(margin, leg, profile);
}

}  // namespace foretick::detail
