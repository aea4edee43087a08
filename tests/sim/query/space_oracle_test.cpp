#include <gtest/gtest.h>

#include "geometry/oracle.hpp"
#include "geometry/random_shapes.hpp"
#include "query/listed_space.hpp"

namespace foretick::detail {
namespace {

constexpr double half_size = 5;
constexpr std::size_t entity_count = 16;
constexpr double slack = 1e-8;

/// All that a body covers as it slides by `offset`.
oracle::Body smeared(oracle::Body body, Vec2 offset) {
  for (oracle::Lump& lump : body) {
    for (const oracle::Point point : std::vector(lump.points)) {
      lump.points.push_back({point.x + offset.x, point.y + offset.y});
    }
  }
  return body;
}

/// Random entities, on a plane or on a torus.
class SpaceOracle : public testing::TestWithParam<bool> {
 protected:
  Space random_space() {
    std::vector<Listed> entities;
    bodies_.clear();
    for (std::size_t i = 0; i < entity_count; ++i) {
      entities.push_back({random.any(), random.vector(half_size), random.angle()});
      bodies_.push_back(images_of(entities.back()));
    }
    const Bounds torus{{-half_size, -half_size}, {half_size, half_size}, Edge::wrap};
    return space_of(entities, GetParam() ? Settings{.bounds = torus} : Settings{});
  }

  [[nodiscard]] double distance(EntityId id, const oracle::Body& body,
                                oracle::Real enough = oracle::endless) const {
    return static_cast<double>(oracle::distance(bodies_.at(id - 1), body, enough));
  }

  [[nodiscard]] std::vector<EntityId> closer_than(double limit, const oracle::Body& body) const {
    std::vector<EntityId> ids;
    for (EntityId id = 1; id <= entity_count; ++id) {
      if (distance(id, body, limit) < limit) {
        ids.push_back(id);
      }
    }
    return ids;
  }

  /// The hit is on the entity's outline, and its normal leads out.
  void expect_on_outline(const QueryHit& hit) const {
    EXPECT_NEAR(distance(hit.id, oracle::dot_at(hit.point), 1), 0, slack);
    EXPECT_NEAR(distance(hit.id, oracle::dot_at(hit.point + 1e-6 * hit.normal), 1), 1e-6, slack);
  }

  RandomShapes random{1};

 private:
  static oracle::Body images_of(const Listed& entity) {
    const int laps = GetParam() ? 1 : 0;
    oracle::Body images;
    for (int x = -laps; x <= laps; ++x) {
      for (int y = -laps; y <= laps; ++y) {
        const Vec2 position = entity.position + Vec2{2 * half_size * x, 2 * half_size * y};
        std::ranges::copy(oracle::placed(entity.shape, position, entity.angle),
                          std::back_inserter(images));
      }
    }
    return images;
  }

  std::vector<oracle::Body> bodies_;
};

TEST_P(SpaceOracle, PointsAndShapesFindWhatTheyOverlap) {
  for (int trial = 0; trial < 400; ++trial) {
    SCOPED_TRACE(trial);
    const Space space = random_space();
    const PlacedShape probe{random.any(), random.vector(half_size), random.angle()};
    ASSERT_EQ(space.at(probe.position), closer_than(0, oracle::dot_at(probe.position)));
    ASSERT_EQ(space.overlapping(probe),
              closer_than(0, oracle::placed(probe.shape, probe.position, probe.angle)));
  }
}

TEST_P(SpaceOracle, NearestAreTheFirstByDistance) {
  for (int trial = 0; trial < 100; ++trial) {
    SCOPED_TRACE(trial);
    const Space space = random_space();
    const Nearest search{random.vector(GetParam() ? half_size : 3 * half_size),
                         static_cast<std::size_t>(1 + random.below(20)),
                         trial % 2 == 0 ? infinity : random.between(0, 5)};

    std::vector<std::pair<double, EntityId>> expected;
    for (const EntityId id : closer_than(search.max_distance, oracle::dot_at(search.point))) {
      expected.emplace_back(std::max(0.0, distance(id, oracle::dot_at(search.point))), id);
    }
    std::ranges::sort(expected);

    const std::vector<QueryHit> hits = space.nearest(search);
    ASSERT_EQ(hits.size(), std::min(expected.size(), search.count));
    for (std::size_t i = 0; i < hits.size(); ++i) {
      ASSERT_EQ(hits[i].id, expected[i].second);
      ASSERT_NEAR(hits[i].distance, expected[i].first, slack);
      ASSERT_LE(distance(hits[i].id, oracle::dot_at(hits[i].point), 1), slack);
    }
  }
}

TEST_P(SpaceOracle, RaysHitAllThatTheyTouchWhereTheyFirstDo) {
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Space space = random_space();
    const Ray ray{random.vector(2 * half_size), random.vector(2 * half_size)};
    const Vec2 direction = (ray.to - ray.from) / length(ray.to - ray.from);
    const std::vector<QueryHit> hits = space.cast_ray_all(ray);
    ASSERT_TRUE(std::ranges::is_sorted(hits, {}, &QueryHit::distance));
    ASSERT_EQ(space.cast_ray(ray), hits.empty() ? std::nullopt : std::optional(hits.front()));

    const oracle::Body start = oracle::dot_at(ray.from);
    std::vector<EntityId> ids;
    for (const QueryHit& hit : hits) {
      ids.push_back(hit.id);
      ASSERT_EQ(hit.distance == 0, distance(hit.id, start, 0) < 0);
      if (hit.distance > 0) {
        expect_on_outline(hit);
        ASSERT_GT(distance(hit.id, smeared(start, (hit.distance - 1e-6) * direction), 0), 0);
      }
    }
    std::ranges::sort(ids);
    ASSERT_EQ(ids, closer_than(0, smeared(start, ray.to - ray.from)));
  }
}

TEST_P(SpaceOracle, ShapesSlideUntilTheyTouch) {
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Space space = random_space();
    const ShapeCast cast{random.any(), random.vector(2 * half_size), random.vector(2 * half_size),
                         random.angle()};
    const oracle::Body start = oracle::placed(cast.shape, cast.from, cast.angle);
    const auto hit = space.cast_shape(cast);
    if (const auto inside = closer_than(0, start); !inside.empty()) {
      ASSERT_EQ(hit.value().id, inside.front());
      ASSERT_EQ(hit.value().distance, 0);
      continue;
    }

    const Vec2 way = cast.to - cast.from;
    const Vec2 travel = hit ? (hit->distance / length(way)) * way : way;
    ASSERT_TRUE(closer_than(-1e-12, smeared(start, travel)).empty());
    if (hit) {
      ASSERT_NEAR(distance(hit->id, smeared(start, travel), 1), 0, slack);
      expect_on_outline(*hit);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, SpaceOracle, testing::Bool(),
                         [](const auto& wraps) { return wraps.param ? "Torus" : "Plane"; });

}  // namespace
}  // namespace foretick::detail
