#pragma once

// Dense scenes. All but `horde`, `grains`, `collapse` and `ragdolls` have the sizes, speeds and
// materials of the scene of that kind in Box2D's benchmark suite, with a kinematic body where that
// has a motor of unlimited strength. Some use the C library's sine, whose last bit may differ
// between machines.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <utility>
#include <variant>
#include <vector>

#include "workloads/random.hpp"
#include "workloads/workloads.hpp"

namespace foretick::workloads {

/// Where a dynamic body has got to, `seconds` after the start.
struct Travel {
  Vec2 from{};
  Vec2 to{};
  double seconds = 0;
};

/// False for a body that is past the middle of a wall or a floor.
using Enclosure = std::function<bool(const Travel&)>;

struct Crowd {
  Workload workload{};  ///< Ids count from 1, in order. It need not have bounds.
  int ticks = 0;        ///< How long it is timed for.
  Enclosure holds = [](const Travel&) { return true; };
};

/// The name of a body for which other engines need to be told that it is fast.
inline constexpr const char* bullet_name = "bullet";

namespace parts {

inline constexpr double full_turn = 2 * std::numbers::pi;
inline constexpr double drum_speed = 25 * full_turn / 360;
inline const Settings falling{.gravity = {0, -10}};
inline const Settings falling_awake{.gravity = {0, -10}, .sleep = false};

inline Vec2 polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

inline Workload numbered(const Settings& settings, std::vector<EntitySpec> entities) {
  for (std::size_t i = 0; i < entities.size(); ++i) {
    entities[i].id = i + 1;
  }
  return {settings, std::move(entities)};
}

inline EntitySpec wall(Shape shape, Vec2 position) {
  return {.shape = std::move(shape), .position = position, .motion = Motion::fixed};
}

inline EntitySpec drum(Compound shape) {
  return {.shape = std::move(shape), .angular_velocity = drum_speed, .motion = Motion::kinematic};
}

/// Row by row, from `corner`.
inline std::vector<Vec2> lattice(int columns, int rows, Vec2 corner, Vec2 pitch) {
  std::vector<Vec2> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      points.push_back({corner.x + column * pitch.x, corner.y + row * pitch.y});
    }
  }
  return points;
}

inline void add_squares(double width, const std::vector<Vec2>& places,
                        std::vector<EntitySpec>& entities) {
  for (const Vec2 place : places) {
    entities.push_back({.shape = Box{width, width}, .position = place});
  }
}

inline void add_pyramid(int base, Vec2 corner, std::vector<EntitySpec>& entities) {
  for (int row = 0; row < base; ++row) {
    const Vec2 first{corner.x + 0.5 + row / 2.0, corner.y + 0.5 + row};
    add_squares(1, lattice(base - row, 1, first, {1, 0}), entities);
  }
}

/// Adds an open bin of tiles that overlap.
inline Enclosure add_bin(int half_width, int height, std::vector<EntitySpec>& entities) {
  const double side = half_width;
  for (const Vec2 place : lattice(2 * half_width + 1, 1, {-side, 0}, {1, 0})) {
    entities.push_back(wall(Box{1.1, 1}, place));
  }
  for (const double x : {-side, side}) {
    for (const Vec2 place : lattice(1, height, {x, 1}, {0, 1})) {
      entities.push_back(wall(Box{1, 1.1}, place));
    }
  }
  return [side, height](const Travel& body) {
    return body.to.y > 0 && (std::abs(body.to.x) < side || body.to.y > height);
  };
}

/// A body may fall off the ends of a floor.
inline Enclosure above_floor(double half_width, double level) {
  return [=](const Travel& body) { return body.to.y > level || std::abs(body.to.x) > half_width; };
}

inline Enclosure inside_ring(Vec2 centre, double radius) {
  return [=](const Travel& body) {
    return std::hypot(body.to.x - centre.x, body.to.y - centre.y) < radius;
  };
}

inline bool inside_square_drum(const Travel& body) {
  const auto [cos, sin] = polar(1, drum_speed * body.seconds);
  const auto [x, y] = body.to;
  return std::max(std::abs(cos * x + sin * y), std::abs(cos * y - sin * x)) < 10;
}

inline Part sector(double inner, double outer, double start, double end) {
  return {
      Polygon{{polar(inner, start), polar(outer, start), polar(outer, end), polar(inner, end)}}};
}

/// Its corners are a golden angle apart.
inline Polygon uneven_pentagon(double radius) {
  std::array<double, 5> angles{};
  for (std::size_t i = 0; i < angles.size(); ++i) {
    angles[i] = std::fmod(static_cast<double>(i) * full_turn / std::numbers::phi, full_turn);
  }
  std::ranges::sort(angles);

  Polygon pentagon;
  for (const double angle : angles) {
    pentagon.points.push_back(polar(radius, angle));
  }
  return pentagon;
}

inline Chain thin_ring(double radius, int segments) {
  Chain ring;
  for (int i = 0; i <= segments; ++i) {
    ring.points.push_back(polar(radius, i % segments * full_turn / segments));
  }
  return ring;
}

/// 1 in the even rows of a lattice, and -1 in the odd ones.
inline double stagger(std::size_t index, std::size_t columns) {
  return index / columns % 2 == 0 ? 1 : -1;
}

}  // namespace parts

/// 5,050 crates in one pyramid, kept awake.
[[nodiscard]] inline Crowd pyramid() {
  std::vector entities{parts::wall(Box{200, 2}, {0, -1})};
  parts::add_pyramid(100, {-50, 0}, entities);
  return {parts::numbered(parts::falling_awake, std::move(entities)), 200,
          parts::above_floor(100, -1)};
}

/// 400 pyramids of 55 crates on 20 shelves, kept awake.
[[nodiscard]] inline Crowd pyramids() {
  constexpr double pitch = 11;
  std::vector<EntitySpec> entities;
  for (const Vec2 place : parts::lattice(1, 20, {0, 0}, {0, pitch})) {
    entities.push_back(parts::wall(Chain{{{-1, 0}, {221, 0}}}, place));
  }
  for (const Vec2 corner : parts::lattice(20, 20, {0, 0}, {pitch, pitch})) {
    parts::add_pyramid(10, corner, entities);
  }

  const auto above_own_shelf = [](const Travel& body) {
    return body.to.y > pitch * std::floor(body.from.y / pitch);
  };
  return {parts::numbered(parts::falling_awake, std::move(entities)), 100, above_own_shelf};
}

/// 2,025 small boxes in a turning square drum.
[[nodiscard]] inline Crowd tumbler() {
  const Box upright{1, 20};
  const Box level{20, 1};
  std::vector entities{parts::drum(
      {{{upright, {-10, 0}}, {upright, {10, 0}}, {level, {0, -10}}, {level, {0, 10}}}})};
  parts::add_squares(0.25, parts::lattice(45, 45, {-9, -9}, {0.4, 0.4}), entities);
  return {parts::numbered(parts::falling, std::move(entities)), 400, parts::inside_square_drum};
}

/// 8,100 small boxes in a turning ring with four paddles.
[[nodiscard]] inline Crowd washer() {
  constexpr double step = parts::full_turn / 36;
  Compound ring;
  for (int i = 0; i < 36; ++i) {
    ring.parts.push_back(parts::sector(16, 18, (i - 0.1) * step, (i + 1.1) * step));
  }
  for (int i = 0; i < 36; i += 9) {
    ring.parts.push_back(parts::sector(14, 16, i * step, (i + 1) * step));
  }

  std::vector entities{parts::drum(std::move(ring))};
  parts::add_squares(0.2, parts::lattice(90, 90, {-9.9, -9.9}, {0.21, 0.21}), entities);
  return {parts::numbered(parts::falling, std::move(entities)), 200, parts::inside_ring({}, 17)};
}

/// A dense block at 40 m/s into 9,600 touching boxes, without gravity.
[[nodiscard]] inline Crowd smash() {
  std::vector entities{
      EntitySpec{.shape = Box{8, 8}, .position = {-20, 0}, .velocity = {40, 0}, .density = 8}};
  parts::add_squares(0.4, parts::lattice(120, 80, {30, -16}, {0.4, 0.4}), entities);
  return {parts::numbered({}, std::move(entities)), 200};
}

/// 8,000 pentagons rain into a tiled bin, and a plough drives through them.
[[nodiscard]] inline Crowd junkyard() {
  std::vector entities{EntitySpec{
      .shape = Box{4, 8}, .position = {0, 4}, .velocity = {8, 0}, .motion = Motion::kinematic}};
  const Enclosure bin = parts::add_bin(80, 50, entities);

  const Polygon scrap = parts::uneven_pentagon(0.25);
  const auto places = parts::lattice(200, 40, {-75, 15}, {0.75, 1});
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [x, y] = places[i];
    entities.push_back({.shape = scrap, .position = {x - 0.1 * parts::stagger(i, 200), y}});
  }
  return {parts::numbered(parts::falling, std::move(entities)), 400, bin};
}

/// 3,000 arrowheads of two triangles fall from up to 340 m into a tiled bin.
[[nodiscard]] inline Crowd compounds() {
  std::vector<EntitySpec> entities;
  const Enclosure bin = parts::add_bin(40, 100, entities);

  const Compound arrow{
      {{Polygon{{{-1, 0}, {0.5, 1}, {0, 2}}}}, {Polygon{{{1, 0}, {-0.5, 1}, {0, 2}}}}}};
  const auto places = parts::lattice(20, 150, {-19, 5.575}, {2, 2.25});
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [x, y] = places[i];
    entities.push_back(
        {.shape = arrow, .position = {x + 0.25 * parts::stagger(i, 20), y}, .friction = 0.5});
  }
  return {parts::numbered(parts::falling, std::move(entities)), 400, bin};
}

/// A 40 m blade at 5 rad/s stirs 6,076 bodies that start overlapping, inside a thin ring.
[[nodiscard]] inline Crowd spinner() {
  constexpr Vec2 centre{0, 32};
  std::vector<EntitySpec> entities{{.shape = parts::thin_ring(40, 360),
                                    .position = centre,
                                    .motion = Motion::fixed,
                                    .friction = 0.1},
                                   {.shape = Box{1.2, 40.4},
                                    .position = {0, 12},
                                    .angular_velocity = 5,
                                    .motion = Motion::kinematic,
                                    .friction = 0}};

  const std::array<Shape, 3> shapes{Capsule{{-0.25, 0}, {0.25, 0}, 0.25}, Circle{0.35},
                                    Box{0.7, 0.7}};
  const auto places = parts::lattice(92, 67, {-23, 2}, {0.5, 0.5});
  for (std::size_t i = 0; i < 6076; ++i) {
    entities.push_back({.shape = shapes[i % shapes.size()],
                        .position = places[i],
                        .density = 0.25,
                        .restitution = 0.1,
                        .friction = 0.1});
  }
  return {parts::numbered(parts::falling, std::move(entities)), 200,
          parts::inside_ring(centre, 40)};
}

/// 4,900 discs, seen from above, that all press toward one pillar.
[[nodiscard]] inline Crowd horde() {
  Random random(1);
  std::vector entities{parts::wall(Circle{2}, {0, 0})};
  for (const Vec2 place : parts::lattice(70, 70, {3, -35}, {1, 1})) {
    const Vec2 jitter = random.point(-0.09, 0.09);
    entities.push_back({.shape = Circle{0.4},
                        .position = {place.x + jitter.x, place.y + jitter.y},
                        .friction = 0,
                        .behaviors = {Seek{.target = {.id = 1}, .speed = 6}}});
  }
  return {parts::numbered({}, std::move(entities)), 300};
}

/// 6,000 bouncy discs poured into a bin.
[[nodiscard]] inline Crowd grains() {
  Random random(2);
  std::vector<EntitySpec> entities;
  const Enclosure bin = parts::add_bin(16, 60, entities);
  for (const Vec2 place : parts::lattice(60, 100, {-15, 3}, {0.5, 0.5})) {
    entities.push_back({.shape = Circle{0.2},
                        .position = {place.x + random.uniform(-0.04, 0.04), place.y},
                        .restitution = 0.6});
  }
  return {parts::numbered(parts::falling, std::move(entities)), 300, bin};
}

/// A dense ball at 60 m/s through a building of 90 posts and planks.
[[nodiscard]] inline Crowd collapse() {
  std::vector entities{parts::wall(Box{100, 1}, {0, -0.5})};
  for (const Vec2 bay : parts::lattice(5, 6, {0, 0}, {1.5, 1.2})) {
    entities.push_back({.shape = Box{0.2, 1}, .position = {bay.x - 0.6, bay.y + 0.5}});
    entities.push_back({.shape = Box{0.2, 1}, .position = {bay.x + 0.6, bay.y + 0.5}});
    entities.push_back({.shape = Box{1.4, 0.2}, .position = {bay.x, bay.y + 1.1}});
  }
  entities.push_back({.name = bullet_name,
                      .shape = Circle{0.5},
                      .position = {-10, 1.7},
                      .velocity = {60, 0},
                      .density = 8});
  return {parts::numbered(parts::falling, std::move(entities)), 60, parts::above_floor(50, -0.5)};
}

/// `side` squared discs in a net of hinges, hung from seven of them and kept awake.
[[nodiscard]] inline Crowd net_of(int side) {
  std::vector<EntitySpec> knots;
  for (const Vec2 place : parts::lattice(side, side, {0, 0}, {1, -1})) {
    const bool is_peg = place.y == 0 && std::abs(2 * place.x - side) <= 6;
    knots.push_back({.shape = Circle{0.4},
                     .position = place,
                     .motion = is_peg ? Motion::fixed : Motion::dynamic,
                     .group = 1});
  }

  Workload workload = parts::numbered(parts::falling_awake, std::move(knots));
  const auto join = [&](const EntitySpec& a, const EntitySpec& b, Vec2 arm) {
    if (a.motion == Motion::dynamic || b.motion == Motion::dynamic) {
      workload.joints.push_back(
          {.a = a.id, .b = b.id, .anchor_a = arm, .anchor_b = Vec2{-arm.x, -arm.y}});
    }
  };
  const auto row = static_cast<std::size_t>(side);
  for (std::size_t i = 0; i < row * row; ++i) {
    if (i % row < row - 1) {
      join(workload.entities[i], workload.entities[i + 1], {0.5, 0});
    }
    if (i < row * (row - 1)) {
      join(workload.entities[i], workload.entities[i + row], {0, -0.5});
    }
  }
  return {std::move(workload), 200};
}

/// 10,000 discs in a net of 19,800 hinges.
[[nodiscard]] inline Crowd net() { return net_of(100); }

/// Adds a figure of ten limbs, with limits and joint friction, whose hips are at `place`. It is
/// made with + - * / alone.
inline void add_ragdoll(Vec2 place, std::int32_t group, Workload& workload) {
  const auto add_limb = [&](EntityId parent, Vec2 hinge, Vec2 end, double radius) {
    const EntityId id = workload.entities.size() + 1;
    workload.entities.push_back({.id = id,
                                 .shape = Capsule{hinge, end, radius},
                                 .position = place,
                                 .friction = 0.2,
                                 .group = group});
    if (parent != 0) {
      workload.joints.push_back(
          {.a = parent,
           .b = id,
           .anchor_a = hinge,
           .anchor_b = hinge,
           .kind = Revolute{.limits = JointLimits{-0.9, 0.9}, .motor = JointMotor{0, 0.02}}});
    }
    return id;
  };

  const EntityId torso = add_limb(0, {0, 0}, {0, 0.5}, 0.12);
  add_limb(torso, {0, 0.6}, {0, 0.8}, 0.1);
  for (const double side : {-1, 1}) {
    const Vec2 elbow{0.4 * side, 0.5};
    const Vec2 knee{0.12 * side, -0.45};
    add_limb(add_limb(torso, {0.1 * side, 0.5}, elbow, 0.05), elbow, {0.7 * side, 0.5}, 0.04);
    add_limb(add_limb(torso, {0.08 * side, 0}, knee, 0.06), knee, {0.14 * side, -0.9}, 0.05);
  }
}

/// 600 such figures fall on each other in a tiled bin.
[[nodiscard]] inline Crowd ragdolls() {
  std::vector<EntitySpec> tiles;
  const Enclosure bin = parts::add_bin(32, 50, tiles);
  Workload workload = parts::numbered(parts::falling, std::move(tiles));
  std::int32_t figure = 0;
  for (const Vec2 place : parts::lattice(30, 20, {-29, 3}, {2, 2.2})) {
    ++figure;
    add_ragdoll({place.x + 0.3 * std::sin(figure), place.y}, figure, workload);
  }
  return {std::move(workload), 300, bin};
}

struct NamedCrowd {
  const char* name;
  Crowd (*make)();
};

inline constexpr std::array crowds{
    NamedCrowd{"pyramid", pyramid},
    NamedCrowd{"pyramids", pyramids},
    NamedCrowd{"tumbler", tumbler},
    NamedCrowd{"washer", washer},
    NamedCrowd{"smash", smash},
    NamedCrowd{"junkyard", junkyard},
    NamedCrowd{"compounds", compounds},
    NamedCrowd{"spinner", spinner},
    NamedCrowd{"horde", horde},
    NamedCrowd{"grains", grains},
    NamedCrowd{"net", net},
    NamedCrowd{"ragdolls", ragdolls},
    NamedCrowd{"collapse", collapse},
};

/// The same entities in a random order, and numbered afresh. Joints and those that seek follow
/// them.
[[nodiscard]] inline Workload shuffled(Workload workload, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<EntitySpec>& entities = workload.entities;
  std::vector<EntityId> new_ids(entities.size() + 1);
  for (std::size_t left = entities.size(); left > 0; --left) {
    std::swap(entities[left - 1], entities[random.below(left)]);
    new_ids[std::exchange(entities[left - 1].id, left)] = left;
  }

  for (EntitySpec& entity : entities) {
    for (Behavior& behavior : entity.behaviors) {
      if (auto* seek = std::get_if<Seek>(&behavior)) {
        seek->target.id = new_ids[seek->target.id];
      }
    }
  }
  for (JointSpec& joint : workload.joints) {
    joint.a = new_ids[joint.a];
    joint.b = new_ids[joint.b];
  }
  return workload;
}

}  // namespace foretick::workloads
