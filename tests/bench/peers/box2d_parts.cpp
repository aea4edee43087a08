#include "peers/box2d_parts.hpp"

#include <algorithm>
#include <stdexcept>
#include <variant>

#include "peers/primitives.hpp"

namespace foretick::bench {
namespace {

b2BodyType type_of(Motion motion) {
  if (motion == Motion::fixed) {
    return b2_staticBody;
  }
  return motion == Motion::dynamic ? b2_dynamicBody : b2_kinematicBody;
}

struct ShapeAdder {
  b2BodyId body;
  const b2ShapeDef* shape;

  void operator()(const Disc& disc) const {
    const b2Circle circle{to_box2d(disc.centre), narrow(disc.radius)};
    b2CreateCircleShape(body, shape, &circle);
  }

  void operator()(const Box& box) const {
    const b2Polygon polygon = b2MakeBox(narrow(box.width / 2), narrow(box.height / 2));
    b2CreatePolygonShape(body, shape, &polygon);
  }

  void operator()(const Capsule& capsule) const {
    const b2Capsule made{to_box2d(capsule.a), to_box2d(capsule.b), narrow(capsule.radius)};
    b2CreateCapsuleShape(body, shape, &made);
  }

  void operator()(const Polygon& polygon) const {
    std::vector<b2Vec2> points(polygon.points.size());
    std::ranges::transform(polygon.points, points.begin(), to_box2d);
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    if (hull.count != std::ssize(points)) {
      throw std::invalid_argument("a polygon for Box2D is concave, or has too many corners");
    }
    const b2Polygon made = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, shape, &made);
  }

  void operator()(const Line& line) const {
    const b2Segment segment{to_box2d(line.a), to_box2d(line.b)};
    b2CreateSegmentShape(body, shape, &segment);
  }
};

}  // namespace

b2BodyDef body_like(const EntitySpec& entity) {
  b2BodyDef body = b2DefaultBodyDef();
  body.type = type_of(entity.motion);
  body.position = to_box2d(entity.position);
  body.rotation = b2MakeRot(narrow(entity.angle));
  body.linearVelocity = to_box2d(entity.velocity);
  body.angularVelocity = narrow(entity.angular_velocity);
  return body;
}

b2ShapeDef shape_like(const EntitySpec& entity) {
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.density = narrow(entity.density);
  shape.material.friction = narrow(entity.friction);
  shape.material.restitution = narrow(entity.restitution);
  return shape;
}

void add_shape(b2BodyId body, const b2ShapeDef& definition, const Shape& shape) {
  for (const Primitive& primitive : primitives_of(shape)) {
    std::visit(ShapeAdder{body, &definition}, primitive);
  }
}

void add_walls(b2WorldId world, const Bounds& bounds, const EntitySpec& entity) {
  const b2BodyDef body = b2DefaultBodyDef();
  const b2BodyId ground = b2CreateBody(world, &body);
  const b2ShapeDef shape = shape_like(entity);

  const b2Vec2 half = b2MulSV(0.5F, b2Sub(to_box2d(bounds.max), to_box2d(bounds.min)));
  const b2Vec2 centre = b2Add(to_box2d(bounds.min), half);
  for (const b2Vec2 way : {b2Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
    const b2Vec2 middle{centre.x + (half.x + 1) * way.x, centre.y + (half.y + 1) * way.y};
    const float length = (way.x != 0 ? half.y : half.x) + 2;
    const b2Polygon wall = b2MakeOffsetBox(1, length, middle, {way.x, way.y});
    b2CreatePolygonShape(ground, &shape, &wall);
  }
}

}  // namespace foretick::bench
