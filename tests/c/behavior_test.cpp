// Behaviours as function pointers.

#include <functional>

#include "c/calls.hpp"

namespace foretick::test {
namespace {

using Rule = std::function<ft_status(ft_context*)>;

/// Entity 1, a disc of radius 1 at the origin, has `rule` and the state {5}.
class CBehavior : public testing::Test {
 protected:
  void SetUp() override {
    const ft_behavior_function call = [](ft_context* context, void* user) {
      return (*static_cast<Rule*>(user))(context);
    };
    Held<ft_rules> rules;
    ASSERT_OK(ft_rules_create(&rules));
    ASSERT_OK(ft_rules_add(rules, "rule", call, &rule));
    ASSERT_OK(ft_world_set_options(world, MAKE(options, .threads = 1, .behaviors = rules)));

    const ft_behavior* custom = MAKE(custom, .name = "rule", .state = {kept(5.0), 1});
    const ft_input fire{"fire", 3};
    ASSERT_OK(
        ft_world_spawn(world,
                       MAKE(entity, .shape = MAKE(circle, .radius = 1), .behaviors = {&custom, 1},
                            .inputs = {&fire, 1}, .impact_threshold = FT_SOME(0.1)),
                       nullptr));
  }

  /// Steps with that rule, and gives how many turns it took.
  int play(int ticks, const std::function<void(ft_context*)>& turn) {
    int turns = 0;
    rule = [&](ft_context* context) {
      ++turns;
      turn(context);
      return FT_OK;
    };
    for (int tick = 0; tick < ticks; ++tick) {
      EXPECT_OK(ft_world_step(world));
    }
    return turns;
  }

  Rule rule;
  Held<ft_world> world = empty_world();
};

TEST_F(CBehavior, KeepsNumbersAndReadsInputs) {
  play(2, [](ft_context* context) {
    ft_turn turn = FT_INIT(turn);
    double fire = 0;
    ASSERT_OK(ft_context_resize_state(context, 2));
    ASSERT_OK(ft_context_turn(context, &turn));
    ASSERT_OK(ft_context_input(context, "fire", &fire));
    turn.state[1] += turn.state[0] * fire;
    EXPECT_OK(ft_context_report(context, 42, turn.state[1]));
    EXPECT_EQ(turn.dt, 1.0 / 60);
  });

  const ft_event event = READ_ALL(event, ft_world_step_events, world).at(0);
  EXPECT_EQ(event.type, FT_EVENT_CUSTOM);
  EXPECT_EQ(event.code, 42U);
  EXPECT_EQ(event.value, 30);
}

TEST_F(CBehavior, LooksAtItselfAndOthers) {
  const ft_id other = add_disc(world, {5, 0});
  const int turns = play(1, [&](ft_context* context) {
    const ft_ray* ray = MAKE(ray, .to = {9, 0});
    EXPECT_EQ(READ_ALL(query_hit, ft_cast_rays, context, ray, 1, nullptr).at(0).distance, 4);
    ft_buffer hits = FT_BUFFER(query_hit, nullptr, 0);
    EXPECT_FAILS(ft_cast_rays_all(context, ray, 1, nullptr, &hits), FT_INVALID_ARGUMENT,
                 "is a context");

    ft_state state = FT_INIT(state);
    EXPECT_OK(ft_context_get_state(context, other, &state));
    EXPECT_EQ(state.position.x, 5);
    EXPECT_OK(ft_context_get_state(context, 0, &state));
    EXPECT_EQ(state.id, 1U);
    EXPECT_EQ(ft_context_get_state(context, 99, &state), FT_NOT_FOUND);

    Held<const ft_entity> entity;
    ft_area bounds = FT_INIT(area);
    ft_mass_data mass = FT_INIT(mass_data);
    double draw = -1;
    ASSERT_OK(ft_context_get_entity(context, other, &entity));
    EXPECT_OK(ft_context_bounds(context, &bounds));
    EXPECT_OK(ft_context_mass_data(context, &mass));
    EXPECT_OK(ft_context_random(context, &draw));
    EXPECT_EQ(entity->position.x, 5);
    EXPECT_EQ(bounds.max.y, 1);
    EXPECT_NEAR(mass.mass, 3.14159, 1e-5);
    EXPECT_TRUE(draw >= 0 && draw < 1);
  });
  EXPECT_EQ(turns, 1);
}

TEST_F(CBehavior, SpawnsJoinsAndMoves) {
  ft_id child = 0;
  ft_id rope = 0;
  play(1, [&](ft_context* context) {
    EXPECT_OK(ft_context_spawn(
        context, MAKE(entity, .shape = MAKE(circle, .radius = 1), .position = {9, 9}), &child));
    EXPECT_OK(ft_context_add_joint(context, MAKE(joint, .b = 1, .kind = MAKE(revolute)), &rope));
    EXPECT_OK(ft_context_apply(context, MAKE(set_angular_velocity, .angular_velocity = 2)));
  });
  EXPECT_EQ(state_of(world, child).position.x, 9);
  EXPECT_NEAR(state_of(world, 1).angular_velocity, 2, 1e-9);

  play(1, [&](ft_context* context) {
    Held<const ft_joint> joint;
    ASSERT_OK(ft_context_joint(context, rope, &joint));
    EXPECT_EQ(joint->b, 1U);
    EXPECT_EQ(READ_ALL(joint_state, ft_context_joint_states, context).at(0).id, rope);
  });
}

TEST_F(CBehavior, HearsOfHitsAndMessages) {
  const ft_id other = add_disc(world, {2.5, 0}, {-20, 0});
  std::string heard;
  play(12, [&](ft_context* context) {
    for (const ft_collision& hit : READ_ALL(collision, ft_context_hits, context)) {
      heard += std::string("hit ") + hit.other_layer;
      heard += READ_ALL(collision, ft_context_impacts, context).empty() ? "" : ", hard";
      heard += READ_ALL(collision, ft_context_contacts, context).empty() ? "" : ", touching";
      EXPECT_OK(ft_context_send(context, 1, MAKE(message, .amount = 2, .tag = 7)));
      EXPECT_OK(ft_context_send(context, other, MAKE(message, .type = FT_MESSAGE_DESTROY)));
    }
    for (const ft_message& message : READ_ALL(message, ft_context_messages, context)) {
      heard += "; message " + std::to_string(message.tag);
    }
    heard += READ_ALL(collision, ft_context_ends, context).empty() ? "" : "; end";
  });
  EXPECT_EQ(heard, "hit default, hard, touching; message 7; end");
}

TEST_F(CBehavior, Sleeps) {
  EXPECT_EQ(play(9, [](ft_context* context) { EXPECT_OK(ft_context_sleep_until(context, 9)); }), 1);
  EXPECT_EQ(play(9, [](ft_context* context) { EXPECT_OK(ft_context_sleep(context)); }), 1);
}

TEST_F(CBehavior, ItsFailureFailsTheStepWithItsReason) {
  const std::uint64_t before = hash_of(world);
  rule = [](ft_context*) { return ft_fail("out of ammunition"); };
  EXPECT_FAILS(ft_world_step(world), FT_INVALID_ARGUMENT, "out of ammunition");
  rule = [](ft_context*) {
    ft_world_step(nullptr);  // An error that it has dealt with.
    return FT_CONFLICT;
  };
  EXPECT_FAILS(ft_world_step(world), FT_CONFLICT, "returned the status 4");
  rule = [](ft_context*) -> ft_status { throw 1; };
  EXPECT_NE(ft_world_step(world), FT_OK);
  EXPECT_EQ(hash_of(world), before);

  rule = [](ft_context*) { return ft_fail("later"); };
  Held<ft_timeline> timeline;
  ASSERT_OK(ft_timeline_create(world, nullptr, &timeline));
  EXPECT_FAILS(ft_get_failure(timeline), FT_INVALID_ARGUMENT, "later");
}

TEST_F(CBehavior, AContextEndsWithItsTurn) {
  ft_context* first = nullptr;
  play(1, [&](ft_context* context) { first = context; });
  EXPECT_FAILS(ft_context_sleep(first), FT_BAD_HANDLE, "context");
  play(1, [&](ft_context*) { EXPECT_EQ(ft_context_sleep(first), FT_BAD_HANDLE); });
}

TEST_F(CBehavior, CannotUseItsOwnWorldOrAnother) {
  std::uint64_t hash = 0;
  rule = [&](ft_context*) { return ft_get_hash(world, ft_ticks(1), &hash); };
  EXPECT_FAILS(ft_get_hash(world, ft_ticks(1), &hash), FT_INVALID_ARGUMENT,
               "cannot be used by a behaviour");

  const Held other = empty_world();
  EXPECT_EQ(play(1, [&](ft_context*) { EXPECT_EQ(ft_world_step(other), FT_BUSY); }), 1);
}

TEST_F(CBehavior, MayFreeTheWorldThatIsStepping) {
  ft_world* copy = nullptr;
  ASSERT_OK(ft_world_copy(world, &copy));
  rule = [&](ft_context*) { return ft_free(copy); };
  EXPECT_OK(ft_world_step(copy));
  EXPECT_EQ(ft_world_step(copy), FT_BAD_HANDLE);
}

}  // namespace
}  // namespace foretick::test
