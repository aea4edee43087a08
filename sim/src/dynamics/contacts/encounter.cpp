#include "dynamics/contacts/encounter.hpp"

#include "dynamics/contacts/one_way.hpp"
#include "narrowphase/pair_motion.hpp"

namespace foretick::detail {
namespace {

Sweep sweep_of(const MovingBody& a, const MovingBody& b, Interval span, double tolerance,
               Sieve::Keeps keeps) {
  return {.a = {&a.profile->geometry, a.leg.segment},
          .b = {&b.profile->geometry, b.leg.segment},
          .span = span,
          .tolerance = tolerance,
          .sieve = {*a.profile, *b.profile, keeps}};
}

/// Once a deadly part has had its hit, it is solid like the rest.
Sieve::Keeps ordinary_parts(Relation relation) {
  return relation.struck ? Sieve::Keeps::all : Sieve::Keeps::harmless;
}

Interval span_of(const MovingBody& a, const MovingBody& b, Relation relation) {
  return {std::max({a.leg.segment.start, b.leg.segment.start, relation.since}),
          std::min(a.leg.until, b.leg.until)};
}

/// A supported body is sunk a little into its floor, and must not trip on the next tile of it.
double skin_between(const MovingBody& a, const MovingBody& b) {
  if (is_wall(b.id) || is_pushable(a) == is_pushable(b)) {
    return 0;
  }
  return is_pushable(a) ? a.leg.skin : b.leg.skin;
}

bool is_struck_to_bounce(const MovingBody& a, const MovingBody& b, const Gap& gap, double time,
                         const Rules& rules) {
  if (!may_bounce_in_contact(a, b, rules)) {
    return false;
  }
  const double approach = approach_speed(a, b, {a, b, time}, gap.point, gap.normal, time);
  const double restitution = restitution_of(a, b, rules);
  return restitution * approach > least_rebound(a, b, restitution, rules);
}

/// How deep two pieces of a solid pair must go to have an impact.
double depth_of_hit(const MovingBody& a, const MovingBody& b, const Sweep& sweep, Relation relation,
                    const Gap& gap, const Rules& rules) {
  const double depth = std::max(-gap.distance, 0.0);
  const double least = std::max(depth + sweep.tolerance, skin_between(a, b));
  if (!may_sink(a, b, relation, rules) ||
      (!relation.firm && is_struck_to_bounce(a, b, gap, sweep.span.from, rules))) {
    return least;
  }
  return std::max(least, depth + sinking_allowance(thickness_of(a, b), depth));
}

/// Sweeps on past each meeting with a face that is not solid.
std::optional<Hit> one_way_hit(const MovingBody& a, const MovingBody& b, Sweep sweep,
                               Relation relation, const Rules& rules) {
  constexpr int most_faces_to_pass = 64;
  const double margin = contact_margin_of(a, b, rules);
  const double deepest = relation.touching ? std::max(margin, thickness_of(a, b) / 2) : margin;
  const double beyond_reach = 4 * (a.profile->measures().reach + b.profile->measures().reach);

  for (int passed = 0; passed < most_faces_to_pass; ++passed) {
    const std::optional<Hit> hit = time_of_impact(sweep, [&](const Gap& gap) {
      const bool is_passing =
          gap.distance < sweep.tolerance && !meets_solid_face(a, b, gap, sweep.span.from, deepest);
      return is_passing ? beyond_reach : depth_of_hit(a, b, sweep, relation, gap, rules);
    });
    if (!hit) {
      break;
    }
    if (meets_solid_face(a, b, gap_of(hit->manifold), hit->time, infinity)) {
      return hit;
    }
    sweep.span.from = hit->time;
  }
  return std::nullopt;
}

std::optional<Hit> solid_hit(const MovingBody& a, const MovingBody& b, const Sweep& sweep,
                             Relation relation, const Rules& rules) {
  if (!relation.touching && is_deadly(a, b) && !is_one_way(a, b)) {
    return time_of_entry(sweep);
  }
  if (!is_swept(a, b, relation) && (relation.touching || !is_deadly(a, b))) {
    return std::nullopt;
  }
  if (is_one_way(a, b)) {
    return one_way_hit(a, b, sweep, relation, rules);
  }
  if (!may_sink(a, b, relation, rules) && skin_between(a, b) == 0) {
    return time_of_impact(sweep);
  }
  return time_of_impact(
      sweep, [&](const Gap& gap) { return depth_of_hit(a, b, sweep, relation, gap, rules); });
}

std::optional<Hit> first_hit(const MovingBody& a, const MovingBody& b, const Sweep& sweep,
                             Relation relation, const Rules& rules) {
  switch (kind_of(a, b)) {
    case PairKind::solid:
      return solid_hit(a, b, sweep, relation, rules);
    case PairKind::mirror:
      if (dot(a.leg.segment.velocity, rules.walls[b.id - id_limit].inward) >= 0) {
        return std::nullopt;
      }
      return time_of_entry(sweep);
    case PairKind::footing:
      return std::nullopt;
    default:
      return time_of_entry(sweep);
  }
}

/// The commonest case, just after a bounce, and one that needs no sweep.
bool are_parting_discs(const MovingBody& a, const MovingBody& b, double time) {
  if (!a.profile->measures().is_disc || !b.profile->measures().is_disc ||
      a.leg.segment.acceleration != b.leg.segment.acceleration) {
    return false;
  }
  const RelativePath path = relative_path(a.leg.segment, b.leg.segment, time);
  return dot(path.offset, path.velocity) >= 0 && is_solid_pair(*a.profile, *b.profile) &&
         !a.profile->has_hit_rule && !b.profile->has_hit_rule;
}

/// When the last image of `b` that overlaps `a` at the start of `span` has left it.
std::optional<Encounter> end_of_overlap(const MovingBody& a, const MovingBody& b, Interval span,
                                        Relation relation, const Rules& rules) {
  const double tolerance = tolerance_of(a, b);
  double latest = span.from;
  for_each_image(a, b, span, tolerance, rules, [&](const MovingBody& image, Vec2 /*shift*/) {
    const Sweep sweep = sweep_of(a, image, span, tolerance, ordinary_parts(relation));
    latest = std::max(latest, time_of_exit(sweep).value_or(infinity));
  });
  return latest == infinity ? std::nullopt : std::optional(Encounter{.time = latest});
}

/// Replaces `first` if the deadly parts of a partly deadly pair meet no later. They do so whether
/// or not its other parts touch.
[[gnu::noinline]] void meet_deadly_parts(const MovingBody& a, const MovingBody& b, Interval span,
                                         const Rules& rules, std::optional<Encounter>& first) {
  const double tolerance = tolerance_of(a, b);
  const bool heeds_faces = is_one_way(a, b) && kind_of(a, b) == PairKind::solid;
  for_each_image(a, b, span, tolerance, rules, [&](const MovingBody& image, Vec2 shift) {
    const Sweep sweep = sweep_of(a, image, span, tolerance, Sieve::Keeps::deadly);
    const std::optional<Hit> hit =
        heeds_faces ? one_way_hit(a, image, sweep, {}, rules) : time_of_entry(sweep);
    if (hit && (!first || hit->time <= first->time)) {
      first = {.time = hit->time, .manifold = hit->manifold, .shift = shift, .is_deadly = true};
    }
  });
}

}  // namespace

std::optional<Encounter> next_encounter(const MovingBody& a, const MovingBody& b, Relation relation,
                                        const Rules& rules, std::size_t* exact_tests) {
  const Interval span = span_of(a, b, relation);
  if (span.from > span.to ||
      (!relation.touching && !rules.torus && are_parting_discs(a, b, span.from))) {
    return std::nullopt;
  }

  bool tested = false;
  std::optional<Encounter> first;
  if (relation.touching && kind_of(a, b) == PairKind::passive) {
    tested = true;
    first = end_of_overlap(a, b, span, relation, rules);
  } else {
    const double tolerance = tolerance_of(a, b);
    for_each_image(a, b, span, tolerance, rules, [&](const MovingBody& image, Vec2 shift) {
      Sweep sweep = sweep_of(a, image, span, tolerance, ordinary_parts(relation));
      sweep.instant = instant_of(rules);
      if (!bounding_circles_meet(sweep)) {
        return;
      }
      tested = true;
      const std::optional<Hit> hit = first_hit(a, image, sweep, relation, rules);
      if (hit && (!first || hit->time < first->time)) {
        first = {hit->time, hit->manifold, shift, hit->is_tied};
      }
    });
  }

  if (is_partly_deadly(a, b) && !relation.struck) [[unlikely]] {
    meet_deadly_parts(a, b, span, rules, first);
  }

  if (tested && exact_tests != nullptr && !is_wall(b.id)) {
    ++*exact_tests;
  }
  return first;
}

void find_ties(const MovingBody& a, const MovingBody& b, Relation relation,
               const Encounter& encounter, const Rules& rules, std::vector<Manifold>& manifolds) {
  const MovingBody image = shifted(b, encounter.shift);
  Sweep sweep =
      sweep_of(a, image, span_of(a, b, relation), tolerance_of(a, b), ordinary_parts(relation));
  sweep.instant = instant_of(rules);
  sweep.ties = &manifolds;
  manifolds.clear();
  if (!first_hit(a, image, sweep, relation, rules) || manifolds.empty()) {
    manifolds.assign(1, encounter.manifold);
  }
}

bool starts_apart(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const double tolerance = tolerance_of(a, b);
  bool near = false;
  for_each_image(a, b, {}, tolerance, rules, [&](const MovingBody& image, Vec2 /*shift*/) {
    near =
        near || overlaps(inflated(bounds_of({&a.profile->geometry, a.leg.segment.pose}), tolerance),
                         bounds_of({&b.profile->geometry, image.leg.segment.pose}));
  });
  return !near;
}

}  // namespace foretick::detail
