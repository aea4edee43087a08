#include "state/breakage.hpp"

#include <gtest/gtest.h>

#include "world/world_data.hpp"

namespace foretick::detail {
namespace {

TEST(Breakage, RemovesTheJointAndReportsWhereAndWhy) {
  World world;
  world.spawn({.shape = Circle{1}, .position = {2, 0}});
  world.add_joint({.id = 4, .b = 1, .anchor = Vec2{2, 1}});
  const State& opening = WorldAccess::data(world).state();

  Draft next(opening);
  next.set_stress(4, {.force = 60});
  std::vector<Event> events;
  break_joints(std::array{BrokenJoint{4, 0.25}}, opening, next, events);

  EXPECT_TRUE(next.finish().joints.empty());
  const Event expected{
      .type = EventType::broken, .b = 1, .fraction = 0.25, .point{2, 1}, .value = 60, .joint = 4};
  EXPECT_TRUE(events == std::vector{expected});
}

}  // namespace
}  // namespace foretick::detail
