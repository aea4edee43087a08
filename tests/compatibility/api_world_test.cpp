#include <foretick/eigen.hpp>
#include <foretick/inspect.hpp>
#include <foretick/verify.hpp>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <utility>

#include "compatibility/track.hpp"

namespace foretick::test {
namespace {

using namespace std::chrono_literals;

TEST(WorldApi, HoldsEntities) {
  World world = track();
  EXPECT_EQ(world.settings().tick_rate, 10);
  EXPECT_EQ(world.named("runner"), std::vector{runner});
  EXPECT_EQ(world.spec(post).motion, Motion::fixed);

  world.apply(SetPosition{runner, {9, 0}});
  const Overlaps overlaps = world.overlaps();
  EXPECT_EQ(overlaps.pairs, (std::vector{std::pair{runner, post}}));
  EXPECT_GE(overlaps.candidates, 1U);

  world.destroy(post);
  EXPECT_FALSE(world.contains(post));
  EXPECT_EQ(world.size(), 1U);
  EXPECT_EQ(world.states(), std::vector{world.state(runner)});
  EXPECT_LT(world.state(runner).profile, 2 * first_derived_id);
}

TEST(WorldApi, IsAValue) {
  World world = track();
  World fork = world;
  fork.step();
  EXPECT_EQ(world.tick(), 0);
  EXPECT_NE(world.hash(), fork.hash());

  world = fork;
  World moved = std::move(fork);
  fork = std::move(moved);
  EXPECT_FALSE(compare(world, fork));

  const Snapshot snapshot = world.snapshot();
  EXPECT_EQ(snapshot.tick, 1);
  EXPECT_FALSE(snapshot.engine_state.empty());
  EXPECT_EQ(World::restore(snapshot, world.options()).hash(), world.hash());
}

TEST(WorldApi, StepsThroughCommandsAndReportsEvents) {
  World world = track();
  const Receipt receipt = world.schedule({.action = Destroy{99}});
  EXPECT_EQ(receipt.source, 0U);
  EXPECT_EQ(receipt.tick, 0);
  EXPECT_EQ(world.step()[0].cause, Cause::target_missing);

  const std::array commands{Command{
      .source = 3, .sequence = 4, .action = Spawn{{.shape = Box{1, 1}, .position = {0, 9}}}}};
  EXPECT_EQ(world.schedule(commands).at(0).sequence, 4U);
  const Event spawned = world.step()[0];
  EXPECT_EQ(spawned.type, EventType::spawn);
  EXPECT_EQ(spawned.a, spawned_id(3, 4));
  EXPECT_TRUE(spawned.final);
}

TEST(WorldApi, Predicts) {
  const World world = track();
  const Prediction soon = world.predict(runner, 1s, Include{.events = true, .path = true});
  EXPECT_EQ(soon.id, runner);
  EXPECT_NEAR(soon.state->position.x, 7, 1e-6);

  const Event& hit = soon.events.at(0);
  EXPECT_EQ(hit.b, post);
  EXPECT_EQ(hit.tick, 8);
  EXPECT_NEAR(hit.fraction, 0.5, 1e-6);
  EXPECT_NEAR(hit.time_ms, 850, 1e-3);
  EXPECT_NEAR(hit.point.x, 9.5, 1e-6);
  EXPECT_NEAR(hit.normal.x, 1, 1e-9);
  EXPECT_NEAR(hit.impulse, 20 * 3.14159265, 1e-3);

  const PathPoint& last = soon.path.back();
  EXPECT_EQ((PathPoint{.time_ms = 1000,
                       .position = soon.state->position,
                       .velocity = soon.state->velocity,
                       .angle = soon.state->angle,
                       .jump = false}),
            last);

  const Forecast both = world.predict(std::array{runner, post}, Ticks{.whole = 10, .fraction = 0});
  EXPECT_EQ(both.entities.size(), 2U);
  EXPECT_EQ(both.events, soon.events);
  EXPECT_EQ(world.predict_all(Milliseconds(1000)), both);
  EXPECT_EQ(Duration(250ms).in_ticks(10), (Ticks{2, 0.5}));
}

TEST(WorldApi, RefusesWithAnError) {
  World world = track();
  world.set_options({.threads = 1,
                     .limits = {.max_entities = 9,
                                .max_contacts = 9,
                                .max_candidates = 9,
                                .max_horizon = 9,
                                .max_path_points = 9,
                                .max_events = 9}});
  EXPECT_THROW((void)world.predict(runner, 1s), Error);
  try {
    world.spawn({.shape = Circle{1}, .position = {2 * max_coordinate, 0}});
    ADD_FAILURE() << "It was accepted.";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::invalid_argument);
    EXPECT_TRUE(error.field().starts_with("position"));
    EXPECT_FALSE(error.reason().empty());
  }
  EXPECT_STREQ(Error(ErrorCode::not_found, "b", "gone").within("a").what(), "a.b: gone");
}

TEST(WorldApi, ShowsItsWork) {
  World world = track();
  while (world.tick() < 8) {
    world.step();
  }
  const Inspection inspection = inspect(world);
  EXPECT_EQ(inspection.cells.at(0).entities, 1U);
  EXPECT_EQ(inspection.contacts.at(0).b, post);

  world.step();
  const StepStats& stats = world.stats();
  EXPECT_EQ(stats.awake, inspection.stats.awake);
  EXPECT_EQ(stats.levels.at(0).entities, 1U);
  EXPECT_GT(stats.levels.at(0).cell_size, 0);
  EXPECT_EQ((std::array{stats.candidates, stats.exact_tests, stats.contacts, stats.islands}),
            (std::array<std::size_t, 4>{1, 1, 1, 1}));
  const StageTimes& ms = stats.ms;
  EXPECT_GT(ms.commands + ms.grid + ms.pairs + ms.narrowphase + ms.solver + ms.impacts + ms.commit,
            0);
}

TEST(WorldApi, VerifiesAndCompares) {
  const Verification verification = verify(track(), 0);
  EXPECT_FALSE(verification.runs.empty());
  EXPECT_FALSE(verification.divergence);
  EXPECT_EQ(verification.hash, track().hash());

  World other = track();
  other.apply(SetAngle{post, 1});
  const Divergence divergence = compare(track(), other).value();
  EXPECT_EQ(divergence.run, "");
  EXPECT_EQ(divergence.tick, 0);
  EXPECT_EQ(divergence.entity, post);
}

TEST(WorldApi, ConvertsToAndFromEigen) {
  EXPECT_EQ(to_eigen({1, 2}).y(), 2);
  EXPECT_EQ(from_eigen({3, 4}), (Vec2{3, 4}));
}

TEST(WorldApi, KeepsTheNumbersOfItsEnums) {
  const auto counts_up = [](auto... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
  };
  EXPECT_TRUE(counts_up(EventType::begin, EventType::end, EventType::spawn, EventType::destroy,
                        EventType::edge, EventType::skipped, EventType::custom));
  EXPECT_TRUE(counts_up(Cause::none, Cause::command, Cause::hit, Cause::bounds, Cause::out_of_range,
                        Cause::target_missing, Cause::id_taken, Cause::unsuitable, Cause::lifetime,
                        Cause::behavior, Cause::message));
  EXPECT_TRUE(counts_up(ErrorCode::invalid_argument, ErrorCode::not_found,
                        ErrorCode::already_exists, ErrorCode::conflict, ErrorCode::too_late,
                        ErrorCode::limit_exceeded, ErrorCode::damaged_data, ErrorCode::io_failure,
                        ErrorCode::cancelled));
  EXPECT_TRUE(counts_up(Motion::dynamic, Motion::kinematic, Motion::fixed, Motion::character));
  EXPECT_TRUE(counts_up(Edge::bounce, Edge::wrap, Edge::destroy));
  EXPECT_TRUE(counts_up(Pattern::aimed, Pattern::spread, Pattern::ring, Pattern::spiral));
  EXPECT_TRUE(counts_up(MessageType::damage, MessageType::impulse, MessageType::destroy));
}

}  // namespace
}  // namespace foretick::test
