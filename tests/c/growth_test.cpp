// A program that was built when the structs were shorter keeps working.

#include <array>

#include "c/calls.hpp"

namespace foretick::test {
namespace {

template <class Old>
constexpr ft_tag old_tag(ft_kind kind) {
  return static_cast<ft_tag>(kind) << 16U | sizeof(Old);
}

struct OldEntity {
  ft_tag tag = old_tag<OldEntity>(ft_kind_entity);
  ft_id id = 0;
  const char* name = nullptr;
  std::uint64_t user_data = 0;
  const ft_shape* shape = nullptr;
  ft_vec2 position{};
};

struct OldState {
  ft_tag tag = old_tag<OldState>(ft_kind_state);
  std::array<ft_bool, 3> flags{};
  ft_id id = 0;
  ft_vec2 position{};
};

struct OldNearest {
  ft_tag tag = old_tag<OldNearest>(ft_kind_nearest);
  ft_vec2 point{};
};

TEST(CGrowth, FieldsThatAnOldStructLacksTakeTheirDefaults) {
  const Held world = empty_world();
  const auto old = std::make_unique<OldEntity>(
      OldEntity{.shape = MAKE(circle, .radius = 2), .position = {3, 4}});
  ASSERT_OK(ft_world_spawn(world, reinterpret_cast<const ft_entity*>(old.get()), nullptr));

  World expected;
  expected.spawn({.shape = Circle{2}, .position = {3, 4}});
  EXPECT_EQ(hash_of(world), expected.hash());
}

TEST(CGrowth, ArraysAreReadAndFilledAtTheOldSize) {
  const Held world = empty_world();
  const ft_id left = add_disc(world, {-5, 0});
  const ft_id right = add_disc(world, {5, 0});

  std::vector<OldState> states(3, {.id = 99});
  ft_buffer buffer{OldState().tag, states.data(), 2};
  ASSERT_OK(ft_read_states(world, FT_NOW, &buffer));
  EXPECT_EQ(states[1].id, right);
  EXPECT_EQ(states[1].position.x, 5);
  EXPECT_EQ(states[1].tag, OldState().tag);
  EXPECT_EQ(states[2].id, 99U);

  ASSERT_OK(ft_get_state(world, FT_NOW, right, reinterpret_cast<ft_state*>(states.data())));
  EXPECT_EQ(states[0].id, right);
  EXPECT_EQ(states[1].position.x, 5);

  const std::vector<OldNearest> searches{{.point = {9, 0}}, {.point = {-9, 0}}};
  const auto hits = READ_ALL(query_hit, ft_query_nearest, world,
                             reinterpret_cast<const ft_nearest*>(searches.data()), 2, nullptr);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0].id, right);
  EXPECT_EQ(hits[1].id, left);
}

TEST(CGrowth, ACopyFromAnAnswerNeedsTheProgramsOwnTag) {
  const Held world = empty_world();
  Held<const ft_entity> original;
  ASSERT_OK(ft_get_entity(world, FT_NOW, add_disc(world, {3, 4}), &original));
  EXPECT_OK(ft_world_spawn(empty_world(), original, nullptr));

  // Were the tag believed, the library would read past the end of this shorter copy.
  const auto copy =
      std::make_unique<OldEntity>(OldEntity{.tag = original->struct_tag, .shape = original->shape});
  const auto* entity = reinterpret_cast<const ft_entity*>(copy.get());
  EXPECT_FAILS(ft_world_spawn(world, entity, nullptr), FT_INVALID_ARGUMENT,
               "set its struct_tag to FT_TAG(entity)");
  copy->tag = OldEntity().tag;
  EXPECT_OK(ft_world_spawn(world, entity, nullptr));
}

TEST(CGrowth, AStructFromALaterReleaseIsRefused) {
  const ft_settings later{.struct_tag = FT_TAG(settings) + 8};
  ft_world* world = nullptr;
  EXPECT_FAILS(ft_world_create(&later, nullptr, &world), FT_INVALID_ARGUMENT,
               "built for a later one");
}

}  // namespace
}  // namespace foretick::test
