#include <gtest/gtest.h>

#include <algorithm>

#include "workloads/trace.hpp"

namespace foretick::workloads {
namespace {

using namespace std::chrono_literals;

/// A disc at x = 8 that moves at 100 m/s, in bounds that end at x = 10.
World racing(Edge edge) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}, edge}});
  world.spawn({.shape = Circle{1}, .position = {8, 5}, .velocity = {100, 0}, .restitution = 1});
  return world;
}

TEST(Time, ClockTimesBecomeTicks) {
  EXPECT_EQ(Duration(50ms).in_ticks(60), (Ticks{3, 0}));
  EXPECT_EQ(Duration(125ms).in_ticks(60), (Ticks{7, 0.5}));
  EXPECT_EQ(Duration(-125ms).in_ticks(60), (Ticks{-8, 0.5}));
  EXPECT_EQ(Duration(Milliseconds(1000.0 / 60)).in_ticks(60), (Ticks{1, 0}));
  EXPECT_EQ(error_of([] {
              return Duration(Ticks{0, 1}).in_ticks(60);
            }),
            ErrorCode::invalid_argument);
}

TEST(Prediction, InsideATickFollowsABounce) {
  const World world = racing(Edge::bounce);
  EXPECT_NEAR(world.predict(1, 9ms).state->position.x, 8.9, 1e-12);
  EXPECT_TRUE(world.predict(1, 9ms).events.empty());
  EXPECT_NEAR(world.predict(1, 13ms).state->position.x, 8.7, 1e-12);
  EXPECT_EQ(world.predict(1, 13ms).state->velocity.x, -100);
  EXPECT_EQ(world.predict(1, 13ms).events.size(), 1U);
}

TEST(Prediction, APathJumpsAtTheSeam) {
  const Prediction prediction = racing(Edge::wrap).predict(1, 25ms, {.path = true});
  const std::vector<std::tuple<double, double, bool>> expected = {{0, 8, false},
                                                                  {50.0 / 3, 8 + 5.0 / 3, false},
                                                                  {20, 10, false},
                                                                  {20, 0, true},
                                                                  {25, 0.5, false}};
  ASSERT_EQ(prediction.path.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_NEAR(prediction.path[i].time_ms, std::get<0>(expected[i]), 1e-9);
    EXPECT_NEAR(prediction.path[i].position.x, std::get<1>(expected[i]), 1e-9);
    EXPECT_EQ(prediction.path[i].jump, std::get<2>(expected[i]));
  }
  EXPECT_NEAR(prediction.state->position.x, 0.5, 1e-12);
}

TEST(Prediction, AnEntityIsGoneFromTheInstantOfItsEnd) {
  const World world = racing(Edge::destroy);
  EXPECT_TRUE(world.predict(1, 19ms).state);
  const Prediction later = world.predict(1, 21ms, {.path = true});
  EXPECT_FALSE(later.state);
  EXPECT_NEAR(later.path.back().position.x, 10, 1e-12);
}

TEST(Prediction, FollowsScheduledSpawnsAndMoves) {
  World world;
  world.schedule({.tick = 30, .action = Spawn{{.id = 9, .shape = Circle{1}, .velocity = {2, 0}}}});
  world.schedule({.tick = 45, .action = SetPosition{9, {0, 7}}});
  const Prediction prediction = world.predict(9, 1s, {.path = true});
  EXPECT_NEAR(prediction.state->position.x, 0.5, 1e-12);
  EXPECT_EQ(prediction.path.front().time_ms, 500);
  EXPECT_EQ(std::ranges::count(prediction.path, true, &PathPoint::jump), 1);
  EXPECT_EQ(error_of([&] { return world.predict(9, 500ms); }), ErrorCode::not_found);
}

TEST(Prediction, SeveralEntitiesShareAnEventOnce) {
  World world;
  for (const double x : {0.0, 3.0, 50.0}) {
    world.spawn({.shape = Circle{1}, .position = {x, 0}, .velocity = {x == 0 ? 5.0 : 0.0, 0}});
  }
  const Forecast forecast = world.predict(std::vector<EntityId>{2, 1, 2}, 1s);
  ASSERT_EQ(forecast.entities.size(), 2U);
  EXPECT_EQ(forecast.entities[0].id, 1U);
  EXPECT_EQ(forecast.events.size(), 1U);
  EXPECT_EQ(forecast.entities[1].events, forecast.events);
}

TEST(Prediction, RefusesWhatIsTooFarOrTooLarge) {
  World world = racing(Edge::bounce);
  EXPECT_EQ(error_of([&] { return world.predict(1, 8760h); }), ErrorCode::limit_exceeded);
  EXPECT_EQ(error_of([&] { return world.predict(1, -1ms); }), ErrorCode::invalid_argument);
  world.set_options({.limits = {.max_path_points = 10}});
  EXPECT_EQ(error_of([&] { return world.predict(1, 1s, {.path = true}); }),
            ErrorCode::limit_exceeded);

  // It meets a wall after 10 ms, and then every 80 ms.
  world.set_options({.limits = {.max_events = 2}});
  EXPECT_EQ(world.predict(1, 160ms).events.size(), 2U);
  EXPECT_EQ(error_of([&] { return world.predict(1, 180ms); }), ErrorCode::limit_exceeded);
}

TEST(Prediction, ListsAnUnknownIdOnlyIfAsked) {
  const World world = racing(Edge::bounce);
  EXPECT_EQ(error_of([&] { return world.predict(7, 1s); }), ErrorCode::not_found);
  EXPECT_EQ(world.predict(7, 1s, {.unknown_ids = true}), (Prediction{.id = 7}));
}

}  // namespace
}  // namespace foretick::workloads
