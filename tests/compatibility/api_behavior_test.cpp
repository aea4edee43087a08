#include <foretick/behavior_context.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "compatibility/track.hpp"

namespace foretick::test {
namespace {

/// The track, with `function` as the runner's behaviour.
World scripted(BehaviorFunction function) {
  BehaviorRegistry registry;
  registry.add("script", std::move(function));
  World world = track({.behaviors = BehaviorRegistry().add(registry)});
  world.apply(SetBehaviors{runner, {Custom{"script"}}});
  return world;
}

std::vector<double> notes_of(const World& world) {
  return std::get<Custom>(world.spec(runner).behaviors.at(0)).state;
}

TEST(BehaviorApi, KnowsItself) {
  World world = scripted([](BehaviorContext& context) {
    context.state() = {static_cast<double>(context.tick()),
                       context.dt(),
                       context.self().velocity.x,
                       static_cast<double>(context.user_data()),
                       context.input("fire"),
                       context.random() < 1 ? 1.0 : 0.0};
  });
  world.apply(SetInput{runner, Inputs{{"fire", 5}}});
  world.step();
  EXPECT_EQ(notes_of(world), (std::vector<double>{0, 0.1, 10, 0, 5, 1}));
  EXPECT_NE(world.options().behaviors.find("script"), nullptr);
}

TEST(BehaviorApi, SeesOthers) {
  World world = scripted([](BehaviorContext& context) {
    for (const EntityId seen : {
             context.find(post).value().id,
             context.find_spec(post).value().id,
             context.at({10, 0}).at(0),
             context.overlapping({Box{30, 1}}).at(0),
             context.nearest({}).at(0).id,
             context.cast_ray({{}, {20, 0}}).value().id,
             context.cast_shape({Circle{1}, {}, {20, 0}}).value().id,
         }) {
      context.state().push_back(static_cast<double>(seen));
    }
  });
  world.step();
  EXPECT_EQ(notes_of(world), std::vector<double>(7, post));
}

TEST(BehaviorApi, ChangesItself) {
  World world = scripted([](BehaviorContext& context) {
    context.set_position({0, 50});
    context.set_velocity(direction_of(0));
    context.set_angle(angle_of({0, 1}));
    context.set_angular_velocity(10);
    context.apply_force({0, 10 * std::numbers::pi});
  });
  world.step();
  const EntityState state = world.state(runner);
  EXPECT_NEAR(state.position.x, 0.1, 1e-9);
  EXPECT_NEAR(state.position.y, 50.05, 1e-9);
  EXPECT_NEAR(state.angle, std::numbers::pi / 2 + 1, 1e-9);
  EXPECT_EQ(state.angular_velocity, 10);
}

TEST(BehaviorApi, WalksAndJumps) {
  Options options;
  options.behaviors.add("hop", [](BehaviorContext& context) {
    context.walk(2);
    context.jump(5);
  });
  World world({.gravity = {0, -10}}, options);
  world.spawn({.shape = Box{20, 2}, .position = {0, -1}, .motion = Motion::fixed});
  const EntityId hopper = world.spawn({.shape = Box{1, 1},
                                       .position = {0, 0.5},
                                       .motion = Motion::character,
                                       .behaviors = {Custom{"hop"}}});
  const EntityState state = world.predict(hopper, Ticks{30}).state.value();
  EXPECT_NEAR(state.position.x, 1, 0.1);
  EXPECT_NEAR(state.position.y, 0.5 + 1.25, 0.1);
}

TEST(BehaviorApi, DropsThroughAOneWayFloor) {
  Options options;
  options.behaviors.add("duck", [](BehaviorContext& context) { context.drop(); });
  World world({.gravity = {0, -10}}, options);
  EntitySpec ledge{.shape = Box{20, 0.2}, .position = {0, -0.1}, .motion = Motion::fixed};
  ledge.one_way = Vec2{0, 1};
  world.spawn(ledge);
  world.spawn({.shape = Box{20, 2}, .position = {0, -4}, .motion = Motion::fixed});
  const EntityId ducker = world.spawn({.shape = Box{1, 1},
                                       .position = {0, 0.5},
                                       .motion = Motion::character,
                                       .behaviors = {Custom{"duck"}}});
  EXPECT_NEAR(world.predict(ducker, Ticks{90}).state.value().position.y, -2.5, 0.1);
}

TEST(BehaviorApi, AnswersAHit) {
  const World world = scripted([](BehaviorContext& context) {
    for (const Collision& hit : context.hits()) {
      context.send(runner, Message{.type = MessageType::damage,
                                   .amount = hit.point.x,
                                   .impulse = {hit.impulse * hit.normal.x, 0}});
      context.send(hit.other, {.type = MessageType::destroy});
    }
    for (const Message& message : context.messages()) {
      context.report(static_cast<std::uint32_t>(6 + message.sender), message.amount);
      context.spawn({.name = "wreck", .shape = Circle{1}});
      context.destroy();
    }
  });
  const Forecast forecast = world.predict_all(Ticks{12});
  EXPECT_FALSE(forecast.entities.at(0).state);
  EXPECT_FALSE(forecast.entities.at(1).state);
  EXPECT_GE(forecast.entities.at(2).id, first_derived_id);

  const auto report = std::ranges::find(forecast.events, EventType::custom, &Event::type);
  ASSERT_NE(report, forecast.events.end());
  EXPECT_EQ(report->code, 7U);
  EXPECT_NEAR(report->value, 9.5, 1e-6);
}

TEST(BehaviorApi, HoldsAPrototype) {
  const EntitySpec shot{.shape = Circle{1}};
  EXPECT_EQ(*Prototype(shot).get(), shot);
  EXPECT_NE(Prototype(shot), Prototype());
}

}  // namespace
}  // namespace foretick::test
