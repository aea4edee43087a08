#include <tuple>

#include "geometry/boxes.hpp"
#include "math/sort.hpp"
#include "narrowphase/ray.hpp"
#include "query/arguments.hpp"
#include "query/proximity.hpp"
#include "query/queries.hpp"

namespace foretick::detail {
namespace {

/// The line of constant x through a point, and one entity on it.
class Column {
 public:
  Column(Vec2 point, const Placed& shape)
      : x_(point.x), shape_(shape), rounding_(rounding_between(point, shape)) {}

  /// From a height at which the entity is solid, the last at which it still is, going along
  /// `sign`, which is 1 or -1.
  [[nodiscard]] double end_from(double y, double sign) const {
    for (double before = infinity; y != before;) {
      before = y;
      for_each_piece_in(shape_, {{x_, y}, {x_, y}}, [&](std::uint32_t piece) {
        const auto near = end_of(piece, -sign);
        const auto far = end_of(piece, sign);
        if (near && far && sign * (*near - before) <= 4 * rounding_ && sign * (*far - y) > 0) {
          y = *far;
        }
      });
    }
    return y;
  }

 private:
  /// The end of a piece along `sign`. As for a point, what comes within rounding of the piece is
  /// on it. That decides only for a line that grazes; any other gets the exact end.
  [[nodiscard]] std::optional<double> end_of(std::uint32_t number, double sign) const {
    const Pose& pose = shape_.pose;
    Convex piece(*shape_.geometry, number, {{pose.position.x - x_, 0}, pose.rotation});
    const auto exact = line_entry({0, -sign}, piece);
    piece.radius += rounding_;
    const auto loose = line_entry({0, -sign}, piece);

    const bool grazes = !exact || (loose && exact->distance - loose->distance > 64 * rounding_);
    const auto& entry = grazes ? loose : exact;
    return entry ? std::optional(pose.position.y - sign * entry->distance) : std::nullopt;
  }

  double x_;
  const Placed& shape_;
  double rounding_;
};

}  // namespace

std::vector<SolidRun> runs_at(const Scope& scope, const Vec2& point) {
  check_point("point", point);

  std::vector<SolidRun> runs;
  scope.visit({point, point}, [&](EntityId id, const Placed& shape) {
    if (closest_within(point, 0, id, shape)) {
      const Column column(point, shape);
      runs.push_back({id, column.end_from(point.y, -1), column.end_from(point.y, 1)});
    }
  });

  unstable_sort(runs, {},
                [](const SolidRun& run) { return std::tie(run.id, run.top, run.bottom); });
  runs.erase(std::ranges::unique(runs, {}, &SolidRun::id).begin(), runs.end());
  return runs;
}

}  // namespace foretick::detail
