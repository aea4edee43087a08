// What a behaviour learns of its contacts.

#include "behavior/props.hpp"
#include "foretick/behavior_context.hpp"

namespace foretick::workloads {
namespace {

/// Entity 1 is a crate of mass 2 that rests on 2, and logs what it hears.
class News : public testing::Test {
 protected:
  News() {
    world.spawn({.shape = Box{1, 1},
                 .position = {0, 0.5},
                 .mass = 2,
                 .behaviors = {Custom{"log"}},
                 .impact_threshold = 1});
    world.spawn(floor);
    run(world, 20);
    hits.clear();
  }

  void log(BehaviorContext& context) {
    hits.insert(hits.end(), context.hits().begin(), context.hits().end());
    impacts.insert(impacts.end(), context.impacts().begin(), context.impacts().end());
    ends.insert(ends.end(), context.ends().begin(), context.ends().end());
    contacts = context.contacts();
  }

  void expect_end_of_floor() {
    run(world, 3);
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_EQ(ends[0], (Collision{.other = 2, .other_user_data = 9, .other_layer = "floor"}));
  }

  std::vector<Collision> hits;
  std::vector<Collision> impacts;
  std::vector<Collision> ends;
  std::vector<Collision> contacts;
  EntitySpec floor{.id = 2,
                   .user_data = 9,
                   .shape = Box{20, 1},
                   .position = {0, -0.5},
                   .motion = Motion::fixed,
                   .layer = "floor"};
  World world{{.gravity = {0, -10}},
              {.behaviors = BehaviorRegistry().add(
                   "log", [this](BehaviorContext& context) { log(context); })}};
};

TEST_F(News, OfAShotThatIsGone) {
  world.spawn({.user_data = 44,
               .shape = Circle{0.1},
               .position = {0, 2},
               .velocity = {0, -100},
               .mass = 2,
               .gravity_scale = 0,
               .layer = "shot",
               .on_hit = {.destroy = true}});
  world.step();
  ASSERT_FALSE(world.contains(3));
  world = World::restore(world.snapshot(), world.options());
  world.step();

  for (const std::vector<Collision>& heard : {hits, impacts, ends}) {
    ASSERT_FALSE(heard.empty());
    EXPECT_EQ(heard[0].other, 3U);
    EXPECT_EQ(heard[0].other_user_data, 44U);
    EXPECT_EQ(heard[0].other_layer, "shot");
  }
  EXPECT_NEAR(impacts[0].speed, 100, 0.1);
  EXPECT_NEAR(impacts[0].impulse, 100, 1);  // Equal masses share the momentum.
  EXPECT_TRUE(is_near(impacts[0].normal, {0, 1}, 1e-3));
}

TEST_F(News, OfPresentContacts) {
  const std::vector<Collision> before = world.contacts(1);
  world.step();
  EXPECT_EQ(contacts, before);
  ASSERT_EQ(contacts.size(), 2U);
  EXPECT_NEAR(contacts[0].impulse + contacts[1].impulse, 20.0 / 60, 1e-3);
  EXPECT_TRUE(impacts.empty());
}

TEST_F(News, OfAContactThatParts) {
  world.apply(SetVelocity{1, {0, 20}});
  expect_end_of_floor();
}

TEST_F(News, OfAPartnerThatACommandRemoves) {
  world.schedule({.action = Destroy{2}});
  expect_end_of_floor();
}

TEST_F(News, OfAPartnerWhoseIdIsTakenOverBeforeASnapshot) {
  world.destroy(2);
  world.spawn({.id = 2, .user_data = 1, .shape = Circle{1}, .position = {50, 0}});
  world = World::restore(world.snapshot(), world.options());
  expect_end_of_floor();
}

}  // namespace
}  // namespace foretick::workloads
