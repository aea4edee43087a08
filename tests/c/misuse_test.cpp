// Nothing that a caller gets wrong may do more than fail.

#include <atomic>
#include <cmath>
#include <cstring>
#include <thread>

#include "c/calls.hpp"

namespace foretick::test {
namespace {

TEST(CMisuse, ANullAFreedAndAMadeUpHandleAreErrors) {
  ft_world* world = nullptr;
  ASSERT_OK(ft_world_create(nullptr, nullptr, &world));
  EXPECT_OK(ft_free(world));
  const Held later = empty_world();

  EXPECT_FAILS(ft_world_step(nullptr), FT_BAD_HANDLE, "world: is null");
  EXPECT_FAILS(ft_world_step(world), FT_BAD_HANDLE, "world: has been freed");
  EXPECT_FAILS(ft_free(world), FT_BAD_HANDLE, "has been freed");
  EXPECT_FAILS(ft_world_step(reinterpret_cast<ft_world*>(&world)), FT_BAD_HANDLE, "never was");
  EXPECT_OK(ft_free(nullptr));
}

TEST(CMisuse, AHandleOfAnotherTypeIsAnError) {
  Held<ft_rules> rules;
  ASSERT_OK(ft_rules_create(&rules));
  const Held world = empty_world();

  size_t count = 0;
  EXPECT_FAILS(ft_count_entities(rules, FT_NOW, &count), FT_BAD_HANDLE,
               "view: is not a world, a timeline or a branch");
  const auto* not_a_bitmap = reinterpret_cast<const ft_bitmap*>(static_cast<ft_rules*>(rules));
  EXPECT_FAILS(
      ft_world_spawn(world, MAKE(entity, .shape = MAKE(mask, .bitmap = not_a_bitmap)), nullptr),
      FT_BAD_HANDLE, "entity.shape.mask.bitmap: is not a bitmap");
}

TEST(CMisuse, ANullArgumentIsNamed) {
  const Held world = empty_world();

  EXPECT_FAILS(ft_world_create(nullptr, nullptr, nullptr), FT_INVALID_ARGUMENT, "world: is null");
  EXPECT_FAILS(ft_world_spawn(world, nullptr, nullptr), FT_INVALID_ARGUMENT, "entity: is null");
  EXPECT_FAILS(ft_world_spawn(world, MAKE(entity), nullptr), FT_INVALID_ARGUMENT,
               "entity.shape: is null");
  EXPECT_STREQ(ft_error_field(), "entity.shape");
  EXPECT_FAILS(
      ft_world_apply(world, MAKE(set_shape, .shape = MAKE(polygon, .points = {nullptr, 3}))),
      FT_INVALID_ARGUMENT, "action.set_shape.shape.polygon.points.items: is null");
  EXPECT_FAILS(ft_world_schedule(world, nullptr, 1, nullptr), FT_INVALID_ARGUMENT,
               "commands: is null");
  EXPECT_OK(ft_world_schedule(world, nullptr, 0, nullptr));

  const ft_part* const no_part = nullptr;
  EXPECT_FAILS(
      ft_world_spawn(world, MAKE(entity, .shape = MAKE(compound, .parts = {&no_part, 1})), nullptr),
      FT_INVALID_ARGUMENT, "parts[0]: is null");
}

TEST(CMisuse, AMissingOrWrongTagIsAnError) {
  const Held world = empty_world();
  const ft_id disc = add_disc(world, {});

  const ft_entity untagged{.shape = MAKE(circle, .radius = 1)};
  EXPECT_FAILS(ft_world_spawn(world, &untagged, nullptr), FT_INVALID_ARGUMENT,
               "entity: lacks the tag of an ft_entity");
  EXPECT_FAILS(ft_world_spawn(world, MAKE(entity, .shape = MAKE(wake)), nullptr),
               FT_INVALID_ARGUMENT, "ft_circle, ft_box");

  ft_state state{};
  EXPECT_FAILS(ft_get_state(world, FT_NOW, disc, &state), FT_INVALID_ARGUMENT,
               "state: lacks the tag");
  ft_buffer events = FT_BUFFER(event, nullptr, 0);
  EXPECT_FAILS(ft_read_states(world, FT_NOW, &events), FT_INVALID_ARGUMENT,
               "states: lacks the tag of an ft_state");
}

TEST(CMisuse, AnOptionalValueWithoutItsFlagIsRefused) {
  EXPECT_FAILS(
      ft_world_spawn(empty_world(),
                     MAKE(entity, .shape = MAKE(circle, .radius = 1), .friction = {0.2}), nullptr),
      FT_INVALID_ARGUMENT, "entity.friction: has a value, but");
}

TEST(CMisuse, TheEnginesErrorsStartAtTheArgumentToo) {
  const Held world = empty_world();
  const ft_circle* bad = MAKE(circle, .radius = -1);
  EXPECT_EQ(ft_world_spawn(world, MAKE(entity, .shape = bad), nullptr), FT_INVALID_ARGUMENT);
  EXPECT_STREQ(ft_error_field(), "entity.shape.circle.radius");
  EXPECT_EQ(ft_world_apply(world, MAKE(set_shape, .id = add_disc(world, {}), .shape = bad)),
            FT_INVALID_ARGUMENT);
  EXPECT_STREQ(ft_error_field(), "action.set_shape.shape.circle.radius");
}

TEST(CMisuse, ASecondFreeDoesNotFreeALaterAnswer) {
  const Held world = empty_world();
  const ft_settings* first = nullptr;
  ASSERT_OK(ft_get_settings(world, &first));
  ASSERT_OK(ft_free(first));

  for (int i = 0; i < 100; ++i) {
    Held<const ft_settings> later;
    ASSERT_OK(ft_get_settings(world, &later));
    EXPECT_EQ(ft_free(first), FT_BAD_HANDLE);
  }
}

TEST(CMisuse, NumbersOutOfRangeAreRefused) {
  const Held world = empty_world();
  ft_entity* entity = MAKE(entity, .shape = MAKE(circle, .radius = 1));
  const std::int32_t no_motion = 77;
  std::memcpy(&entity->motion, &no_motion, sizeof no_motion);
  EXPECT_FAILS(ft_world_spawn(world, entity, nullptr), FT_INVALID_ARGUMENT,
               "entity.motion: must be from 0 to 3, not 77");

  std::uint64_t hash = 0;
  EXPECT_FAILS(ft_get_hash(world, ft_ticks(std::nan("")), &hash), FT_INVALID_ARGUMENT,
               "at: must be finite");
  EXPECT_EQ(ft_get_hash(world, ft_ms(1e300), &hash), FT_INVALID_ARGUMENT);
  EXPECT_EQ(ft_get_hash(world, ft_ticks(-1), &hash), FT_TOO_LATE);

  ft_vec2 direction{};
  EXPECT_EQ(ft_direction_of(INFINITY, &direction), FT_INVALID_ARGUMENT);
}

TEST(CMisuse, AShortBufferIsLeftAloneAndToldTheCount) {
  const Held world = empty_world();
  add_disc(world, {0, 0});
  add_disc(world, {5, 0});

  ft_state one{.id = 99};
  ft_buffer states = FT_BUFFER(state, &one, 1);
  EXPECT_FAILS(ft_read_states(world, FT_NOW, &states), FT_SHORT_BUFFER,
               "holds 1 items, but there are 2");
  EXPECT_EQ(states.count, 2U);
  EXPECT_EQ(one.id, 99U);

  states.items = nullptr;
  EXPECT_FAILS(ft_read_states(world, FT_NOW, &states), FT_INVALID_ARGUMENT, "items are null");
}

TEST(CMisuse, AShortBufferChangesNothing) {
  const Held world = empty_world();
  const ft_id disc = add_disc(world, {});
  const std::uint64_t before = hash_of(world, ft_ticks(2));

  ft_buffer receipts = FT_BUFFER(receipt, nullptr, 0);
  EXPECT_EQ(
      ft_world_schedule(world, MAKE(command, .action = MAKE(destroy, .id = disc)), 1, &receipts),
      FT_SHORT_BUFFER);
  EXPECT_EQ(hash_of(world, ft_ticks(2)), before);

  // It reads with a short buffer first.
  Held<ft_bookmark> seen;
  ASSERT_OK(ft_bookmark_create(&seen));
  EXPECT_EQ(READ_ALL(state, ft_read_moved, world, FT_NOW, seen).size(), 1U);
  EXPECT_EQ(READ_ALL(state, ft_read_moved, world, FT_NOW, seen).size(), 0U);
}

TEST(CMisuse, AnEntityThatSpawnsItselfIsRefused) {
  ft_entity* entity = MAKE(entity, .shape = MAKE(circle, .radius = 1));
  entity->on_hit = MAKE(on_hit, .spawn = entity);
  EXPECT_FAILS(ft_world_spawn(empty_world(), entity, nullptr), FT_LIMIT_EXCEEDED, "8 deep");
}

TEST(CMisuse, SharedPointersCannotMultiplyWithoutBound) {
  const ft_entity* entity = MAKE(entity, .shape = MAKE(circle, .radius = 1));
  for (int depth = 0; depth < 7; ++depth) {
    const auto* emitters = kept(std::vector<const ft_behavior*>(64, MAKE(emit, .shot = entity)));
    entity = MAKE(entity, .shape = entity->shape, .behaviors = {emitters->data(), 64});
  }
  EXPECT_FAILS(ft_world_spawn(empty_world(), entity, nullptr), FT_LIMIT_EXCEEDED, "4096");
}

TEST(CMisuse, ThreadsThatShareAWorldGetBusyOrSucceed) {
  const Held world = empty_world();
  const ft_id disc = add_disc(world, {}, {60, 0});

  std::atomic<int> steps = 0;
  const auto work = [&] {
    for (int i = 0; i < 300; ++i) {
      ft_state state = FT_INIT(state);
      const ft_status stepped = ft_world_step(world);
      steps += stepped == FT_OK ? 1 : 0;
      EXPECT_THAT(stepped, testing::AnyOf(FT_OK, FT_BUSY));
      EXPECT_THAT(ft_get_state(world, ft_ms(20), disc, &state), testing::AnyOf(FT_OK, FT_BUSY));
    }
  };
  std::thread other(work);
  work();
  other.join();

  EXPECT_NEAR(state_of(world, disc).position.x, steps, 1e-9);
}

TEST(CMisuse, EachThreadHasItsOwnMessage) {
  EXPECT_EQ(ft_fail("mine"), FT_INVALID_ARGUMENT);
  std::thread([] {
    EXPECT_STREQ(ft_error_message(), "");
    ft_fail("theirs");
  }).join();
  EXPECT_STREQ(ft_error_message(), "mine");
}

TEST(CMisuse, ALongMessageIsCutBetweenCharacters) {
  std::string euros;
  for (int i = 0; i < 1000; ++i) {
    euros += "\xe2\x82\xac";
  }
  ft_fail(euros.c_str());
  EXPECT_EQ(ft_error_message(), euros.substr(0, 2046));
}

}  // namespace
}  // namespace foretick::test
