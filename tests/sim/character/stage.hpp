#pragma once

// A level for one character, in pixels with +y down, at 60 ticks a second.

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <string>
#include <tuple>

#include "behavior/character/walker.hpp"

namespace foretick::detail::testing {

inline constexpr double dt = 1.0 / 60;
inline constexpr double gravity = 900;

/// More than the skin of any character here, even along a slope.
inline constexpr double hair = 0.02;

inline constexpr Vec2 upward{0, -1};

class Stage {
 public:
  /// The character walks slopes of 0.9 radians and steps of 4. Its sole starts at `feet`.
  Stage(const Shape& shape, Vec2 feet);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  /// Ids count from 1.
  Obstacle& add(const Shape& shape, Vec2 position = {}, std::optional<Vec2> one_way = {});
  Obstacle& add(const Geometry& geometry, Vec2 position);

  /// Offers the character only the obstacles that come into its box, unless `offers_all`.
  void tick();
  void run(int ticks);

  /// Whether it is grounded after each of these ticks.
  [[nodiscard]] bool stays_grounded(int ticks);

  [[nodiscard]] Vec2 feet() const { return walker.pose.position + to_feet_; }
  [[nodiscard]] bool is_inside_solid() const;

  Walker walker;
  Stride last;
  std::deque<Obstacle> obstacles;
  bool offers_all = false;
  int searches = 0;
  Aabb searched;

 private:
  std::deque<Geometry> geometries_;
  Vec2 to_feet_;
};

enum class Medium { polygons, pixel_boxes, mask };

/// The pixels, from (-100, -100) to (300, 100), whose centres are solid.
Shape pixels(Medium medium, const std::function<bool(Vec2)>& is_solid);

/// Polygons as one shape, or the pixels whose centres they contain.
Shape terrain(Medium medium, const std::vector<Polygon>& polygons);

Polygon slab(double left, double top, double right, double bottom);

/// All that is under a line that runs from left to right.
Polygon ground_under(std::vector<Vec2> points);

/// Each is 8 wide. The circle is 8 high, and the others 16.
Shape body_named(const std::string& name);

/// Runs a test for each body on each medium.
class EveryWalker : public ::testing::TestWithParam<std::tuple<std::string, Medium>> {
 protected:
  static Shape body() { return body_named(std::get<0>(GetParam())); }
  static Medium medium() { return std::get<1>(GetParam()); }
  static bool is_box() { return std::get<0>(GetParam()) == "box"; }
  static double height() { return std::get<0>(GetParam()) == "circle" ? 8 : 16; }
  static Shape level(const std::vector<Polygon>& polygons) { return terrain(medium(), polygons); }
};

inline auto every_walker() {
  return ::testing::Combine(::testing::Values("box", "capsule", "circle", "ellipse"),
                            ::testing::Values(Medium::polygons, Medium::pixel_boxes, Medium::mask));
}

std::string name_of(const ::testing::TestParamInfo<EveryWalker::ParamType>& info);

}  // namespace foretick::detail::testing
