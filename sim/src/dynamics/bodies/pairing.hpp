#pragma once

// What two bodies are to each other.

#include "dynamics/bodies/pair_material.hpp"
#include "state/sieve.hpp"

namespace foretick::detail {

enum class PairKind {
  passive,  ///< Neither pushes the other. The pair begins and ends with its overlap.
  solid,
  mirror,   ///< A kinematic body and a wall.
  footing,  ///< A character and what it walks on. It keeps itself out, so they are not swept.
};

inline bool blocks(const Profile& profile) {
  return profile.motion == Motion::character && profile.script->character.blocks && !profile.sensor;
}

/// Whether `other` stops a character that the filters let it meet. A shot does not.
inline bool is_obstacle(const Profile& character, const Profile& other) {
  const bool is_firm = other.motion == Motion::fixed || other.motion == Motion::kinematic ||
                       (blocks(other) && blocks(character));
  return is_firm && !other.sensor && !is_deadly(character, other);
}

inline PairKind kind_of(const Profile& a, const Profile& b, bool b_is_wall) {
  if (b_is_wall) {
    if (a.motion == Motion::character) {
      return PairKind::footing;
    }
    return a.motion == Motion::dynamic ? PairKind::solid : PairKind::mirror;
  }
  if ((a.motion == Motion::character && is_obstacle(a, b)) ||
      (b.motion == Motion::character && is_obstacle(b, a))) {
    return PairKind::footing;
  }
  return is_solid_pair(a, b) ? PairKind::solid : PairKind::passive;
}

inline PairKind kind_of(const MovingBody& a, const MovingBody& b) {
  return kind_of(*a.profile, *b.profile, is_wall(b.id));
}

/// Whether one is a character that stands on the other, or wades through it. It cannot give way, so
/// a dynamic body would be crushed by it, and the two are not swept.
[[nodiscard]] bool is_ridden(const Bodies& bodies, Pair pair);

/// Of the two together, as the solver's impulses are scaled by.
inline double inverse_mass_of(const Bodies& bodies, Pair pair) {
  return bodies.profile(pair.a).inverse_mass + bodies.profile(pair.b).inverse_mass;
}

/// Whether one is a character whose weight the other helps to bear. Of the pairs that are ridden,
/// the solver has only these.
[[nodiscard]] bool is_borne(const Bodies& bodies, Pair pair);

inline bool is_pushable(const MovingBody& moving) {
  return moving.profile->motion == Motion::dynamic && moving.leg.kind != LegKind::waiting &&
         moving.leg.kind != LegKind::pinned;
}

inline bool is_deadly(const MovingBody& a, const MovingBody& b) {
  return !is_wall(b.id) && is_deadly(*a.profile, *b.profile);
}

inline bool is_partly_deadly(const MovingBody& a, const MovingBody& b) {
  return !is_wall(b.id) && is_partly_deadly(*a.profile, *b.profile);
}

inline double tolerance_of(const MovingBody& a, const MovingBody& b) {
  const Measures& of_a = a.profile->measures();
  const Measures& of_b = b.profile->measures();
  const double rounding_b = is_wall(b.id) ? 0 : rounding_error(of_b, b.leg.segment.pose.position);
  return touch_tolerance(std::min(of_a.thickness, of_b.thickness),
                         std::max(rounding_error(of_a, a.leg.segment.pose.position), rounding_b));
}

/// The least that `measure` gives for the members of a pair that can be stopped.
template <class Measure>
double least_of_dynamic(const MovingBody& a, const MovingBody& b, const Measure& measure) {
  const auto of = [&](const MovingBody& body) {
    return can_be_stopped(*body.profile) ? measure(*body.profile) : infinity;
  };
  return std::min(of(a), of(b));
}

inline double thickness_of(const MovingBody& a, const MovingBody& b) {
  return least_of_dynamic(a, b,
                          [](const Profile& profile) { return profile.measures().thickness; });
}

inline double contact_margin_of(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  return least_of_dynamic(a, b,
                          [&](const Profile& profile) { return contact_margin(profile, rules); });
}

/// How far from its centre of mass turning moves its outline.
inline double turning_reach(const Profile& profile) {
  return profile.measures().is_disc ? 0 : profile.measures().reach;
}

/// `relative_travel`, in the frame of the larger as it turns.
[[nodiscard]] double travel_seen_by_larger(const MovingBody& a, const MovingBody& b,
                                           const Rules& rules);

/// The furthest that any point of one body can move against the other, from the start of the tick
/// to its end.
inline double relative_travel(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const Segment& of_a = a.leg.segment;
  const Segment& of_b = b.leg.segment;
  const auto rim_speed = [&](const MovingBody& body, const Segment& segment) {
    const double spin = std::abs(segment.spin) + std::abs(segment.spin_acceleration) * rules.dt;
    return spin == 0 ? 0 : turning_reach(*body.profile) * spin;
  };
  const double gain = taxicab_length(of_b.acceleration - of_a.acceleration) * rules.dt;
  const double travel = rules.dt * (length(of_b.velocity - of_a.velocity) + gain / 2 +
                                    (rim_speed(a, of_a) + rim_speed(b, of_b)));

  // What a drum carries along hardly moves against it.
  constexpr double drum_ratio = 4;
  const auto is_drum = [](const MovingBody& body, const MovingBody& other) {
    return turning_reach(*body.profile) > drum_ratio * other.profile->measures().reach &&
           turns(body.leg.segment);
  };
  return (is_drum(a, b) || is_drum(b, a)) && !rules.torus
             ? std::min(travel, travel_seen_by_larger(a, b, rules))
             : travel;
}

/// The speed that gravity and forces give either body in two ticks, in any direction.
[[nodiscard]] double settling_speed(const MovingBody& a, const MovingBody& b, const Rules& rules);

/// Of a partly elastic pair: see the next.
inline double least_rebound(double settling, double contact_margin, const Rules& rules) {
  return settling > 0 ? settling : 2 * contact_margin / rules.dt;
}

/// The rebound that a pair needs in order to bounce when one of them already rests on something.
/// Without gravity, it is what would carry them out of each other's margins in a tick.
[[nodiscard]] double least_rebound(const MovingBody& a, const MovingBody& b, double restitution,
                                   const Rules& rules);

/// Whether a new contact rests: whether its rebound would be slower than what gravity and forces
/// add along the normal in two ticks. An unloaded elastic contact never does.
[[nodiscard]] bool rests(const MovingBody& a, const MovingBody& b, double restitution, Vec2 normal,
                         double approach, const Rules& rules);

/// Where the two centres of mass are at `time`, relative to `a`'s origin then, as manifolds are.
struct Centres {
  Centres(const MovingBody& first, const MovingBody& second, double time);

  Vec2 origin;  ///< Of `a`, in the world.
  Vec2 a;
  Vec2 b;
};

/// How fast the two close in along `normal` at `point`, which is relative to `a`'s origin.
[[nodiscard]] double approach_speed(const MovingBody& a, const MovingBody& b,
                                    const Centres& centres, Vec2 point, Vec2 normal, double time);

[[nodiscard]] inline MovingBody shifted(MovingBody moving, Vec2 shift) {
  moving.leg.segment.pose.position += shift;
  return moving;
}

/// True only if no image of `b` but itself can come within `margin` of `a` by `time`.
inline bool has_one_near_image(const MovingBody& a, const MovingBody& b, double time, double margin,
                               const Aabb& torus) {
  const auto range_of = [time](const MovingBody& moving) {
    const Segment& segment = moving.leg.segment;
    const Measures& measures = moving.profile->measures();
    return measures.reach + taxicab_length(measures.centroid) +
           time * (taxicab_length(segment.velocity) + time * taxicab_length(segment.acceleration));
  };
  const Vec2 offset = b.leg.segment.pose.position - a.leg.segment.pose.position;
  const Vec2 period = torus.max - torus.min;
  return 2 * (taxicab_length(offset) + range_of(a) + range_of(b) + margin) <
         std::min(period.x, period.y);
}

/// Calls `visit(image, shift)` with `b` itself or, on a torus, with at least each image that comes
/// within `margin` of `a` during `span`.
template <class Visit>
void for_each_image(const MovingBody& a, const MovingBody& b, Interval span, double margin,
                    const Rules& rules, const Visit& visit) {
  if (!rules.torus || has_one_near_image(a, b, span.to, margin, *rules.torus)) {
    visit(b, Vec2{});
    return;
  }
  const Aabb box_a = swept_bounds({&a.profile->geometry, a.leg.segment}, span);
  const Aabb box_b = swept_bounds({&b.profile->geometry, b.leg.segment}, span);
  for_each_image(*rules.torus, inflated(box_a, margin), box_b,
                 [&](Vec2 shift) { visit(shifted(b, shift), shift); });
}

/// The event with which a pair comes into contact: an `edge`, if `b` is a wall.
[[nodiscard]] Event begin_event(IdPair ids, double fraction, Vec2 point, Vec2 normal,
                                double impulse, double approach);

/// Says in an event which parts of its two entities these pieces belong to.
inline void name_parts(const Profile& a, std::uint32_t piece_a, const Profile& b,
                       std::uint32_t piece_b, Event& event) {
  event.part_a = a.geometry.part_of(piece_a);
  event.part_b = b.geometry.part_of(piece_b);
}

/// Appends the event with which a pair parts. One with a wall has none.
inline void report_end(IdPair ids, double fraction, std::vector<Event>& events) {
  if (!is_wall(ids.b)) {
    events.push_back({.type = EventType::end, .a = ids.a, .b = ids.b, .fraction = fraction});
  }
}

}  // namespace foretick::detail
