// The signed distance is the greatest gap along any direction. Between the normals of two faces of
// a hull that gap is smooth, so each such arc of directions is searched for its peaks: Newton's
// method climbs one, and a bound from the arc's ends says whether a higher one may remain.

#include "geometry/boxes.hpp"
#include "narrowphase/separation.hpp"

namespace foretick::detail {
namespace {

constexpr int most_climbing_steps = 64;
constexpr int most_splits = 12;

/// Round pieces about one centre are as deep in every direction, and would be searched in all. So a
/// search that has taken this many probes goes on only where it may lessen the depth by this share.
constexpr int thorough_probes = 512;
constexpr double least_gain_share = 1e-4;

/// How the pieces stand along one direction.
struct Probe {
  Vec2 normal{};
  Vec2 offset{};  ///< From the ellipse's leading point to the other piece's.
  double gap = 0;
  double slope = 0;  ///< Of the gap, as the normal turns from +x toward +y.
  double radii = 0;  ///< Of curvature, at the two points together.
};

/// Whether `direction` is strictly within the arc, which is less than half a turn.
bool is_between(const Probe& low, Vec2 direction, const Probe& high) {
  return cross(low.normal, direction) > 0 && cross(direction, high.normal) > 0;
}

Vec2 unit(Vec2 a) { return a / length(a); }

/// The direction along which both ends' offsets give one gap. Splitting an arc there suits the
/// flat sides of a thin ellipse, which a sliver of directions covers.
Vec2 split_of(const Probe& low, const Probe& high) {
  const Vec2 across = perpendicular(high.offset - low.offset);
  return unit(is_between(low, across, high) ? across : low.normal + high.normal);
}

/// No gap within the arc exceeds both this and the gaps at its ends.
double gap_bound(const Probe& low, Vec2 split, const Probe& high) {
  double bound = std::min(dot(split, low.offset), dot(split, high.offset));
  for (const Vec2 offset : {low.offset, high.offset}) {
    if (is_between(low, offset, high)) {
      bound = std::max(bound, length(offset));
    }
  }
  return bound;
}

double least_curvature_radius(const SemiAxes& axes) {
  const double first = length_squared(axes.first);
  const double second = length_squared(axes.second);
  return std::min(first, second) / std::sqrt(std::max(first, second));
}

class PeakSearch {
 public:
  PeakSearch(const Convex& ellipse, const Convex& other)
      : ellipse_(ellipse), other_(other), sure_above_(-least_curvature_radius(ellipse.axes)) {
    if (other.kind == Convex::Kind::ellipse) {
      sure_above_ -= least_curvature_radius(other.axes);
    }
  }

  /// Tries one direction, along which `corner` leads the other piece.
  Probe probe(Vec2 normal, std::uint32_t corner) {
    ++probes_;
    Probe result{normal, other_.corners[corner].point - ellipse_.corners[0].point};
    take_off(ellipse_.axes, result);
    if (other_.kind == Convex::Kind::ellipse) {
      take_off(other_.axes, result);
    }
    result.gap = dot(normal, result.offset);
    result.slope = cross(normal, result.offset);

    if (result.gap > best_.distance) {
      best_ = {result.gap, normal};
    }
    return result;
  }

  /// Searches the directions from `low` to `high`, along all of which `corner` leads.
  void search(const Probe& low, const Probe& high, std::uint32_t corner, int splits = 0) {
    if (is_sure_ || splits == most_splits) {
      return;
    }
    if (dot(low.normal, high.normal) < -0.5) {
      split_at(low, probe(unit(perpendicular(low.normal - high.normal)), corner), high, corner, 0);
      return;
    }

    const Vec2 split = split_of(low, high);
    const bool holds_peak = low.slope > 0 && high.slope < 0;
    const double least_gain =
        probes_ < thorough_probes ? 0 : least_gain_share * std::max(0.0, -best_.distance);
    if (gap_bound(low, split, high) > best_.distance + least_gain) {
      const Probe middle = holds_peak ? climb(low, high, corner) : probe(split, corner);
      split_at(low, middle, high, corner, splits);
    }
  }

  [[nodiscard]] Separation result() const { return {best_.distance - other_.radius, best_.normal}; }

 private:
  static void take_off(const SemiAxes& axes, Probe& probe) {
    const Vec2 weights{dot(probe.normal, axes.first), dot(probe.normal, axes.second)};
    const double inverse_extent = 1 / length(weights);
    const double ratio = cross(axes.first, axes.second) * inverse_extent;
    probe.offset -= inverse_extent * (weights.x * axes.first + weights.y * axes.second);
    probe.radii += ratio * ratio * inverse_extent;
  }

  void split_at(const Probe& low, const Probe& middle, const Probe& high, std::uint32_t corner,
                int splits) {
    search(low, middle, corner, splits + 1);
    search(middle, high, corner, splits + 1);
  }

  /// A peak between a rising end and a falling one.
  Probe climb(Probe low, Probe high, std::uint32_t corner) {
    const Separation best_before = best_;
    Probe top = low.gap > high.gap ? low : high;
    double last_turn = infinity;
    for (int step = 0; step < most_climbing_steps; ++step) {
      const double turn = top.slope / (top.gap + top.radii);
      const Vec2 newton = top.normal + turn * perpendicular(top.normal);
      if (std::abs(turn) <= 4 * epsilon || cross(low.normal, high.normal) <= 4 * epsilon) {
        break;
      }

      const bool converges = std::abs(turn) < last_turn / 2 && is_between(low, newton, high);
      last_turn = converges ? std::abs(turn) : infinity;
      top = probe(converges ? unit(newton) : split_of(low, high), corner);
      (top.slope > 0 ? low : high) = top;
    }

    // A peak is flat, so a probe beside it may have rounded higher. Its own normal is the truer.
    is_sure_ = top.gap > sure_above_;
    if (is_sure_ || top.gap >= best_before.distance) {
      best_ = {top.gap, top.normal};
    }
    top.slope = 0;
    return top;
  }

  const Convex& ellipse_;
  const Convex& other_;
  double sure_above_;  ///< A peak above this is the highest: the pieces are nowhere curved enough.
  bool is_sure_ = false;
  int probes_ = 0;
  Separation best_{.distance = -infinity};
};

}  // namespace

Separation ellipse_separation(const Convex& ellipse, const Convex& other) {
  PeakSearch peaks(ellipse, other);
  if (other.count == 1) {
    const Vec2 offset = other.corners[0].point - ellipse.corners[0].point;
    const Vec2 side = perpendicular(disc_separation(offset, 0).normal);
    const Probe right = peaks.probe(-side, 0);
    const Probe ahead = peaks.probe(-perpendicular(side), 0);
    const Probe left = peaks.probe(side, 0);
    peaks.search(right, ahead, 0);
    peaks.search(ahead, left, 0);
    peaks.search(left, right, 0);
    return peaks.result();
  }

  // Trying every face first lets most arcs be passed over.
  for (std::uint32_t i = 0; i < other.count; ++i) {
    peaks.probe(-other.corners[i].normal, i);
  }
  for (std::uint32_t i = 0; i < other.count; ++i) {
    const Probe low = peaks.probe(-other.corners[other.previous(i)].normal, i);
    const Probe high = peaks.probe(-other.corners[i].normal, i);
    peaks.search(low, high, i);
  }
  return peaks.result();
}

}  // namespace foretick::detail
