#include "peers/primitives.hpp"

#include <cstddef>
#include <stdexcept>

#include "math/pose.hpp"

namespace foretick::bench {
namespace {

struct Cutter {
  std::vector<Primitive>& primitives;
  detail::Pose pose{};

  [[nodiscard]] Vec2 placed(Vec2 point) const { return to_world(pose, point); }

  void operator()(const Circle& circle) const {
    primitives.emplace_back(Disc{pose.position, circle.radius});
  }

  void operator()(const Box& box) const {
    if (pose.position == Vec2{} && pose.rotation.sin == 0) {
      primitives.emplace_back(box);
      return;
    }
    const double x = box.width / 2;
    const double y = box.height / 2;
    (*this)(Polygon{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}});
  }

  void operator()(const Capsule& capsule) const {
    primitives.emplace_back(Capsule{placed(capsule.a), placed(capsule.b), capsule.radius});
  }

  void operator()(Polygon polygon) const {
    for (Vec2& point : polygon.points) {
      point = placed(point);
    }
    primitives.emplace_back(std::move(polygon));
  }

  void operator()(const Chain& chain) const {
    for (std::size_t i = 1; i < chain.points.size(); ++i) {
      primitives.emplace_back(Line{placed(chain.points[i - 1]), placed(chain.points[i])});
    }
  }

  void operator()(const Compound& compound) const {
    for (const Part& part : compound.parts) {
      std::visit(Cutter{primitives, {part.position, detail::rotation_of(part.angle)}}, part.shape);
    }
  }

  void operator()(const auto& /*other*/) const {
    throw std::invalid_argument("the peers have no ellipses, radial shapes or masks");
  }
};

}  // namespace

std::vector<Primitive> primitives_of(const Shape& shape) {
  std::vector<Primitive> primitives;
  std::visit(Cutter{primitives}, shape);
  return primitives;
}

}  // namespace foretick::bench
