#pragma once

// The five standard scenes of the benchmarks and tests. They are made with + - * / and sqrt alone,
// so a count and a seed give the same scene on every machine.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "foretick/entity.hpp"
#include "foretick/settings.hpp"
#include "foretick/world.hpp"
#include "workloads/random.hpp"

namespace foretick::workloads {

/// The share of the area that bodies cover.
inline constexpr double coverage = 0.25;

/// A square stage from the origin to (`side`, `side`). Ids count from 1, and say nothing about
/// position.
struct Workload {
  Settings settings{};
  std::vector<EntitySpec> entities{};
  std::vector<JointSpec> joints{};

  [[nodiscard]] double side() const { return settings.bounds->max.x; }
};

[[nodiscard]] inline World make_world(const Workload& workload, const Options& options = {}) {
  World world(workload.settings, options);
  for (const EntitySpec& entity : workload.entities) {
    world.spawn(entity);
  }
  for (const JointSpec& joint : workload.joints) {
    world.add_joint(joint);
  }
  return world;
}

namespace parts {

inline Workload shuffled_stage(Random& random, double side, Edge edge,
                               std::vector<EntitySpec> entities) {
  for (std::size_t left = entities.size(); left > 0; --left) {
    std::swap(entities[left - 1], entities[random.below(left)]);
    entities[left - 1].id = left;
  }
  return {{.bounds = Bounds{{0, 0}, {side, side}, edge}}, std::move(entities)};
}

inline EntitySpec elastic(Shape shape, Vec2 position, Vec2 velocity) {
  return {.shape = std::move(shape),
          .position = position,
          .velocity = velocity,
          .restitution = 1,
          .friction = 0};
}

/// The middle of cell `index` of a lattice that is filled row by row.
inline Vec2 lattice_point(std::size_t index, std::size_t columns, double pitch) {
  const std::size_t row = index / columns;
  return {(static_cast<double>(index % columns) + 0.5) * pitch,
          (static_cast<double>(row) + 0.5) * pitch};
}

/// Adds discs of unit diameter on a jittered square lattice, and returns its side.
inline double add_crowd(Random& random, std::size_t count, Vec2 corner,
                        std::vector<EntitySpec>& entities) {
  const double columns = std::ceil(std::sqrt(static_cast<double>(count)));
  const double pitch = std::sqrt(std::numbers::pi * 0.25 / coverage);
  const double play = (pitch - 1) / 2 * 0.99;

  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 point = lattice_point(i, static_cast<std::size_t>(columns), pitch);
    const Vec2 jitter = random.point(-play, play);
    const Vec2 position{corner.x + point.x + jitter.x, corner.y + point.y + jitter.y};
    entities.push_back(elastic(Circle{0.5}, position, random.velocity(3)));
  }
  return columns * pitch;
}

/// Scatters discs over a square so that none overlap.
class DiscScatter {
 public:
  explicit DiscScatter(double side)
      : side_(side), columns_(cell(side) + 1), cells_(columns_ * columns_) {}

  Vec2 place(Random& random, double radius) {
    Disc disc{{}, radius};
    do {
      disc.center = random.point(radius, side_ - radius);
    } while (!is_clear(disc));

    for (const std::size_t index : cells_under(disc)) {
      cells_[index].push_back(disc);
    }
    return disc.center;
  }

 private:
  struct Disc {
    Vec2 center;
    double radius;
  };

  static std::size_t cell(double coordinate) { return static_cast<std::size_t>(coordinate / 2); }

  [[nodiscard]] std::vector<std::size_t> cells_under(const Disc& disc) const {
    const auto [x, y] = disc.center;
    std::vector<std::size_t> indices;
    for (std::size_t row = cell(y - disc.radius); row <= cell(y + disc.radius); ++row) {
      for (std::size_t column = cell(x - disc.radius); column <= cell(x + disc.radius); ++column) {
        indices.push_back(row * columns_ + column);
      }
    }
    return indices;
  }

  [[nodiscard]] bool is_clear(const Disc& disc) const {
    for (const std::size_t index : cells_under(disc)) {
      for (const Disc& other : cells_[index]) {
        const double x = disc.center.x - other.center.x;
        const double y = disc.center.y - other.center.y;
        if (std::sqrt(x * x + y * y) <= disc.radius + other.radius) {
          return false;
        }
      }
    }
    return true;
  }

  double side_;
  std::size_t columns_;
  std::vector<std::vector<Disc>> cells_;
};

}  // namespace parts

/// Equal elastic discs in a walled square.
[[nodiscard]] inline Workload gas(std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<EntitySpec> entities;
  const double side = parts::add_crowd(random, count, {0, 0}, entities);
  return parts::shuffled_stage(random, side, Edge::bounce, std::move(entities));
}

/// Twenty-five crowds far apart in an almost empty world.
[[nodiscard]] inline Workload clusters(std::size_t count, std::uint64_t seed = 1) {
  constexpr double plot = 10'000;
  Random random(seed);
  std::vector<EntitySpec> entities;

  for (std::size_t i = 0; i < 25; ++i) {
    const std::size_t share = count / 25 + (i < count % 25 ? 1 : 0);
    const Vec2 middle = parts::lattice_point(i, 5, plot);
    const Vec2 shift = random.point(-0.4 * plot, 0.3 * plot);
    parts::add_crowd(random, share, {middle.x + shift.x, middle.y + shift.y}, entities);
  }
  return parts::shuffled_stage(random, 5 * plot, Edge::bounce, std::move(entities));
}

/// Discs and squares up to 256 times apart in size. Each octave of size covers the same area.
[[nodiscard]] inline Workload mixed(std::size_t count, std::uint64_t seed = 1) {
  constexpr double low = 0.25;
  constexpr double high = 64;

  std::vector<double> reaches;  // Largest first, while there is room for them.
  double area = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double rank = (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    reaches.push_back(1 / std::sqrt((1 - rank) / (high * high) + rank / (low * low)));
    area += std::numbers::pi * reaches.back() * reaches.back();
  }

  Random random(seed);
  const double side = std::sqrt(area / coverage);
  parts::DiscScatter scatter(side);
  std::vector<EntitySpec> entities;
  for (const double reach : reaches) {
    const double width = reach * std::numbers::sqrt2;
    const Shape shape = entities.size() % 2 == 1 ? Shape{Box{width, width}} : Circle{reach};
    const Vec2 position = scatter.place(random, reach);
    entities.push_back(parts::elastic(shape, position, random.velocity(3 * low / reach)));
  }
  return parts::shuffled_stage(random, side, Edge::bounce, std::move(entities));
}

/// Fast shots that ignore each other, and one ship for every 500 of them, on a wrapping stage.
/// Hits are only reported.
[[nodiscard]] inline Workload bullets(std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  const double side = std::sqrt(static_cast<double>(count));
  std::vector<EntitySpec> entities;

  for (std::size_t i = 0; i < count; ++i) {
    const bool is_ship = i % 500 == 0;
    const Vec2 heading = random.direction();
    const double speed = is_ship ? 5 : random.uniform(10, 40);
    entities.push_back({.shape = Circle{is_ship ? random.uniform(0.5, 4) : 0.1},
                        .position = random.point(0, side),
                        .velocity = {speed * heading.x, speed * heading.y},
                        .motion = Motion::kinematic,
                        .layer = is_ship ? "ships" : "shots",
                        .collides_with = std::vector<std::string>{is_ship ? "shots" : "ships"}});
  }
  return parts::shuffled_stage(random, side, Edge::wrap, std::move(entities));
}

/// Discs and squares that fall into a heap about twenty deep.
[[nodiscard]] inline Workload pile(std::size_t count, std::uint64_t seed = 1) {
  constexpr double pitch = 1.2;
  const std::size_t columns = (count + 19) / 20;
  Random random(seed);
  std::vector<EntitySpec> entities;

  for (std::size_t i = 0; i < count; ++i) {
    Vec2 position = parts::lattice_point(i, columns, pitch);
    position.x += random.uniform(-0.09, 0.09);
    const Shape shape = random.below(2) == 0 ? Shape{Box{1, 1}} : Circle{0.5};
    entities.push_back({.shape = shape, .position = position, .restitution = 0, .friction = 0.6});
  }

  const double side = static_cast<double>(std::max<std::size_t>(columns, 25)) * pitch;
  Workload workload = parts::shuffled_stage(random, side, Edge::bounce, std::move(entities));
  workload.settings.gravity = {0, -10};
  return workload;
}

}  // namespace foretick::workloads
