#include "narrowphase/manifold.hpp"

#include <gtest/gtest.h>

#include <set>

#include "geometry/oracle.hpp"
#include "geometry/random_shapes.hpp"

namespace foretick::detail {
namespace {

struct Still {
  Shape shape;
  Vec2 position{};
  double angle = 0;

  [[nodiscard]] Pose pose() const { return {position, rotation_of(angle)}; }
  [[nodiscard]] oracle::Body body() const { return oracle::placed(shape, position, angle); }
};

std::vector<Manifold> manifolds_of(const Still& a, const Still& b, double margin) {
  const Geometry first(a.shape);
  const Geometry second(b.shape);
  std::vector<Manifold> manifolds;
  collide({&first, a.pose()}, {&second, b.pose()}, margin, manifolds);
  return manifolds;
}

Manifold only_manifold(const Still& a, const Still& b, double margin) {
  const auto manifolds = manifolds_of(a, b, margin);
  EXPECT_EQ(manifolds.size(), 1U);
  return manifolds.at(0);
}

bool overlap_either_way(const Still& a, const Still& b) {
  const Geometry first(a.shape);
  const Geometry second(b.shape);
  const bool found = overlap({&first, a.pose()}, {&second, b.pose()}, 1e-9);
  EXPECT_EQ(overlap({&second, b.pose()}, {&first, a.pose()}, 1e-9), found);
  return found;
}

ManifoldPoint deepest(const Manifold& manifold) {
  const auto& [first, second] = manifold.points;
  return manifold.count == 2 && second.separation < first.separation ? second : first;
}

std::set<double> xs_of(const Manifold& manifold) {
  return {manifold.points[0].point.x, manifold.points[1].point.x};
}

void expect_matches_oracle(const Still& a, const Still& b) {
  const oracle::Body first = a.body();
  const oracle::Body second = b.body();
  const auto distance = static_cast<double>(oracle::distance(first, second));
  const Manifold manifold = only_manifold(a, b, 100);
  const ManifoldPoint contact = deepest(manifold);

  // The longer of two faces that are almost flat on each other lends its normal to both points.
  const bool is_flat = manifold.count == 2 && std::abs(contact.separation - distance) > 1e-10;
  const double slack = is_flat ? 1e-5 : 1e-10;
  ASSERT_NEAR(contact.separation, distance, slack);
  ASSERT_NEAR(length(manifold.normal), 1, 1e-14);
  ASSERT_NEAR(
      static_cast<double>(oracle::gap_along(first[0], second[0], oracle::exact(manifold.normal))),
      distance, is_flat ? 3e-3 : 1e-10);

  const Vec2 half = (contact.separation / 2) * manifold.normal;
  const Vec2 middle = a.position + contact.point;
  ASSERT_LE(oracle::distance(first, oracle::dot_at(middle - half)), 100 * slack);
  ASSERT_LE(oracle::distance(second, oracle::dot_at(middle + half)), 100 * slack);
}

TEST(Manifold, DistanceNormalAndPointMatchTheOracle) {
  RandomShapes random(1);
  for (int trial = 0; trial < 2500; ++trial) {
    SCOPED_TRACE(trial);
    const Still a{random.convex_shape(), random.vector(0.3), random.angle()};
    const Still b{random.convex_shape(), random.vector(trial % 2 == 0 ? 2 : 0.6), random.angle()};
    ASSERT_NO_FATAL_FAILURE(expect_matches_oracle(a, b));
  }
}

TEST(Manifold, EllipsesOfAnyThinnessMatchTheOracle) {
  RandomShapes random(2);
  for (int trial = 0; trial < 1500; ++trial) {
    SCOPED_TRACE(trial);
    const auto ellipse = [&] { return Ellipse{2, 2 * std::pow(10, random.between(-4, 0))}; };
    const Still a{ellipse(), {}, random.angle()};
    const Still b{trial % 2 == 0 ? ellipse() : random.convex_shape(), random.vector(1.2),
                  random.angle()};
    ASSERT_NEAR(deepest(only_manifold(a, b, 100)).separation,
                static_cast<double>(oracle::distance(a.body(), b.body())), 1e-9);
  }
}

TEST(Manifold, ConcentricShapesPartTheShortWay) {
  const auto depth = [](const Shape& a, const Shape& b) {
    return -deepest(only_manifold({a}, {b}, 0)).separation;
  };
  EXPECT_DOUBLE_EQ(depth(Circle{1}, Circle{2}), 3);
  EXPECT_DOUBLE_EQ(depth(Ellipse{4, 2}, Circle{1}), 2);
  EXPECT_DOUBLE_EQ(depth(Ellipse{2, 4}, Ellipse{2, 4}), 2);
  EXPECT_NEAR(depth(Ellipse{2, 2}, Ellipse{2, 2}), 2, 1e-14);
  EXPECT_DOUBLE_EQ(depth(Box{4, 2}, Capsule{{}, {}, 1}), 2);
}

TEST(Manifold, ManyPiecesGiveTheOraclesDistanceInOrder) {
  RandomShapes random(3);
  for (int trial = 0; trial < 600; ++trial) {
    SCOPED_TRACE(trial);
    const Still a{random.any(), random.vector(1), random.angle()};
    const Still b{random.any(), random.vector(2), random.angle()};
    const auto distance = static_cast<double>(oracle::distance(a.body(), b.body()));
    ASSERT_EQ(overlap_either_way(a, b), distance < 0);
    if (distance > 0) {
      ASSERT_TRUE(manifolds_of(a, b, distance - 1e-9).empty());
      ASSERT_FALSE(manifolds_of(a, b, distance + 1e-9).empty());
    }
    ASSERT_TRUE(std::ranges::is_sorted(manifolds_of(a, b, 0.5), {}, [](const Manifold& manifold) {
      return std::pair(manifold.piece_a, manifold.piece_b);
    }));
  }
}

TEST(Manifold, GrazingShapesAreToldFromOverlappingOnes) {
  RandomShapes random(4);
  for (int trial = 0; trial < 1000; ++trial) {
    SCOPED_TRACE(trial);
    const Still a{random.convex_shape(), {}, random.angle()};
    Still b{random.convex_shape(), 4 * rotate(rotation_of(random.angle()), {1, 0}), random.angle()};
    const Manifold apart = only_manifold(a, b, 100);
    const double wanted = trial % 2 == 0 ? 0 : -1e-8;
    b.position -= (deepest(apart).separation - wanted) * apart.normal;

    const oracle::Real distance = oracle::distance(a.body(), b.body());
    ASSERT_EQ(overlap_either_way(a, b), distance < -1e-9) << distance;
  }
}

TEST(Manifold, FaceOnFaceIsClippedToWhatBothShare) {
  const Manifold manifold = only_manifold({Box{2, 2}}, {Box{2, 2}, {0.5, 1.75}}, 0);
  EXPECT_EQ(manifold.normal, (Vec2{0, 1}));
  ASSERT_EQ(manifold.count, 2U);
  EXPECT_EQ(xs_of(manifold), (std::set{-0.5, 1.0}));
  for (const ManifoldPoint& contact : manifold.points) {
    EXPECT_EQ(contact.point.y, 0.875);
    EXPECT_EQ(contact.separation, -0.25);
  }
}

TEST(Manifold, ALyingCapsuleHasTwoPointsAndAnUprightOneHasOne) {
  const Capsule capsule{{-1, 0}, {1, 0}, 0.5};
  const Manifold lying = only_manifold({Box{10, 2}}, {capsule, {0, 1.5}}, 0.01);
  ASSERT_EQ(lying.count, 2U);
  EXPECT_EQ(xs_of(lying), (std::set{-1.0, 1.0}));
  EXPECT_EQ(only_manifold({capsule}, {capsule, {0.5, 1}}, 0.01).count, 2U);
  EXPECT_EQ(only_manifold({Box{10, 2}}, {capsule, {0, 2.5}, std::numbers::pi / 2}, 0.01).count, 1U);
}

TEST(Manifold, ATremblingStackKeepsItsNormalAndFeatures) {
  RandomShapes random(5);
  const auto features_of = [](const Manifold& manifold) {
    return std::set{manifold.points[0].feature, manifold.points[1].feature};
  };
  const auto features = features_of(only_manifold({Box{1, 1}}, {Box{1, 1}, {0, 1}}, 0.01));
  ASSERT_EQ(features.size(), 2U);

  for (int trial = 0; trial < 1000; ++trial) {
    const double tremor = std::pow(10, random.between(-16, -3.5));
    const Still upper{Box{1, 1}, Vec2{0, 1} + random.vector(tremor),
                      random.between(-1, 1) * tremor};
    const Manifold manifold = only_manifold({Box{1, 1}}, upper, 0.01);
    ASSERT_EQ(manifold.count, 2U) << trial;
    ASSERT_EQ(manifold.normal, (Vec2{0, 1})) << trial;
    ASSERT_EQ(features_of(manifold), features) << trial;
  }
}

TEST(Manifold, CornersThatAreApartGiveTheLineBetweenThem) {
  const Manifold manifold = only_manifold({Box{2, 2}}, {Box{2, 2}, {5, 6}}, 10);
  ASSERT_EQ(manifold.count, 1U);
  EXPECT_EQ(manifold.normal, (Vec2{0.6, 0.8}));
  EXPECT_DOUBLE_EQ(manifold.points[0].separation, 5);
}

TEST(Manifold, LinesEndToEndAreApart) {
  const Chain line{{{0, 0}, {1, 0}}};
  for (const double angle : {0.0, 0.3, 1.0, 2.5}) {
    const Still further{line, rotate(rotation_of(angle), {3, 0}), angle};
    EXPECT_NEAR(deepest(only_manifold({line, {}, angle}, further, 10)).separation, 2, 1e-14);
  }
}

TEST(Manifold, FarPlacesAndHugeFloorsKeepTheirPrecision) {
  const Vec2 far{1e9, -1e9};
  const Manifold near = only_manifold({Box{1, 1}, {}, 0.3}, {Ellipse{2, 1}, {1, 0.5}, 1}, 1);
  const Manifold away =
      only_manifold({Box{1, 1}, far, 0.3}, {Ellipse{2, 1}, far + Vec2{1, 0.5}, 1}, 1);
  EXPECT_EQ(near.normal, away.normal);
  EXPECT_EQ(near.points[0].point, away.points[0].point);

  const Still floor{Box{1e9, 2}, {0, -1}};
  const Still crate{Box{0.2, 0.2}, {0.3, 0.1 - 1e-12}};
  for (const Manifold& manifold :
       {only_manifold(floor, crate, 0), only_manifold(crate, floor, 0)}) {
    ASSERT_EQ(manifold.count, 2U);
    EXPECT_NEAR(std::abs(manifold.points[0].point.x - manifold.points[1].point.x), 0.2, 1e-15);
    EXPECT_NEAR(manifold.points[0].separation, -1e-12, 1e-15);
  }
}

TEST(Manifold, AHalfPlaneMeetsTheLowestPoints) {
  RandomShapes random(6);
  const Geometry ground = Geometry::half_plane({0, 1});
  for (int trial = 0; trial < 500; ++trial) {
    const Still shape{random.any(), random.vector(1), random.angle()};
    const Geometry geometry(shape.shape);
    std::vector<Manifold> manifolds;
    collide({&geometry, shape.pose()}, {&ground, {{7, -1}}}, 100, manifolds);

    double least = infinity;
    for (const Manifold& manifold : manifolds) {
      ASSERT_EQ(manifold.normal, (Vec2{0, -1}));
      least = std::min(least, deepest(manifold).separation);
    }
    ASSERT_NEAR(least, static_cast<double>(1 - oracle::support(shape.body(), {0, -1})), 1e-14);
  }
}

TEST(Overlap, ExactTouchingIsNoOverlap) {
  const std::vector<Shape> shapes{Circle{1}, Box{2, 2}, Ellipse{2, 5}, Capsule{{0, -1}, {0, 1}, 1}};
  for (const Shape& a : shapes) {
    for (const Shape& b : shapes) {
      EXPECT_FALSE(overlap_either_way({a}, {b, {2, 0}}));
      EXPECT_TRUE(overlap_either_way({a}, {b, {2 - 1e-8, 0}}));
    }
  }
}

TEST(Overlap, AChainOnAnInnerSeamIsInside) {
  const Compound halves{{{Box{2, 2}, {-1, 0}}, {Box{2, 4}, {1, 0}}}};
  const Chain upright{{{0, -0.25}, {0, 0.25}}};
  EXPECT_TRUE(overlap_either_way({halves}, {upright}));
  EXPECT_FALSE(overlap_either_way({halves}, {upright, {0, 1.5}}));
  EXPECT_FALSE(overlap_either_way({halves}, {upright, {-2, 0}}));

  // Wherever a polygon is cut, it is between two of its corners.
  const Polygon arrow{{{0, 0}, {2, -1}, {0, 3}, {-2, -1}}};
  EXPECT_TRUE(overlap_either_way({arrow}, {upright, {0, 1}}));
  EXPECT_FALSE(overlap_either_way({arrow}, {upright, {0, -0.25}}));
}

TEST(Overlap, ChainsOverlapWhereTheyCrossEvenAtAJoint) {
  const Chain level{{{-1, 0}, {1, 0}}};
  const Chain vee{{{-1, 1}, {0, 0}, {1, 1}}};
  const Chain jointed{{{-1, 0}, {0, 0}, {1, 0}}};
  const Chain bend{{{0, -1}, {0, 0}, {1, 2}}};
  EXPECT_TRUE(overlap_either_way({level}, {level, {}, 1}));
  EXPECT_TRUE(overlap_either_way({level}, {bend}));
  EXPECT_TRUE(overlap_either_way({vee}, {bend}));
  EXPECT_TRUE(overlap_either_way({jointed}, {jointed, {}, 1}));

  EXPECT_FALSE(overlap_either_way({level}, {vee}));
  EXPECT_FALSE(overlap_either_way({level}, {level}));
  EXPECT_FALSE(overlap_either_way({vee}, {vee}));
  EXPECT_FALSE(overlap_either_way({vee}, {vee, {}, std::numbers::pi}));
  EXPECT_FALSE(overlap_either_way({vee}, {Chain{{{-1, -1}, {2, 2}}}}));
  EXPECT_FALSE(overlap_either_way({level}, {Chain{{{0, 0}, {0, 1}}}}));
}

}  // namespace
}  // namespace foretick::detail
