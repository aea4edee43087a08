#include "draw/joint_outline.hpp"

#include <algorithm>
#include <cmath>

namespace foretick::server {
namespace {

constexpr int coil_corners = 12;
constexpr double coil_reach_pixels = 4;

/// A zigzag, which narrows as its ends come together.
std::vector<Vec2> coil_between(Vec2 from, Vec2 to, double resolution) {
  const Vec2 along{to.x - from.x, to.y - from.y};
  const double width = std::min(coil_reach_pixels * resolution / std::hypot(along.x, along.y), 0.2);

  std::vector<Vec2> line{from};
  for (int corner = 0; corner < coil_corners; ++corner) {
    const double share = (corner + 0.5) / coil_corners;
    const double side = corner % 2 == 0 ? width : -width;
    line.push_back(
        {from.x + share * along.x - side * along.y, from.y + share * along.y + side * along.x});
  }
  line.push_back(to);
  return line;
}

Shape shape_of_mark(JointFigure::Mark mark, double resolution) {
  if (mark == JointFigure::Mark::square) {
    return Box{6 * resolution, 6 * resolution};
  }
  return Circle{(mark == JointFigure::Mark::ring ? 3.5 : 1.5) * resolution};
}

}  // namespace

Outline cord_outline(const JointFigure& joint, double resolution) {
  return {{joint.cord == JointFigure::Cord::coiled
               ? coil_between(joint.points.front(), joint.points.back(), resolution)
               : joint.points},
          false};
}

std::vector<Outline> mark_outlines(const JointFigure& joint, double resolution) {
  std::vector<Outline> outlines;
  outlines.reserve(joint.marked.size());
  for (const Vec2 point : joint.marked) {
    outlines.push_back(
        outlines_of({shape_of_mark(joint.mark, resolution), point}, resolution).front());
  }
  return outlines;
}

}  // namespace foretick::server
