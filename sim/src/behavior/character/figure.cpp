#include "behavior/character/figure.hpp"

#include "geometry/boxes.hpp"

namespace foretick::detail::walking {
namespace {

constexpr double skin_share = 1e-3;

/// Lets a slope of exactly `max_slope` pass, however its normal was rounded.
constexpr double slope_slack = 1e-9;

Vec2 sole_of(const Placed& shape, Vec2 up) {
  double depth = -infinity;
  shape.geometry->for_each_piece(everywhere, [&](std::uint32_t piece, const Aabb& /*box*/) {
    depth = std::max(depth, extent_along(shape, piece, -up));
  });

  const Vec2 centroid = to_world(shape.pose, shape.geometry->measures().centroid);
  return centroid - (dot(centroid, up) + depth) * up;
}

}  // namespace

double skin_of(double thickness, Vec2 position) {
  return skin_share * thickness + 16 * epsilon * taxicab_length(position);
}

Figure::Figure(const Walker& walker)
    : Upright(walker.gravity),
      geometry(walker.geometry),
      rotation(walker.pose.rotation),
      bounds(bounds_of(Placed{geometry, {{}, rotation}})),
      sole(sole_of({geometry, {{}, rotation}}, up)),
      thickness(geometry->measures().thickness),
      skin(skin_of(thickness, walker.pose.position)),
      step_height(walker.step_height + 2 * skin),
      least_upright(std::max(rotation_of(walker.max_slope).cos - slope_slack, wall_upright)),
      max_grade(std::sqrt(1 - least_upright * least_upright) / least_upright) {}

}  // namespace foretick::detail::walking
