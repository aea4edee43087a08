#include "draw/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/mask_contours.hpp"

namespace foretick::server {
namespace {

using std::numbers::pi;

void place(Outline& outline, Vec2 position, double angle) {
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  for (std::vector<Vec2>& line : outline.lines) {
    for (Vec2& point : line) {
      point = {position.x + cos * point.x - sin * point.y,
               position.y + sin * point.x + cos * point.y};
    }
  }
}

/// Outlines each kind of shape about its origin.
struct Outliner {
  double resolution;

  /// Half of an ellipse, in chords that stray from it by about a twentieth of a pixel.
  void add_half(std::vector<Vec2>& line, Vec2 centre, Vec2 radii, double from) const {
    const double pixels = std::max(radii.x, radii.y) / resolution;
    const int chords = 2 * static_cast<int>(std::clamp(2.5 * std::sqrt(pixels), 2.0, 256.0));
    for (int i = 0; i <= chords; ++i) {
      const double angle = from + pi * i / chords;
      line.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
    }
  }

  [[nodiscard]] Outline rounded(Vec2 a, Vec2 b, Vec2 radii) const {
    const double side = std::atan2(b.y - a.y, b.x - a.x) + pi / 2;
    std::vector<Vec2> line;
    add_half(line, a, radii, side);
    add_half(line, b, radii, side + pi);
    return {{std::move(line)}};
  }

  Outline operator()(const Circle& circle) const {
    return rounded({}, {}, {circle.radius, circle.radius});
  }

  Outline operator()(const Radial& radial) const {
    return (*this)(Circle{(radial.width + radial.height) / 4});
  }

  Outline operator()(const Ellipse& ellipse) const {
    return rounded({}, {}, {ellipse.width / 2, ellipse.height / 2});
  }

  Outline operator()(const Capsule& capsule) const {
    return rounded(capsule.a, capsule.b, {capsule.radius, capsule.radius});
  }

  Outline operator()(const Box& box) const {
    const double x = box.width / 2;
    const double y = box.height / 2;
    return (*this)(Polygon{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}});
  }

  Outline operator()(const Polygon& polygon) const { return {{polygon.points}}; }
  Outline operator()(const Chain& chain) const { return {{chain.points}, false}; }

  Outline operator()(const Mask& mask) const {
    const double block = std::clamp<double>(resolution / mask.pixel_size, 1, Bitmap::max_side);
    const Vec2 origin = mask.origin.value_or(Vec2{static_cast<double>(mask.bitmap.width()) / 2,
                                                  static_cast<double>(mask.bitmap.height()) / 2});
    Outline outline{mask_contours(mask.bitmap, static_cast<std::size_t>(block))};
    for (std::vector<Vec2>& line : outline.lines) {
      for (Vec2& point : line) {
        point = {(point.x - origin.x) * mask.pixel_size, (point.y - origin.y) * mask.pixel_size};
      }
    }
    return outline;
  }

  void add(const auto& shape, std::vector<Outline>& outlines) const {
    outlines.push_back((*this)(shape));
  }

  void add(const Compound& compound, std::vector<Outline>& outlines) const {
    for (const Part& part : compound.parts) {
      Outline& outline = outlines.emplace_back(std::visit(*this, part.shape));
      outline.part = &part;
      place(outline, part.position, part.angle);
    }
  }
};

}  // namespace

std::vector<Outline> outlines_of(const Figure& figure, double resolution) {
  std::vector<Outline> outlines;
  std::visit([&](const auto& shape) { Outliner{resolution}.add(shape, outlines); }, figure.shape);
  for (Outline& outline : outlines) {
    place(outline, figure.position, figure.angle);
  }
  return outlines;
}

}  // namespace foretick::server
