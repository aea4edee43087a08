// Small worlds whose right values can be worked out by hand.

#include <array>
#include <filesystem>

#include "c/calls.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/plugin.hpp"

namespace foretick::test {
namespace {

TEST(CWorld, ZeroIsEveryFieldsDefault) {
  const Held world = empty_world(MAKE(settings), MAKE(options, .limits = MAKE(limits)));
  const ft_entity* shot = MAKE(entity, .shape = MAKE(circle, .radius = 1));
  const ft_behavior* gun = MAKE(emit, .shot = shot);
  ASSERT_OK(ft_world_spawn(world,
                           MAKE(entity, .shape = shot->shape, .on_hit = MAKE(on_hit),
                                .behaviors = {&gun, 1}, .character = MAKE(character)),
                           nullptr));

  World expected;
  expected.spawn({.shape = Circle{1}, .behaviors = {Emit{EntitySpec{.shape = Circle{1}}}}});
  EXPECT_EQ(hash_of(world), expected.hash());
}

TEST(CWorld, AnEmptyListOfLayersIsNotTheDefault) {
  const Held world = empty_world();
  add_disc(world, {});
  add_disc(world, {1, 0});
  EXPECT_EQ(READ_ALL(id_pair, ft_read_overlaps, world, FT_NOW).size(), 1U);

  EXPECT_OK(ft_world_apply(world, MAKE(set_filter, .id = 1, .collides_with = {.has = 1})));
  EXPECT_EQ(READ_ALL(id_pair, ft_read_overlaps, world, FT_NOW).size(), 0U);
}

TEST(CWorld, ACopyIsIndependent) {
  const Held world = empty_world();
  const ft_id disc = add_disc(world, {}, {60, 0});
  Held<ft_world> copy;
  Held<ft_world> later;
  ASSERT_OK(ft_world_copy(world, &copy));
  ASSERT_OK(ft_get_world(world, ft_ticks(3), &later));
  ASSERT_OK(ft_world_step(copy));

  EXPECT_EQ(state_of(world, disc).position.x, 0);
  EXPECT_DOUBLE_EQ(state_of(copy, disc).position.x, 1);
  EXPECT_DOUBLE_EQ(state_of(later, disc).position.x, 3);
}

TEST(CWorld, EntitiesAndJointsAreReadBackAndFoundByName) {
  const Held world = empty_world(MAKE(settings, .tick_rate = FT_SOME(30)));
  ft_id door = 0;
  ft_id hinge = 0;
  ASSERT_OK(ft_world_spawn(
      world, MAKE(entity, .name = "door", .shape = MAKE(box, .width = 2, .height = 3)), &door));
  ASSERT_OK(ft_world_add_joint(
      world,
      MAKE(joint, .name = "hinge", .b = door, .anchor = FT_SOME({1, 0}), .kind = MAKE(revolute)),
      &hinge));

  Held<const ft_entity> entity;
  Held<const ft_joint> joint;
  Held<const ft_settings> settings;
  ft_joint_state state = FT_INIT(joint_state);
  ASSERT_OK(ft_get_entity(world, FT_NOW, door, &entity));
  ASSERT_OK(ft_get_joint(world, FT_NOW, hinge, &joint));
  ASSERT_OK(ft_get_joint_state(world, FT_NOW, hinge, &state));
  ASSERT_OK(ft_get_settings(world, &settings));

  ASSERT_EQ(FT_KIND_OF(entity->shape), ft_kind_box);
  EXPECT_EQ(static_cast<const ft_box*>(entity->shape)->height, 3);
  EXPECT_STREQ(entity->layer, "default");
  EXPECT_EQ(FT_KIND_OF(joint->kind), ft_kind_revolute);
  EXPECT_EQ(state.anchor_b.x, 1);
  EXPECT_EQ(settings->tick_rate.value, 30);
  EXPECT_THAT(READ_ALL(id, ft_read_named, world, FT_NOW, "door"), testing::ElementsAre(door));
  EXPECT_THAT(READ_ALL(id, ft_read_joints_named, world, FT_NOW, "hinge"),
              testing::ElementsAre(hinge));
  EXPECT_FAILS(ft_get_joint_state(world, FT_NOW, 7, &state), FT_NOT_FOUND, "no joint 7");
}

TEST(CWorld, ScheduledCommandsGetReceiptsAndABookmarkSeesWhoLeft) {
  const Held world = empty_world();
  const ft_id disc = add_disc(world, {});
  Held<ft_bookmark> seen;
  ASSERT_OK(ft_bookmark_create(&seen));
  READ_ALL(state, ft_read_moved, world, FT_NOW, seen);

  const ft_spawn* spawn = MAKE(spawn, .entity = MAKE(entity, .shape = MAKE(circle, .radius = 1)));
  const std::array commands{
      *MAKE(command, .action = MAKE(destroy, .id = disc)),
      *MAKE(command, .tick = FT_SOME(1), .source = 3, .sequence = FT_SOME(8), .action = spawn)};
  const auto receipts = READ_ALL(receipt, ft_world_schedule, world, commands.data(), 2);
  EXPECT_EQ(receipts.at(1).sequence, 8U);
  EXPECT_EQ(receipts.at(1).tick, 1);

  EXPECT_EQ(READ_ALL(state, ft_read_moved, world, ft_ticks(2), seen).at(0).id, ft_spawned_id(3, 8));
  EXPECT_THAT(READ_ALL(id, ft_read_gone, seen), testing::ElementsAre(disc));
}

TEST(CWorld, FindsHitsApproachesAndAims) {
  const Held world = empty_world();
  const ft_id runner = add_disc(world, {0, 0}, {4, 0});
  const ft_id post = add_disc(world, {10, 0});
  const ft_id aside = add_disc(world, {2, 5});
  ft_bool found = 1;

  ft_event hit = FT_INIT(event);
  EXPECT_OK(ft_find_next_hit(world, ft_ms(1000), runner, &hit, &found));
  EXPECT_FALSE(found);
  EXPECT_OK(ft_find_next_hit(world, ft_ms(3000), runner, &hit, &found));
  EXPECT_TRUE(found);
  EXPECT_EQ(hit.b, post);
  EXPECT_NEAR(hit.time_ms, 2000, 20);

  ft_approach approach = FT_INIT(approach);
  EXPECT_OK(ft_find_closest_approach(world, ft_ms(1000), runner, aside, &approach, &found));
  EXPECT_NEAR(approach.distance, 5, 1e-9);

  ft_aim aim = FT_INIT(aim);
  EXPECT_OK(ft_find_aim(world, ft_ms(2000), {0, 3}, 5, runner, &aim, &found));
  EXPECT_NEAR(aim.time_ms, 1000, 1e-6);  // A triangle of 3, 4 and 5.

  Held<const ft_forecast> forecast;
  ASSERT_OK(ft_predict(world, ft_ms(500), &runner, 1, nullptr, &forecast));
  EXPECT_NEAR(forecast->entities.items[0]->state->position.x, 2, 1e-9);
}

TEST(CWorld, AStopCheckCancelsAndLimitsRefuse) {
  const Held world = empty_world();
  add_disc(world, {}, {1, 0});
  const std::uint64_t before = hash_of(world);

  ASSERT_OK(ft_world_set_stop_check(
      world, [](void*) -> ft_bool { return 1; }, nullptr));
  EXPECT_EQ(ft_world_step(world), FT_CANCELLED);
  EXPECT_EQ(hash_of(world), before);
  ft_timeline* timeline = nullptr;
  EXPECT_EQ(ft_timeline_create(world, nullptr, &timeline), FT_CANCELLED);
  ASSERT_OK(ft_world_set_stop_check(world, nullptr, nullptr));
  EXPECT_OK(ft_world_step(world));

  Held<const ft_step_stats> stats;
  ASSERT_OK(ft_world_step_stats(world, &stats));
  EXPECT_EQ(stats->awake, 1U);

  ASSERT_OK(ft_world_set_options(
      world, MAKE(options, .limits = MAKE(limits, .max_entities = FT_SOME(1)))));
  EXPECT_EQ(ft_world_spawn(world, MAKE(entity, .shape = MAKE(circle, .radius = 1)), nullptr),
            FT_LIMIT_EXCEEDED);

  Held<const ft_options> options;
  ASSERT_OK(ft_get_options(world, &options));
  EXPECT_EQ(options->limits->max_entities.value, 1U);
}

TEST(CWorld, SaysItsVersionAndDoesTrigonometry) {
  EXPECT_STREQ(ft_version(), PluginStamp().release.data());
  EXPECT_EQ(ft_simulation_revision(), simulation_revision);

  double angle = 0;
  ft_vec2 direction{};
  ASSERT_OK(ft_angle_of({-3, 4}, &angle));
  ASSERT_OK(ft_direction_of(angle, &direction));
  EXPECT_NEAR(angle, 2.2142974356, 1e-9);
  EXPECT_NEAR(direction.x, -0.6, 1e-9);
}

TEST(CWorld, AMaskIsCarvedAndItsBitmapGoesWithTheAnswer) {
  const std::array<ft_byte, 6> pixels{1, 1, 1, 0, 0, 9};
  Held<ft_bitmap> bitmap;
  ASSERT_OK(ft_bitmap_create(3, 2, pixels.data(), pixels.size(), &bitmap));
  EXPECT_THAT(READ_ALL(byte, ft_bitmap_pack, bitmap), testing::ElementsAre(0b111, 0b100));

  const ft_mask* mask = MAKE(mask, .bitmap = bitmap, .origin = FT_SOME({0, 0}));
  Held<const ft_polygon> outline;
  ASSERT_OK(ft_mask_trace(mask, 0, &outline));
  EXPECT_EQ(outline->points.count, 6U);

  const Held world = empty_world();
  ASSERT_OK(
      ft_world_spawn(world, MAKE(entity, .shape = mask, .motion = FT_MOTION_STATIC), nullptr));
  ASSERT_OK(ft_world_apply(world, MAKE(carve, .id = 1, .center = {0.5, 0.5}, .radius = 0.4)));

  const ft_entity* entity = nullptr;
  ASSERT_OK(ft_get_entity(world, FT_NOW, 1, &entity));
  const ft_bitmap* carved = static_cast<const ft_mask*>(entity->shape)->bitmap;
  EXPECT_THAT(READ_ALL(byte, ft_bitmap_pack, carved), testing::ElementsAre(0b110, 0b100));

  size_t solid = 0;
  ft_bool is_solid = 0;
  EXPECT_OK(ft_bitmap_count_solid(carved, &solid));
  EXPECT_OK(ft_bitmap_is_solid(carved, 2, 1, &is_solid));
  EXPECT_EQ(solid, 3U);
  EXPECT_TRUE(is_solid);

  size_t width = 0;
  size_t height = 0;
  EXPECT_OK(ft_bitmap_size(carved, &width, &height));
  EXPECT_EQ(width * 10 + height, 32U);
  EXPECT_OK(ft_free(entity));
  EXPECT_EQ(ft_bitmap_size(carved, &width, &height), FT_BAD_HANDLE);
}

TEST(CFiles, ScenesLoadWithTheirKinds) {
  Held<ft_world> world;
  ASSERT_OK(ft_load_scene(FORETICK_SOURCE_DIR "/examples/pool.json", nullptr, &world));
  size_t count = 0;
  EXPECT_OK(ft_count_entities(world, FT_NOW, &count));
  EXPECT_EQ(count, io::load_scene(FORETICK_SOURCE_DIR "/examples/pool.json").world.size());

  Held<const ft_entity> ball;
  ASSERT_OK(ft_world_kind(world, "ball", &ball));
  EXPECT_EQ(FT_KIND_OF(ball->shape), ft_kind_circle);
  EXPECT_FAILS(ft_world_kind(world, "bat", &ball), FT_NOT_FOUND, "no kind \"bat\"");
}

TEST(CFiles, ASnapshotGoesThroughAPathThatIsNotAscii) {
  const std::u8string name = u8"foretick-c-\u00e9\u4e16.snapshot";
  const std::filesystem::path file = std::filesystem::temp_directory_path() / name;
  const std::u8string text = file.u8string();
  const char* path = reinterpret_cast<const char*>(text.c_str());

  const Held world = empty_world();
  add_disc(world, {}, {1, 2});
  ASSERT_OK(ft_save_snapshot(world, ft_ticks(4), path));
  Held<ft_world> loaded;
  EXPECT_OK(ft_load_scene(path, nullptr, &loaded));
  EXPECT_TRUE(std::filesystem::remove(file));

  EXPECT_EQ(hash_of(loaded), hash_of(world, ft_ticks(4)));
  EXPECT_FAILS(ft_load_scene(path, nullptr, &loaded), FT_NOT_FOUND, path);
}

TEST(CFiles, BadContentNamesItsPlace) {
  const std::string scene = R"({"entities": [{"shape": {"circle": {"raduis": 1}}}]})";
  ft_world* world = nullptr;
  ft_bitmap* bitmap = nullptr;
  EXPECT_FAILS(ft_parse_scene(scene.data(), scene.size(), nullptr, &world), FT_INVALID_ARGUMENT,
               "entities[0].shape.circle");
  EXPECT_FAILS(ft_decode_png(scene.data(), scene.size(), &bitmap), FT_INVALID_ARGUMENT, "PNG");
}

}  // namespace
}  // namespace foretick::test
