#include "convert/shape.hpp"

#include "convert/entity.hpp"
#include "convert/presence.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

using Points = google::protobuf::RepeatedPtrField<v1::Vec2>;

std::vector<Vec2> read_points(const Points& points) {
  return convert_each("points", points, [](const v1::Vec2& point) { return from_message(point); });
}

// `Result` is `Shape` or `SimpleShape`.
template <class Result>
Result read_simple_shape(const v1::Shape& message) {
  switch (message.type_case()) {
    case v1::Shape::kCircle:
      return Circle{message.circle().radius()};
    case v1::Shape::kBox:
      return Box{message.box().width(), message.box().height()};
    case v1::Shape::kRadial:
      return Radial{message.radial().width(), message.radial().height()};
    case v1::Shape::kEllipse:
      return Ellipse{message.ellipse().width(), message.ellipse().height()};
    case v1::Shape::kCapsule:
      return Capsule{from_message(message.capsule().a()), from_message(message.capsule().b()),
                     message.capsule().radius()};
    case v1::Shape::kPolygon:
      return Polygon{read_points(message.polygon().points())};
    case v1::Shape::kChain:
      return Chain{read_points(message.chain().points())};
    case v1::Shape::kCompound:
      refuse("compound", "a part cannot be a compound; list its parts in the outer one");
    case v1::Shape::kMask:
      refuse("mask", "a part cannot be a mask; give it an entity of its own");
    case v1::Shape::TYPE_NOT_SET:
      break;
  }
  refuse("", R"(is missing; give one such as {"circle": {"radius": 1}})");
}

Part read_part(const v1::Part& part) {
  const auto& layers = part.collides_with().names();
  return {.shape = within("shape", [&] { return read_simple_shape<SimpleShape>(part.shape()); }),
          .position = from_message(part.position()),
          .angle = part.angle(),
          .density = if_given(part.has_density(), part.density()),
          .restitution = if_given(part.has_restitution(), part.restitution()),
          .friction = if_given(part.has_friction(), part.friction()),
          .rolling_resistance = if_given(part.has_rolling_resistance(), part.rolling_resistance()),
          .surface_speed = if_given(part.has_surface_speed(), part.surface_speed()),
          .layer = if_given(part.has_layer(), part.layer()),
          .collides_with = if_given(part.has_collides_with(),
                                    std::vector<std::string>(layers.begin(), layers.end())),
          .sensor = part.sensor()};
}

void write_material_and_filter(const Part& part, v1::Part& message) {
  set_if_given(part.density, message, &v1::Part::set_density);
  set_if_given(part.restitution, message, &v1::Part::set_restitution);
  set_if_given(part.friction, message, &v1::Part::set_friction);
  set_if_given(part.rolling_resistance, message, &v1::Part::set_rolling_resistance);
  set_if_given(part.surface_speed, message, &v1::Part::set_surface_speed);

  if (part.layer) {
    message.set_layer(checked_text("layer", *part.layer));
  }
  if (part.collides_with) {
    *message.mutable_collides_with()->mutable_names() = to_message(*part.collides_with).names();
  }
  message.set_sensor(part.sensor);
}

class ShapeWriter {
 public:
  explicit ShapeWriter(v1::Shape& message) : message_(message) {}

  void operator()(const Circle& circle) { message_.mutable_circle()->set_radius(circle.radius); }
  void operator()(const Box& box) { write_size(box, *message_.mutable_box()); }
  void operator()(const Radial& radial) { write_size(radial, *message_.mutable_radial()); }
  void operator()(const Ellipse& ellipse) { write_size(ellipse, *message_.mutable_ellipse()); }
  void operator()(const Polygon& polygon) { write_points(polygon, *message_.mutable_polygon()); }
  void operator()(const Chain& chain) { write_points(chain, *message_.mutable_chain()); }
  void operator()(const Mask& mask) { *message_.mutable_mask() = to_message(mask); }

  void operator()(const Capsule& capsule) {
    v1::Capsule& written = *message_.mutable_capsule();
    *written.mutable_a() = to_message(capsule.a);
    *written.mutable_b() = to_message(capsule.b);
    written.set_radius(capsule.radius);
  }

  void operator()(const Compound& compound) {
    v1::Compound& parts = *message_.mutable_compound();
    for (const Part& part : compound.parts) {
      v1::Part& written = *parts.add_parts();
      std::visit(ShapeWriter(*written.mutable_shape()), part.shape);
      *written.mutable_position() = to_message(part.position);
      written.set_angle(part.angle);
      write_material_and_filter(part, written);
    }
  }

 private:
  static void write_size(const auto& shape, auto& written) {
    written.set_width(shape.width);
    written.set_height(shape.height);
  }

  static void write_points(const auto& shape, auto& written) {
    for (const Vec2 point : shape.points) {
      *written.add_points() = to_message(point);
    }
  }

  v1::Shape& message_;
};

}  // namespace

Vec2 from_message(const v1::Vec2& message) { return {message.x(), message.y()}; }

v1::Vec2 to_message(Vec2 vector) {
  v1::Vec2 message;
  message.set_x(vector.x);
  message.set_y(vector.y);
  return message;
}

Shape from_message(const v1::Shape& message, MaskReader& masks) {
  if (message.has_mask()) {
    return within("mask", [&] { return masks.read(message.mask()); });
  }
  if (message.has_compound()) {
    return Compound{convert_each("compound.parts", message.compound().parts(), read_part)};
  }
  return read_simple_shape<Shape>(message);
}

v1::Shape to_message(const Shape& shape) {
  v1::Shape message;
  std::visit(ShapeWriter(message), shape);
  return message;
}

}  // namespace foretick::io::detail
