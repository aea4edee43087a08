#include "geometry/geometry.hpp"

#include <gtest/gtest.h>

#include "foretick/error.hpp"
#include "geometry/oracle.hpp"
#include "geometry/random_shapes.hpp"

namespace foretick::detail {
namespace {

using std::numbers::pi;

std::string field_refused_in(const Shape& shape) {
  try {
    const Geometry geometry(shape);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::invalid_argument);
    return error.field();
  }
  return "nothing";
}

void expect_mass(const Shape& shape, double area, Vec2 centroid, double gyration_squared) {
  const Measures measures = Geometry(shape).measures();
  EXPECT_NEAR(measures.area, area, 1e-12);
  EXPECT_NEAR(measures.centroid.x, centroid.x, 1e-12);
  EXPECT_NEAR(measures.centroid.y, centroid.y, 1e-12);
  EXPECT_NEAR(measures.gyration_squared, gyration_squared, 1e-12);
}

Aabb exact_bounds(const oracle::Body& body) {
  const auto along = [&](oracle::Point axis) {
    return static_cast<double>(oracle::support(body, axis));
  };
  return {{-along({-1, 0}), -along({0, -1})}, {along({1, 0}), along({0, 1})}};
}

TEST(Geometry, GivesBackTheShapeThatItWasMadeFrom) {
  RandomShapes random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Shape shape = trial == 0 ? Radial{3, 5} : random.any();
    ASSERT_EQ(Geometry(shape).shape(), shape);
  }
}

TEST(Geometry, NamesTheFieldAtFault) {
  const double nan = std::nan("");
  EXPECT_EQ(field_refused_in(Circle{0}), "circle.radius");
  EXPECT_EQ(field_refused_in(Box{1, 1e11}), "box.height");
  EXPECT_EQ(field_refused_in(Radial{nan, 1}), "radial.width");
  EXPECT_EQ(field_refused_in(Ellipse{1, 1e-10}), "ellipse.height");
  EXPECT_EQ(field_refused_in(Capsule{{}, {infinity, 0}, 1}), "capsule.b");
  EXPECT_EQ(field_refused_in(Capsule{{}, {1, 0}, 0}), "capsule.radius");
  EXPECT_EQ(field_refused_in(Polygon{{{0, 0}, {1, 0}}}), "polygon.points");
  EXPECT_EQ(field_refused_in(Polygon{std::vector<Vec2>(5000)}), "polygon.points");
  EXPECT_EQ(field_refused_in(Polygon{{{0, 0}, {1, nan}, {0, 1}}}), "polygon.points[1]");
  EXPECT_EQ(field_refused_in(Polygon{{{0, 0}, {1, 1}, {2, 2}}}), "polygon.points");
  EXPECT_EQ(field_refused_in(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), "polygon.points");
  EXPECT_EQ(field_refused_in(Chain{{{1, 1}, {1, 1}}}), "chain.points");
  EXPECT_EQ(field_refused_in(Compound{}), "compound.parts");
  EXPECT_EQ(field_refused_in(Compound{{{Circle{1}}, {Circle{1}}, {Box{-1, 1}}}}),
            "compound.parts[2].shape.box.width");
  EXPECT_EQ(field_refused_in(Compound{{{Circle{1}, {}, nan}}}), "compound.parts[0].angle");
  EXPECT_EQ(field_refused_in(Compound{{{Box{1e-9, 1e-9}, {1e9, 1e9}}}}), "compound.parts");
}

TEST(Measures, MassMatchesClosedForms) {
  expect_mass(Circle{2}, 4 * pi, {}, 2);
  expect_mass(Radial{3, 5}, 4 * pi, {}, 2);
  expect_mass(Box{3, 4}, 12, {}, 25.0 / 12);
  expect_mass(Ellipse{2, 6}, 3 * pi, {}, 2.5);
  expect_mass(Capsule{{1, 1}, {1, 1}, 2}, 4 * pi, {1, 1}, 2);
  expect_mass(Polygon{{{0, 0}, {0, 3}, {6, 0}}}, 9, {2, 1}, 2.5);
  expect_mass(Chain{{{0, 0}, {1, 0}, {4, 0}}}, 0, {2, 0}, 16.0 / 12);

  // Three unit squares, 2/9, 5/9 and 5/9 squared from their centroid.
  const double ell = 1.0 / 6 + 4.0 / 9;
  expect_mass(Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}, 3, {5.0 / 6, 5.0 / 6},
              ell);
  expect_mass(
      Compound{{{Box{2, 1}, {0.5, 1}, pi / 2}, {Box{1, 1}, {1.5, 0.5}}, {Chain{{{0, 0}, {9, 9}}}}}},
      3, {5.0 / 6, 5.0 / 6}, ell);
}

TEST(Measures, ACapsuleWeighsAsTheSumOfItsSlices) {
  constexpr int slices = 200'000;
  constexpr double width = 5.0 / slices;
  double area = 0;
  double inertia = 0;
  for (int i = 0; i < slices; ++i) {
    const double x = -2.5 + (i + 0.5) * width;
    const double into_cap = std::max(0.0, std::abs(x) - 1.5);
    const double height = 2 * std::sqrt(1 - into_cap * into_cap);
    area += width * height;
    inertia += width * height * (x * x + height * height / 12);
  }

  const Measures measures = Geometry(Capsule{{1, 1}, {1, 4}, 1}).measures();
  EXPECT_NEAR(measures.area, area, 1e-6);
  EXPECT_NEAR(measures.gyration_squared, inertia / area, 1e-6);
  EXPECT_EQ(measures.centroid, (Vec2{1, 2.5}));
}

TEST(Measures, ThicknessIsTwiceTheAreaOverThePerimeter) {
  EXPECT_EQ(Geometry(Circle{3}).measures().thickness, 3);
  EXPECT_EQ(Geometry(Box{2, 6}).measures().thickness, 1.5);
  EXPECT_DOUBLE_EQ(Geometry(Ellipse{6, 6}).measures().thickness, 3);
  EXPECT_DOUBLE_EQ(Geometry(Polygon{{{0, 0}, {3, 0}, {0, 4}}}).measures().thickness, 1);
  const Polygon corner{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  EXPECT_DOUBLE_EQ(Geometry(corner).measures().thickness, 0.75);
  EXPECT_EQ(Geometry(Chain{{{0, 0}, {1, 0}, {1, 3}}}).measures().thickness, 2);
}

TEST(Bounds, AreTightAndWithinReach) {
  RandomShapes random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    const Geometry geometry(random.any());
    const double angle = random.angle();
    const Placed shape{&geometry, {random.vector(5), rotation_of(angle)}};
    const Aabb exact = exact_bounds(oracle::placed(geometry.shape(), shape.pose.position, angle));
    ASSERT_TRUE(contains(inflated(bounds_of(shape), 1e-14), exact)) << trial;
    ASSERT_TRUE(contains(inflated(exact, 1e-14), bounds_of(shape))) << trial;

    const Vec2 center = to_world(shape.pose, geometry.measures().centroid);
    ASSERT_TRUE(contains(inflated({center, center}, geometry.measures().reach + 1e-14), exact));
    if (geometry.is_one_piece()) {
      ASSERT_NEAR(extent_along(shape, 0, {0, 2}), 2 * exact.max.y, 1e-13);
    }
  }
}

TEST(Bounds, SweptOnesHoldTheShapeThroughout) {
  RandomShapes random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    const Geometry geometry(trial % 10 == 0 ? random.star(80, 0.3) : random.any());
    const double angle = random.angle();
    const double most_spin = trial % 3 * random.between(0, 3);
    const Segment segment{0.1,
                          {random.vector(5), rotation_of(angle)},
                          angle,
                          random.vector(3),
                          most_spin * random.between(-1, 1),
                          random.vector(10),
                          most_spin * random.between(-3, 3)};
    const Aabb swept = inflated(swept_bounds({&geometry, segment}, {0.25, 1}), 1e-14);

    for (int step = 4; step <= 16; ++step) {
      const double time = step / 16.0;
      const Vec2 position = pose_at(segment, geometry.measures().centroid, time).position;
      const oracle::Body body = oracle::placed(geometry.shape(), position, angle_at(segment, time));
      ASSERT_TRUE(contains(swept, exact_bounds(body))) << trial;
    }
  }
}

TEST(Bounds, APlankThatBarelyTurnsStaysThin) {
  const Geometry plank(Box{1000, 1});
  const Aabb swept = swept_bounds({&plank, {.spin = 1e-4}}, {0, 1});
  EXPECT_NEAR(swept.max.y, 0.55, 1e-3);
}

}  // namespace
}  // namespace foretick::detail
