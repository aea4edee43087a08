#include "foretick/space.hpp"

#include <gtest/gtest.h>

#include "foretick/error.hpp"
#include "geometry/random_shapes.hpp"
#include "query/listed_space.hpp"

namespace foretick::detail {
namespace {

using Ids = std::vector<EntityId>;

const Settings torus{.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}};

std::string field_refused_by(FunctionRef<void()> query) {
  try {
    query();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::invalid_argument);
    return error.field();
  }
  return "nothing";
}

std::vector<Listed> lattice(int side) {
  std::vector<Listed> entities;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      entities.push_back({Circle{0.1}, {1.0 * x, 1.0 * y}});
    }
  }
  return entities;
}

TEST(Space, FiltersChooseWhatIsSeen) {
  const Space space = space_of({{.shape = Circle{1}},
                                {.shape = Circle{1}, .layer = "wall"},
                                {.shape = Circle{1}, .sensor = true},
                                {.shape = Circle{1}, .collidable = false}});
  EXPECT_EQ(space.at({}), (Ids{1, 2}));
  EXPECT_EQ(space.at({}, {.layers = {{"wall"}}}), (Ids{2}));
  EXPECT_EQ(space.at({}, {.layers = std::vector<std::string>{}}), Ids{});
  EXPECT_EQ(space.at({}, {.ignore = 1}), (Ids{2}));
  EXPECT_EQ(space.at({}, {.sensors = true}), (Ids{1, 2, 3}));
  EXPECT_EQ(space.at({}, {.non_collidable = true}), (Ids{1, 2, 4}));
  EXPECT_EQ(space.cast_ray({{-5, 0}, {5, 0}}, {.ignore = 1}).value().id, 2U);
  EXPECT_TRUE(space.nearest({}, {.layers = {{"none"}}}).empty());
}

TEST(Space, AnEmptyOneFindsNothing) {
  for (const Space& space : {space_of({}), space_of({}, torus)}) {
    EXPECT_TRUE(space.at({}).empty());
    EXPECT_TRUE(space.nearest({}).empty());
    EXPECT_FALSE(space.cast_ray({{}, {5, 5}}));
    EXPECT_FALSE(space.cast_shape({Circle{1}, {}, {5, 5}}));
  }
}

TEST(Space, OutlinesCountForPointsAndRaysButNotForShapes) {
  const Space space = space_of({{Box{2, 2}}});
  EXPECT_EQ(space.at({1, 1}), (Ids{1}));
  EXPECT_EQ(space.cast_ray({{-5, 1}, {5, 1}}), (QueryHit{1, 4, {-1, 1}, {-1, 0}}));
  EXPECT_EQ(space.cast_ray({{-5, 0}, {-1, 0}}), (QueryHit{1, 4, {-1, 0}, {-1, 0}}));
  EXPECT_EQ(space.cast_ray({{0.5, 0}, {0.5, 0}}), (QueryHit{1, 0, {0.5, 0}, {}}));
  EXPECT_FALSE(space.cast_ray({{2, 0}, {2, 0}}));
  EXPECT_TRUE(space.overlapping({Circle{1}, {2, 0}}).empty());
  EXPECT_FALSE(space.cast_shape({Box{2, 2}, {-5, 2}, {5, 2}}));
}

TEST(Space, TiesGoToTheLowerId) {
  const Space space = space_of({{Box{2, 2}, {0, 1}}, {Box{2, 2}, {0, -1}}});
  EXPECT_EQ(space.cast_ray({{-5, 0}, {5, 0}}).value().id, 1U);
  EXPECT_EQ(space.cast_shape({Box{1, 1}, {-5, 0}, {5, 0}}).value().id, 1U);
  EXPECT_EQ(space.nearest({{-5, 0}}).at(0).id, 1U);
}

TEST(Space, NoRaySlipsThroughAJointOrAlongALine) {
  RandomShapes random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    Polygon outline = random.star(9, 0.7);
    const Vec2 corner = outline.points[4];
    outline.points.push_back(outline.points.front());
    const Listed fence{Chain{outline.points}, random.vector(100), random.angle()};
    const Vec2 beyond = to_world({fence.position, rotation_of(fence.angle)}, 2 * corner);
    ASSERT_NEAR(space_of({fence}).cast_ray({fence.position, beyond}).value().distance,
                length(corner), 1e-12);
  }
  EXPECT_EQ(space_of({{Chain{{{3, 0}, {2, 0}}}}}).cast_ray({{}, {9, 0}}),
            (QueryHit{1, 2, {2, 0}, {-1, 0}}));
}

TEST(Space, AShapeThatWasCastOntoASlopeCanSlideAlongIt) {
  const Space space = space_of({{Box{100, 2}, {}, 0.3}});
  const QueryHit landing = space.cast_shape({Circle{1}, {0, 10}, {0, -10}}).value();
  EXPECT_NEAR(landing.distance, 10 - 2 / std::cos(0.3), 1e-9);

  const Vec2 rest{0, 10 - landing.distance};
  EXPECT_FALSE(space.cast_shape({Circle{1}, rest, rest + 5 * perpendicular(landing.normal)}));
  EXPECT_EQ(space.cast_shape({Circle{1}, rest, {}}).value().distance, 0);
}

TEST(Space, QueriesReachAcrossTheSeam) {
  const Space space = space_of({{Box{2, 2}, {0.5, 5}}}, torus);
  EXPECT_EQ(space.at({9.75, 5}), (Ids{1}));
  EXPECT_EQ(space.at({1000.5, -995}), (Ids{1}));
  EXPECT_EQ(space.nearest({{8, 5}}).at(0), (QueryHit{1, 1.5, {9.5, 5}, {-1, 0}}));
  EXPECT_EQ(space.cast_ray_all({{5, 5}, {500, 5}}),
            (std::vector<QueryHit>{{1, 4.5, {9.5, 5}, {-1, 0}}}));

  // This ray climbs one unit a lap, and so passes under the box until its fourth.
  EXPECT_NEAR(space.cast_ray({{5, 1}, {105, 11}}).value().point.x, 39.5, 1e-12);
}

TEST(Space, SearchesCostWhatIsNear) {
  std::vector<Listed> entities = lattice(100);
  for (const bool with_stray : {false, true}) {
    if (with_stray) {
      entities.push_back({Circle{1}, {1e6, 1e6}});
    }
    const auto source = std::make_shared<ListedSource>(entities);
    const Space space = make_space(source);

    EXPECT_EQ(space.nearest({{50.4, 50.3}, 3}).at(0).id, 5051U);
    EXPECT_LT(source->visits.exchange(0), 200U);
    EXPECT_EQ(space.cast_ray({{0.5, 0.5}, {99, 99}}).value().id, 102U);
    EXPECT_LT(source->visits.exchange(0), 300U);
    EXPECT_FALSE(space.cast_ray({{0.5, 0}, {99.5, 99}}));
    EXPECT_LT(source->visits.exchange(0), 2500U);
  }
}

TEST(Space, FarEntitiesChangeNoBitOfAnAnswer) {
  RandomShapes random(2);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<Listed> entities(10);
    std::ranges::generate(entities, [&] {
      return Listed{random.any(), random.vector(5), random.angle()};
    });
    const Space alone = space_of(entities);
    entities.push_back({Circle{1}, {random.between(50, 5000), 0}});
    const Space joined = space_of(entities);

    const ShapeCast cast{random.any(), random.vector(9), random.vector(9), random.angle()};
    ASSERT_EQ(alone.cast_shape(cast), joined.cast_shape(cast));
    ASSERT_EQ(alone.cast_ray_all({cast.from, cast.to}), joined.cast_ray_all({cast.from, cast.to}));
    ASSERT_EQ(alone.nearest({cast.from, 4}), joined.nearest({cast.from, 4}));
  }
}

TEST(Space, BatchesGiveTheSameAnswersInOrder) {
  RandomShapes random(3);
  const Space space = space_of(lattice(10), torus, 2);
  std::vector<Vec2> points;
  std::vector<PlacedShape> shapes;
  std::vector<Nearest> searches;
  std::vector<Ray> rays;
  std::vector<ShapeCast> casts;
  for (int i = 0; i < 150; ++i) {
    const Vec2 point = points.emplace_back(random.vector(10));
    shapes.push_back({random.any(), point});
    searches.push_back({point, 3});
    rays.push_back({point, random.vector(10)});
    casts.push_back({random.any(), point, random.vector(10)});
  }

  const auto expect_same = [&](const auto& queries, auto one, auto each) {
    const auto answers = (space.*each)(queries, {});
    ASSERT_EQ(answers.size(), queries.size());
    for (std::size_t i = 0; i < queries.size(); ++i) {
      ASSERT_EQ(answers[i], (space.*one)(queries[i], {}));
    }
  };
  expect_same(points, &Space::at, &Space::at_each);
  expect_same(shapes, &Space::overlapping, &Space::overlapping_each);
  expect_same(searches, &Space::nearest, &Space::nearest_each);
  expect_same(rays, &Space::cast_ray, &Space::cast_ray_each);
  expect_same(rays, &Space::cast_ray_all, &Space::cast_ray_all_each);
  expect_same(casts, &Space::cast_shape, &Space::cast_shape_each);
}

TEST(Space, BadArgumentsAreNamed) {
  const Space space = space_of({{Circle{1}}}, torus);
  const double nan = std::nan("");
  EXPECT_EQ(field_refused_by([&] { (void)space.at({nan, 0}); }), "point");
  EXPECT_EQ(field_refused_by([&] { (void)space.overlapping({Circle{-1}}); }),
            "shape.circle.radius");
  EXPECT_EQ(field_refused_by([&] { (void)space.overlapping({Circle{1}, {}, nan}); }), "angle");
  EXPECT_EQ(field_refused_by([&] { (void)space.overlapping({Circle{1e6}}); }), "shape");
  EXPECT_EQ(field_refused_by([&] { (void)space.nearest({{}, 1, -1}); }), "max_distance");
  EXPECT_EQ(field_refused_by([&] { (void)space.cast_ray({{infinity, 0}, {}}); }), "from");
  EXPECT_EQ(field_refused_by([&] { (void)space.cast_ray({{}, {1e6, 0}}); }), "to");

  std::vector<Ray> rays(200);
  rays[70].to.x = nan;
  rays[190].from.x = nan;
  EXPECT_EQ(field_refused_by([&] { (void)space.cast_ray_each(rays); }), "rays[70].to");
}

}  // namespace
}  // namespace foretick::detail
