// On random worlds, each call gives what the C++ API does.

#include <set>

#include "c/calls.hpp"
#include "foretick/rules.hpp"
#include "foretick/timeline.hpp"
#include "workloads/random_world.hpp"

namespace foretick::test {
namespace {

using namespace std::chrono_literals;

bool same(const ft_vec2& c, Vec2 cpp) { return Vec2{c.x, c.y} == cpp; }
bool same(ft_id c, EntityId cpp) { return c == cpp; }
bool same(const ft_id_pair& c, std::pair<EntityId, EntityId> cpp) {
  return std::pair(c.a, c.b) == cpp;
}

bool same(const ft_state& c, const EntityState& cpp) {
  return c.id == cpp.id && same(c.position, cpp.position) && same(c.velocity, cpp.velocity) &&
         c.angle == cpp.angle && (c.asleep != 0) == cpp.asleep && c.profile == cpp.profile &&
         (c.grounded.has != 0) == cpp.grounded.has_value();
}

bool same(const ft_event& c, const Event& cpp) {
  return c.key == cpp.key && static_cast<int>(c.type) == static_cast<int>(cpp.type) &&
         static_cast<int>(c.cause) == static_cast<int>(cpp.cause) && c.a == cpp.a &&
         c.time_ms == cpp.time_ms && same(c.normal, cpp.normal);
}

bool same(const ft_joint_state& c, const JointState& cpp) {
  return c.id == cpp.id && c.force == cpp.force && same(c.anchor_b, cpp.anchor_b);
}

bool same(const ft_collision& c, const Collision& cpp) {
  return c.other == cpp.other && same(c.point, cpp.point) &&
         (c.other_layer != nullptr ? cpp.other_layer == c.other_layer : !cpp.other_layer);
}

bool same(const ft_path_point& c, const PathPoint& cpp) {
  return c.time_ms == cpp.time_ms && same(c.position, cpp.position);
}

bool same(const ft_query_hit& c, const QueryHit& cpp) {
  return c.id == cpp.id && c.distance == cpp.distance && same(c.normal, cpp.normal);
}

bool same(const ft_query_hit& c, EntityId cpp) { return c.id == cpp; }

bool same(const ft_solid_run& c, const SolidRun& cpp) {
  return SolidRun{c.id, c.top, c.bottom} == cpp;
}

template <class C, class Cpp>
bool same(const C* c, const Cpp& cpp) {
  return same(*c, cpp);
}

template <class Cs, class Cpps>
bool all_same(const Cs& cs, const Cpps& cpps) {
  return std::ranges::equal(cs, cpps, [](const auto& c, const auto& cpp) { return same(c, cpp); });
}

template <class List>
auto items(const List& list) {
  return std::span(list.items, list.count);
}

/// What one question of a batch found.
template <class C>
std::vector<C> finds_of(std::uint32_t question, std::vector<C> all) {
  std::erase_if(all, [&](const C& find) { return find.question != question; });
  return all;
}

std::vector<QueryHit> as_list(const std::optional<QueryHit>& hit) {
  return hit ? std::vector{*hit} : std::vector<QueryHit>();
}

const ft_options* with_random_rules() {
  ft_rules* rules = nullptr;
  EXPECT_OK(ft_rules_create(&rules));
  EXPECT_OK(add_to_rules(rules, workloads::custom_behaviors()));
  return MAKE(options, .behaviors = rules);
}

Held<ft_world> to_c(const World& world) {
  const std::string bytes = io::encode_snapshot(world.snapshot());
  Held<ft_world> made;
  EXPECT_OK(ft_parse_scene(bytes.data(), bytes.size(), with_random_rules(), &made));
  return made;
}

class CSameAsCpp : public testing::TestWithParam<std::uint64_t> {
 protected:
  void SetUp() override {
    for (int tick = 0; tick < 10; ++tick) {
      const std::span<const Event> events = cpp.step();
      ASSERT_OK(ft_world_step(c));
      ASSERT_TRUE(all_same(READ_ALL(event, ft_world_step_events, c), events));
    }
  }

  World cpp = workloads::RandomWorld(GetParam(), 40).scenario(30).world();
  Held<ft_world> c = to_c(cpp);
};

TEST_P(CSameAsCpp, ThePresent) {
  EXPECT_EQ(hash_of(c), cpp.hash());
  EXPECT_TRUE(all_same(READ_ALL(state, ft_read_states, c, FT_NOW), cpp.states()));
  EXPECT_TRUE(all_same(READ_ALL(joint_state, ft_read_joint_states, c, FT_NOW), cpp.joint_states()));
  EXPECT_TRUE(all_same(READ_ALL(id_pair, ft_read_overlaps, c, FT_NOW), cpp.overlaps().pairs));

  for (const EntityState& state : cpp.states()) {
    ft_mass_data mass = FT_INIT(mass_data);
    ft_area bounds = FT_INIT(area);
    EXPECT_OK(ft_get_mass_data(c, FT_NOW, state.id, &mass));
    EXPECT_OK(ft_get_bounds(c, FT_NOW, state.id, &bounds));
    EXPECT_EQ(mass.inertia, cpp.mass_data(state.id).inertia);
    EXPECT_TRUE(same(bounds.max, cpp.bounds(state.id).max));
    EXPECT_TRUE(all_same(READ_ALL(collision, ft_read_contacts, c, FT_NOW, state.id),
                         cpp.contacts(state.id)));
    EXPECT_TRUE(
        all_same(READ_ALL(id, ft_read_joints_of, c, FT_NOW, state.id), cpp.joints_of(state.id)));
  }
}

TEST_P(CSameAsCpp, TheFuture) {
  const Outlook outlook = cpp.outlook();
  EXPECT_EQ(hash_of(c, ft_ticks(7)), outlook.hash(Ticks{7}));
  EXPECT_TRUE(
      all_same(READ_ALL(state, ft_read_states, c, ft_ticks(2.25)), outlook.states(Ticks{2, 0.25})));
  EXPECT_TRUE(
      all_same(READ_ALL(event, ft_read_events, c, ft_ms(50), ft_ms(300)), cpp.events(50ms, 300ms)));

  Held<const ft_forecast> forecast;
  ASSERT_OK(ft_predict_all(c, ft_ms(137), MAKE(include, .path = 1, .joints = 1), &forecast));
  const Forecast expected = cpp.predict_all(137ms, {.path = true, .joints = true});
  EXPECT_TRUE(all_same(items(forecast->events), expected.events));
  EXPECT_EQ(forecast->joints.count, expected.joints.size());
  ASSERT_EQ(forecast->entities.count, expected.entities.size());

  for (std::size_t i = 0; i < expected.entities.size(); ++i) {
    const ft_prediction& one = *forecast->entities.items[i];
    const std::optional<EntityState>& state = expected.entities[i].state;
    EXPECT_TRUE(state ? same(*one.state, *state) : one.state == nullptr);
    EXPECT_TRUE(all_same(items(one.path), expected.entities[i].path));
  }
}

TEST_P(CSameAsCpp, SpatialQueries) {
  Held<ft_space> space;
  ASSERT_OK(ft_get_space(c, ft_ms(40), &space));
  const Space expected = cpp.outlook().space(40ms);

  const Vec2 inside = cpp.outlook().states(40ms).at(5).position;
  const std::vector<ft_vec2> points{{-99, -99}, {inside.x, inside.y}};
  const std::vector rays{*MAKE(ray, .from = {-9, -9}, .to = {-8, -9}), *MAKE(ray, .to = points[1])};
  const ft_query_filter* filter = MAKE(query_filter, .sensors = 1, .non_collidable = 1);
  const QueryFilter all{.sensors = true, .non_collidable = true};
  const ft_box* box = MAKE(box, .width = 3, .height = 2);

  EXPECT_TRUE(
      all_same(finds_of(1, READ_ALL(query_hit, ft_query_points, space, points.data(), 2, filter)),
               expected.at(inside, all)));
  EXPECT_TRUE(
      all_same(finds_of(1, READ_ALL(solid_run, ft_query_columns, space, points.data(), 2, filter)),
               expected.column_at(inside, all)));
  EXPECT_TRUE(
      all_same(finds_of(1, READ_ALL(query_hit, ft_cast_rays, space, rays.data(), 2, filter)),
               as_list(expected.cast_ray({{}, inside}, all))));
  EXPECT_TRUE(
      all_same(finds_of(1, READ_ALL(query_hit, ft_cast_rays_all, space, rays.data(), 2, nullptr)),
               expected.cast_ray_all({{}, inside})));
  EXPECT_TRUE(all_same(
      READ_ALL(query_hit, ft_query_overlaps, space,
               MAKE(placed_shape, .shape = box, .position = points[1], .angle = 1), 1, filter),
      expected.overlapping({Box{3, 2}, inside, 1}, all)));
  EXPECT_TRUE(all_same(READ_ALL(query_hit, ft_cast_shapes, space,
                                MAKE(shape_cast, .shape = box, .to = points[1]), 1, filter),
                       as_list(expected.cast_shape({Box{3, 2}, {}, inside}, all))));
  EXPECT_TRUE(all_same(READ_ALL(query_hit, ft_query_nearest, c,
                                MAKE(nearest, .point = {3, 3}, .count = FT_SOME(4)), 1, nullptr),
                       cpp.space().nearest({{3, 3}, 4})));
}

TEST_P(CSameAsCpp, ALateCommandInATimeline) {
  Timeline expected(cpp, {.past = Ticks{5}, .future = Ticks{5}});
  Held<ft_timeline> timeline;
  ASSERT_OK(ft_timeline_create(
      c, MAKE(window, .past = FT_SOME(ft_ticks(5)), .future = FT_SOME(ft_ticks(5))), &timeline));
  for (int tick = 0; tick < 7; ++tick) {
    ASSERT_OK(ft_timeline_advance(timeline));
    EXPECT_TRUE(all_same(READ_ALL(event, ft_timeline_step_events, timeline), expected.advance()));
    EXPECT_TRUE(
        all_same(READ_ALL(event, ft_timeline_final_events, timeline), expected.final_events()));
  }

  Held<const ft_changes> changes;
  const ft_blast* blast = MAKE(blast, .center = {5, 5}, .radius = 20, .impulse = 9);
  ASSERT_OK(ft_timeline_submit(timeline, MAKE(command, .tick = FT_SOME(14), .action = blast), 1,
                               &changes));
  const Changes made = expected.submit({.tick = 14, .action = Blast{{5, 5}, 20, 9}});

  EXPECT_FALSE(made.entities.empty());
  EXPECT_TRUE(all_same(items(changes->entities), made.entities));
  EXPECT_TRUE(all_same(items(changes->added), made.added));
  EXPECT_EQ(hash_of(timeline, ft_ticks(5)), expected.hash(Ticks{5}));
  EXPECT_EQ(hash_of(timeline, ft_ticks(-2)), expected.hash(Ticks{-2}));
}

INSTANTIATE_TEST_SUITE_P(Seeds, CSameAsCpp, testing::Range<std::uint64_t>(1, 5));

TEST(CStructs, CarryEveryEntityJointAndCommandBothWays) {
  std::set<std::size_t> actions;
  std::set<std::size_t> joints;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    World cpp = workloads::RandomWorld(seed, 60).scenario(600).world();
    cpp.schedule({.tick = 5, .source = 9, .sequence = 1, .action = Withdraw{}});
    cpp.step();

    Held<const ft_snapshot> structs;
    Held<ft_world> restored;
    Held<const ft_file> file;
    ASSERT_OK(ft_get_snapshot(to_c(cpp), FT_NOW, &structs));
    ASSERT_OK(ft_world_restore(structs, with_random_rules(), &restored));
    ASSERT_OK(ft_encode_snapshot(restored, FT_NOW, &file));

    const Snapshot expected = cpp.snapshot();
    const std::string bytes(file->content.items, file->content.items + file->content.count);
    EXPECT_TRUE(io::decode_snapshot(bytes) == expected) << "seed " << seed;
    for (const Command& command : expected.commands) {
      actions.insert(command.action.index());
    }
    for (const JointSpec& joint : expected.joints) {
      joints.insert(joint.kind.index());
    }
  }

  EXPECT_EQ(actions.size(), std::variant_size_v<Action>);
  EXPECT_EQ(joints.size(), std::variant_size_v<JointKind>);
}

}  // namespace
}  // namespace foretick::test
