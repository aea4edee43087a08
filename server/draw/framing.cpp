#include "draw/framing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "draw/outline.hpp"

namespace foretick::server {
namespace {

constexpr double margin_share = 0.025;

class Extent {
 public:
  void add(Vec2 point) {
    const Area old = area_.value_or(Area{point, point});
    area_ = {{std::min(old.min.x, point.x), std::min(old.min.y, point.y)},
             {std::max(old.max.x, point.x), std::max(old.max.y, point.y)}};
  }

  void add(const Outline& outline) {
    for (const std::vector<Vec2>& line : outline.lines) {
      std::ranges::for_each(line, [this](Vec2 point) { add(point); });
    }
  }

  void add(const std::vector<Figure>& figures, double resolution) {
    for (const Figure& figure : figures) {
      for (const Outline& outline : outlines_of(figure, resolution)) {
        add(outline);
      }
    }
  }

  void add(const std::vector<JointFigure>& joints) {
    for (const JointFigure& joint : joints) {
      add(Outline{{joint.points, joint.marked}});
    }
  }

  [[nodiscard]] Area area() const { return area_.value_or(Area{}); }

 private:
  std::optional<Area> area_;
};

Area area_to_show(const Picture& picture, double resolution) {
  Extent extent;
  const std::optional<Bounds>& bounds = picture.settings.bounds;
  if (!bounds || bounds->edge != Edge::wrap) {
    extent.add(picture.figures, resolution);
    extent.add(picture.joints);
  }

  if (bounds) {
    extent.add(bounds->min);
    extent.add(bounds->max);
    return extent.area();
  }

  extent.add(picture.ghosts, resolution);
  extent.add(picture.ghost_joints);
  for (const Trail& trail : picture.trails) {
    std::ranges::for_each(
        trail.points, [&](Vec2 point) { extent.add(point); }, &PathPoint::position);
  }
  return extent.area();
}

}  // namespace

Framing::Framing(const Picture& picture, int size)
    : y_sign_(picture.settings.gravity.y < 0 ? -1 : 1) {
  const double margins = 2 * margin_share * size;

  // Outlines need a resolution, so the coarsest ones give a first guess at it.
  resolution_ = std::numeric_limits<double>::max();
  Vec2 span;
  for (int pass = 0; pass < 2; ++pass) {
    const auto [min, max] = area_to_show(picture, resolution_);
    centre_ = {(min.x + max.x) / 2, (min.y + max.y) / 2};
    span = {max.x - min.x, max.y - min.y};
    resolution_ = span == Vec2{} ? 1 : std::max(span.x, span.y) / (size - margins);
  }

  const auto side = [&](double length) {
    return std::max(static_cast<int>(std::lround(length / resolution_ + margins)), size / 8);
  };
  width_ = span.x >= span.y ? size : side(span.x);
  height_ = side(span.y);
}

Vec2 Framing::to_image(Vec2 point) const {
  return {width_ / 2.0 + (point.x - centre_.x) / resolution_,
          height_ / 2.0 + y_sign_ * (point.y - centre_.y) / resolution_};
}

}  // namespace foretick::server
