// Compiles and runs the C++ blocks of the README and the manual. Each test declares the names that
// its block takes for granted, and checks what the text around it says.

#include <foretick/behavior_context.hpp>
#include <foretick/io/level.hpp>
#include <foretick/io/replica.hpp>
#include <foretick/io/scene.hpp>
#include <foretick/io/snapshot.hpp>
#include <foretick/plugin.hpp>
#include <foretick/space.hpp>
#include <foretick/timeline.hpp>
#include <foretick/world.hpp>
#include <gmock/gmock.h>

#include "scratch_folder.hpp"
#include "snippets/plugins_1.inc"

namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// Works in a new folder, which has the examples in it.
class Manual : public testing::Test {
 protected:
  Manual() {
    std::filesystem::current_path(folder.path());
    std::filesystem::create_directory_symlink(FORETICK_SOURCE_DIR "/examples", "examples");
  }

  ~Manual() override { std::filesystem::current_path(FORETICK_SOURCE_DIR); }

  static foretick::World one_disc() {
    foretick::World world;
    world.spawn({.shape = foretick::Circle{1}, .velocity = {60, 0}, .layer = "sheep"});
    return world;
  }

  foretick::test::ScratchFolder folder;
};

TEST_F(Manual, Embedding) {
#include "snippets/engine_1.inc"
  EXPECT_NEAR(soon.state->position.x, 3 * (0.25 + 1.0 / 60), 1e-9);
  EXPECT_EQ(fork.hash(), world.hash());
}

TEST_F(Manual, TimelineLoop) {
  const foretick::World world = one_disc();
  const std::vector<foretick::Command> inputs{{.action = foretick::SetVelocity{1, {0, 60}}}};
  foretick::Vec2 drawn;
  const auto draw = [&](const auto& states) { drawn = states.front().position; };
#include "snippets/timeline_1.inc"
  EXPECT_NEAR(drawn.y, 1, 1e-9);
  EXPECT_THAT(changes.entities, ElementsAre(1));
}

TEST_F(Manual, TimelineRevisions) {
  foretick::Timeline timeline(one_disc());
  const foretick::Action guess = foretick::Destroy{1};
  const foretick::Action real = foretick::SetVelocity{1, {0, 1}};
#include "snippets/timeline_3.inc"
  EXPECT_NEAR(timeline.predict(1, 2s).state->position.x, 120, 1e-9);
}

TEST_F(Manual, TimelineWhatIf) {
  foretick::World world = one_disc();
  world.spawn({.shape = foretick::Circle{1}, .position = {30, 0}});
  const foretick::EntityId ship = 1;
  foretick::Timeline timeline(world);
#include "snippets/timeline_2.inc"
  EXPECT_NEAR(timeline.predict(ship, 1s).state->position.y, 60, 1e-9);
}

TEST_F(Manual, TimelineSaving) {
  const foretick::Options options;
  foretick::Timeline timeline(one_disc());
  timeline.submit({.tick = 25, .action = foretick::SetVelocity{1, {0, 60}}});
  while (timeline.tick() < 30) {
    timeline.advance();
  }
#include "snippets/timeline_4.inc"
  EXPECT_EQ(resumed.hash(), timeline.hash());

  resumed.submit({.tick = 20, .action = foretick::SetVelocity{1, {0, 0}}});
  EXPECT_NEAR(resumed.states().at(0).position.x, 20, 1e-9);
  EXPECT_NEAR(resumed.states().at(0).position.y, 5, 1e-9);
}

TEST_F(Manual, Search) {
  foretick::World table = foretick::io::load_scene("examples/pool.json").world;
  const foretick::EntityId cue = table.named("cue").at(0);
#include "snippets/search_1.inc"
  const std::vector<Event> events = table.predict_all(30s).events;
  EXPECT_GE(outcomes[best].score, 1);
  EXPECT_EQ(std::ranges::count(events, EventType::destroy, &Event::type), outcomes[best].score);
}

TEST_F(Manual, BuiltInBehaviors) {
  using namespace foretick;
  World world;
  world.spawn({.shape = Circle{5}, .position = {100, 0}, .layer = "ships"});
#include "snippets/behaviors_1.inc"
  EXPECT_THAT(world.predict(2, 2s).events,
              testing::Contains(testing::Field(&Event::cause, Cause::hit)));
}

#include "snippets/behaviors_2.inc"

TEST_F(Manual, CustomBehaviors) {
#include "snippets/behaviors_3.inc"
  // A bullet a second, which takes under half a second to arrive.
  EXPECT_TRUE(world.predict(tank, 2s).state);
  EXPECT_FALSE(world.predict(tank, 2500ms).state);
  while (world.tick() < 30) {
    world.step();
  }
  EXPECT_EQ(health(), 60);
  EXPECT_EQ(world.size(), 2U);
}

#include "snippets/behaviors_4.inc"

TEST_F(Manual, AStickyArrow) {
  using namespace foretick;
  Options options;
  options.behaviors.add("sticky", sticky_arrow);
  World world({}, options);
  world.spawn({.shape = Box{1, 9}, .position = {5, 0}, .motion = Motion::fixed});
  world.spawn({.shape = Box{1, 0.1}, .velocity = {30, 0}, .behaviors = {Custom{"sticky"}}});
  while (world.tick() < 20) {
    world.step();
  }
  EXPECT_EQ(world.joints_of(2).size(), 1U);
}

TEST_F(Manual, Characters) {
  using namespace foretick;
  World world({.gravity = {0, -10}});
#include "snippets/characters_1.inc"
  // A jump at 6 lasts 1.2 s under this gravity, and rises 1.8.
  const Vec2 top = world.predict(hero, 600ms).state->position;
  EXPECT_NEAR(top.x, 4 * (0.6 + 1.0 / 60), 1e-6);
  EXPECT_NEAR(top.y, 1 + 1.8, 0.01);
}

TEST_F(Manual, ComingFromBox2D) {
#include "snippets/box2d_1.inc"
  EXPECT_NEAR(position.y, 1, 0.01);
}

TEST_F(Manual, Joints) {
  foretick::World world;
#include "snippets/joints_1.inc"
  // The motor's torque of 50 takes this long to bring the door's inertia to 2 radians a second.
  const double run_up = 2 * 0.2 * (4.01 / 12 + 1) / 50;
  EXPECT_NEAR(angle, 2 * (1.0 / 60 - run_up / 2), 0.002);
}

TEST_F(Manual, Queries) {
  const foretick::World world = one_disc();
  foretick::Timeline timeline(world);
  for (int tick = 0; tick < 10; ++tick) {
    timeline.advance();
  }
  const foretick::Vec2 muzzle{4, 9};
  const foretick::Vec2 target{4, -9};
  const foretick::Vec2 den{9, 0};
  const foretick::EntityId shooter = 2;
  foretick::Vec2 wounded;
  const auto wound = [&](foretick::EntityId /*id*/, foretick::Vec2 point) { wounded = point; };
#include "snippets/queries_1.inc"
  EXPECT_NEAR(wounded.y, 1, 1e-6);
  EXPECT_NEAR(prey.at(0).distance, 8, 1e-6);
}

TEST_F(Manual, Plugins) {
  foretick::World world({}, {.behaviors = cart_rules().registry()});
  world.spawn({.shape = foretick::Circle{1},
               .behaviors = {foretick::Custom{"cart"}},
               .inputs = {{"throttle", 3}}});
  EXPECT_NEAR(world.predict(1, 1s).state->position.x, 3, 1e-9);
}

TEST_F(Manual, Players) {
  const std::vector<foretick::Command> inputs_in_flight;
  std::vector<std::string> requests;
  const auto call = [&](const char*, const std::string& request) { requests.push_back(request); };
  const auto stream = [&](const char* method, const std::string& request, const auto&) {
    call(method, request);
  };
  const auto draw = [](const auto&) {};
#include "snippets/players_1.inc"
  EXPECT_THAT(requests, ElementsAre("\n\5table", "\n\5table"));  // Field 1, of five bytes.
}

TEST_F(Manual, Masks) {
  foretick::World world;
  std::vector<double> tops;
  const auto stand_at = [&](double top) { tops.push_back(top); };
#include "snippets/masks_1.inc"
  EXPECT_THAT(tops, ElementsAre(0));
  EXPECT_TRUE(world.space().at({14, 6}).empty());

  const auto sprite = foretick::Bitmap::from_text({"######", "######", "######", "######"});
#include "snippets/masks_2.inc"
  EXPECT_TRUE(world.space().at({-2, -1}) == std::vector<foretick::EntityId>{2});
}

TEST_F(Manual, Scenes) {
#include "snippets/scenes_1.inc"
  EXPECT_EQ(foretick::io::load_scene("pool.snapshot").world.hash(), world.hash());
}

TEST_F(Manual, Levels) {
  folder.write("cave.tmx",
               R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="rock" tilewidth="8" tileheight="8" tilecount="1"/>
    <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>)");
#include "snippets/levels_1.inc"
  EXPECT_EQ(world.space().at({12, 4}).size(), 1U);
  EXPECT_TRUE(world.space().at({4, 4}).empty());
}

}  // namespace
