#include "character/stage.hpp"

#include <array>

#include "narrowphase/manifold.hpp"

namespace foretick::detail::testing {
namespace {

constexpr int left_edge = -100;
constexpr int right_edge = 300;
constexpr int top_edge = -100;
constexpr int bottom_edge = 100;

bool is_inside(const Polygon& polygon, Vec2 point) {
  bool inside = false;
  const Vec2* from = &polygon.points.back();
  for (const Vec2& to : polygon.points) {
    if ((from->y > point.y) != (to.y > point.y) &&
        point.x < from->x + (point.y - from->y) * (to.x - from->x) / (to.y - from->y)) {
      inside = !inside;
    }
    from = &to;
  }
  return inside;
}

/// A box for each run of solid pixels in a row.
Compound boxes_of(const std::vector<std::string>& rows) {
  Compound compound;
  double y = top_edge + 0.5;
  for (const std::string& row : rows) {
    for (std::size_t from = row.find('#'); from != std::string::npos;) {
      const std::size_t to = std::min(row.find('.', from), row.size());
      const auto width = static_cast<double>(to - from);
      compound.parts.push_back(
          {Box{width, 1}, {left_edge + static_cast<double>(from) + width / 2, y}});
      from = row.find('#', to);
    }
    y += 1;
  }
  return compound;
}

}  // namespace

Stage::Stage(const Shape& shape, Vec2 feet) {
  const Geometry& geometry = geometries_.emplace_back(shape);
  to_feet_ = {0, geometry.local_bounds().max.y};
  walker = {.geometry = &geometry,
            .pose = {feet - to_feet_},
            .gravity = {0, gravity},
            .max_slope = 0.9,
            .step_height = 4};
}

Obstacle& Stage::add(const Geometry& geometry, Vec2 position) {
  obstacles.push_back(
      {obstacles.size() + 1, {&geometries_.emplace_back(geometry), {.pose = {position}}}});
  return obstacles.back();
}

Obstacle& Stage::add(const Shape& shape, Vec2 position, std::optional<Vec2> one_way) {
  Obstacle& obstacle = add(Geometry(shape), position);
  obstacle.one_way = one_way;
  return obstacle;
}

void Stage::tick() {
  last = move_character(walker, dt, [&](const Aabb& box, std::vector<Obstacle>& found) {
    ++searches;
    searched = box;
    for (const Obstacle& obstacle : obstacles) {
      if (offers_all || overlaps(box, swept_bounds(obstacle.shape, {0, dt}))) {
        found.push_back(obstacle);
      }
    }
  });

  walker.pose.position += last.displacement;
  walker.velocity = last.velocity;
  walker.grounded = last.grounded;
  walker.ground = last.ground;
  walker.dropping = last.dropping;
  walker.steering = last.steering;
  walker.jump.reset();
  walker.drop = false;

  for (Obstacle& obstacle : obstacles) {
    Segment& segment = obstacle.shape.segment;
    segment.pose = pose_at(segment, obstacle.shape.geometry->measures().centroid, dt);
    segment.angle = angle_at(segment, dt);
    segment.velocity = velocity_at(segment, dt);
  }
}

void Stage::run(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    tick();
  }
}

bool Stage::stays_grounded(int ticks) {
  bool always = true;
  for (int i = 0; i < ticks; ++i) {
    tick();
    always = always && walker.grounded;
  }
  return always;
}

bool Stage::is_inside_solid() const {
  return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
    return !obstacle.one_way &&
           overlap({walker.geometry, walker.pose},
                   {obstacle.shape.geometry, obstacle.shape.segment.pose}, 1e-9);
  });
}

Shape pixels(Medium medium, const std::function<bool(Vec2)>& is_solid) {
  std::vector<std::string> rows;
  for (int y = top_edge; y < bottom_edge; ++y) {
    std::string& row = rows.emplace_back();
    for (int x = left_edge; x < right_edge; ++x) {
      row += is_solid({x + 0.5, y + 0.5}) ? '#' : '.';
    }
  }
  if (medium == Medium::mask) {
    return Mask{.bitmap = Bitmap::from_text(rows), .origin = Vec2{-left_edge, -top_edge}};
  }
  return boxes_of(rows);
}

Shape terrain(Medium medium, const std::vector<Polygon>& polygons) {
  if (medium != Medium::polygons) {
    return pixels(medium, [&](Vec2 point) {
      return std::ranges::any_of(polygons,
                                 [&](const Polygon& polygon) { return is_inside(polygon, point); });
    });
  }

  Compound compound;
  for (const Polygon& polygon : polygons) {
    compound.parts.push_back({polygon});
  }
  return compound;
}

Polygon slab(double left, double top, double right, double bottom) {
  return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

Polygon ground_under(std::vector<Vec2> points) {
  points.push_back({points.back().x, bottom_edge});
  points.push_back({points.front().x, bottom_edge});
  return {std::move(points)};
}

Shape body_named(const std::string& name) {
  if (name == "box") {
    return Box{8, 16};
  }
  if (name == "capsule") {
    return Capsule{{0, -4}, {0, 4}, 4};
  }
  return name == "circle" ? Shape(Circle{4}) : Shape(Ellipse{8, 16});
}

std::string name_of(const ::testing::TestParamInfo<EveryWalker::ParamType>& info) {
  constexpr std::array media{"_on_polygons", "_on_pixel_boxes", "_on_a_mask"};
  return std::get<0>(info.param) + media.at(static_cast<std::size_t>(std::get<1>(info.param)));
}

}  // namespace foretick::detail::testing
