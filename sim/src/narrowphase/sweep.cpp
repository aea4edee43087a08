#include "narrowphase/sweep.hpp"

#include "narrowphase/advancement.hpp"
#include "narrowphase/contact_points.hpp"
#include "narrowphase/disc_sweep.hpp"

namespace foretick::detail {
namespace {

/// Shapes enter at the depth of the tolerance, and exit at this share of it. The band between is
/// wider than rounding and than the error of either search, so neither undoes the other.
constexpr double exit_share = 0.25;

/// A point of a hit touches if it is within this many tolerances.
constexpr double touching_tolerances = 4;

Hit hit_at(const PairMotion& motion, PiecePair pieces, double time) {
  const Standing then(motion, pieces, time);
  const double margin = touching_tolerances * motion.tolerance;
  return {time, manifold_of(then.a, then.b, then.separation, margin)};
}

/// Calls `visit(pieces, time)` for pieces that get as deep as `depth_for` says, given how they
/// stand at the start, by the time `until`, which `visit` may bring forward.
template <class DepthFor, class Visit>
void for_each_hit(const PairMotion& motion, const DepthFor& depth_for, const double& until,
                  const Visit& visit) {
  for_each_swept_pair(motion, [&](PiecePair pieces) {
    if (!motion.may_meet(pieces)) {
      return;
    }
    const Standing start(motion, pieces, motion.span.from);
    if (const auto time = time_of_approach(motion, pieces, start, -depth_for(start), until)) {
      visit(pieces, *time);
    }
  });
}

template <class DepthFor>
std::optional<Hit> first_hit(const Sweep& sweep, const DepthFor& depth_for) {
  const PairMotion motion(sweep);
  double until = sweep.span.to;
  double first_time = infinity;
  double second_time = infinity;
  PiecePair first_pieces;
  for_each_hit(motion, depth_for, until, [&](PiecePair pieces, double time) {
    second_time = std::min(second_time, std::max(first_time, time));
    if (time < first_time) {
      first_time = time;
      first_pieces = pieces;
      until = std::min(until, time + sweep.instant);
    }
  });
  if (first_time == infinity) {
    return std::nullopt;
  }

  Hit hit = hit_at(motion, first_pieces, first_time);
  hit.is_tied = second_time <= until;
  if (sweep.ties != nullptr) {
    sweep.ties->clear();
    for_each_hit(motion, depth_for, until, [&](PiecePair pieces, double time) {
      sweep.ties->push_back(hit_at(motion, pieces, time).manifold);
    });
  }
  return hit;
}

Gap gap_of(const Standing& standing) {
  const Separation& separation = standing.separation;
  const Manifold deepest = manifold_of(standing.a, standing.b, separation, -infinity);
  return {separation.distance, separation.normal, deepest.points[0].point};
}

/// The pair of pieces that is deepest at `time`, if any is closer than `distance`.
std::optional<PiecePair> deepest_pair(const PairMotion& motion, double time, double distance) {
  std::optional<PiecePair> deepest;
  for_each_near_pair(motion.a.geometry(), motion.b.geometry(), motion.poses(time), distance,
                     [&](PiecePair pieces) {
                       const Standing now(motion, pieces, time);
                       if (now.separation.distance < distance && motion.may_meet(pieces)) {
                         distance = now.separation.distance;
                         deepest = pieces;
                       }
                     });
  return deepest;
}

Sweep with_covers(const Sweep& sweep) {
  Sweep covered = sweep;
  covered.a.geometry = &sweep.a.geometry->covered_for(*sweep.b.geometry);
  covered.b.geometry = &sweep.b.geometry->covered_for(*sweep.a.geometry);
  return covered;
}

Vec2 centroid_arm(const Moving& shape) {
  const Measures& measures = shape.geometry->measures();
  return measures.is_disc ? Vec2{} : rotate(shape.segment.pose.rotation, measures.centroid);
}

}  // namespace

bool bounding_circles_meet(const Sweep& sweep) {
  const RelativePath path = relative_path(sweep);
  const Vec2 offset = path.offset + (centroid_arm(sweep.b) - centroid_arm(sweep.a));
  const double duration = sweep.span.to - sweep.span.from;
  const double reach = sweep.a.geometry->measures().reach + sweep.tolerance;

  if (sweep.b.geometry->is_half_plane()) {
    const Vec2 normal = -sweep.b.geometry->plane_normal();
    const Parabola gap{dot(normal, offset), dot(normal, path.velocity),
                       dot(normal, path.acceleration)};
    return lowest(gap, duration) <= reach;
  }

  // The path strays from its chord by no more than the sag.
  const Vec2 chord = duration * (path.velocity + (duration / 2) * path.acceleration);
  const double sag = taxicab_length(path.acceleration) * duration * duration / 8;
  const double radius = reach + sweep.b.geometry->measures().reach + sag;
  const double closing = -dot(offset, chord);
  if (closing <= 0 || closing >= length_squared(chord)) {
    return length_squared(closing <= 0 ? offset : offset + chord) <= radius * radius;
  }
  const double miss = cross(offset, chord);
  return miss * miss <= radius * radius * length_squared(chord);
}

std::optional<Hit> time_of_impact(const Sweep& sweep) {
  if (are_coasting_discs(sweep)) {
    return disc_impact(sweep);
  }
  if (sweep.a.geometry->measures().is_disc && sweep.b.geometry->is_half_plane()) {
    return wall_impact(sweep);
  }
  return first_hit(sweep, [&](const Standing& start) {
    return std::max(0.0, -start.separation.distance) + sweep.tolerance;
  });
}

std::optional<Hit> time_of_impact(const Sweep& sweep,
                                  FunctionRef<double(const Gap&)> depth_of_hit) {
  if (are_coasting_discs(sweep)) {
    return disc_sinking(sweep, depth_of_hit(disc_gap(sweep)));
  }
  return first_hit(sweep, [&](const Standing& start) { return depth_of_hit(gap_of(start)); });
}

std::optional<Hit> time_of_entry(const Sweep& sweep) {
  if (are_coasting_discs(sweep)) {
    return disc_entry(sweep, sweep.tolerance, (1 - arrival_share) * sweep.tolerance);
  }
  return first_hit(with_covers(sweep), [&](const Standing& /*start*/) { return sweep.tolerance; });
}

std::optional<double> time_of_exit(const Sweep& sweep) {
  const double depth = exit_share * sweep.tolerance;
  const double early_depth = (exit_share + 2 * arrival_share) * sweep.tolerance;
  if (are_coasting_discs(sweep)) {
    return disc_exit(sweep, depth, early_depth);
  }

  // One pair of pieces after another holds the shapes together.
  const PairMotion motion(with_covers(sweep));
  std::optional<double> time = sweep.span.from;
  while (time) {
    const auto holding = deepest_pair(motion, *time, -early_depth);
    if (!holding) {
      break;
    }
    if (motion.turns_too_often()) {
      return std::nullopt;
    }
    time = time_of_retreat(motion, *holding, *time, -depth);
  }
  return time;
}

}  // namespace foretick::detail
