// A cannon shoots at a swinging lamp. It tries 90 angles in parallel, fires at the first that hits,
// and a rule of the lamp's own cuts its rope.

#include <foretick/foretick.h>
#include <stdio.h>
#include <stdlib.h>

enum { angle_count = 90 };

static void check(ft_status status) {
  if (status != FT_OK) {
    fprintf(stderr, "cannon: %s\n", ft_error_message());
    exit(1);
  }
}

/// A behaviour: when something hits its entity, it removes the joint whose id it keeps.
static ft_status let_go_when_hit(ft_context* context, void* user) {
  ft_turn turn = FT_INIT(turn);
  ft_buffer hits = FT_BUFFER(collision, NULL, 0);
  (void)user;

  // Only the count matters, and an empty buffer gives that.
  if (ft_context_hits(context, &hits) != FT_SHORT_BUFFER) {
    return ft_context_sleep(context);
  }
  const ft_status status = ft_context_turn(context, &turn);
  return status ? status : ft_context_apply(context, FT(remove_joint, .id = (ft_id)turn.state[0]));
}

static ft_world* make_world(ft_id* lamp, ft_id* shot) {
  const ft_id rope = 1;
  ft_rules* rules = NULL;
  ft_world* world = NULL;

  check(ft_rules_create(&rules));
  check(ft_rules_add(rules, "let_go", let_go_when_hit, NULL));
  check(
      ft_world_create(FT(settings, .gravity = {0, -10}), FT(options, .behaviors = rules), &world));
  ft_free(rules);

  const ft_custom* rule = FT(custom, .name = "let_go", .state = FT_ITEMS(double, (double)rope));
  check(ft_world_spawn(world,
                       FT(entity, .shape = FT(box, .width = 1, .height = 1), .position = {23, 6},
                          .behaviors = FT_LIST(behavior, rule)),
                       lamp));
  check(ft_world_add_joint(
      world, FT(joint, .id = rope, .b = *lamp, .anchor_a = FT_SOME({20, 10}), .kind = FT(distance)),
      NULL));
  check(ft_world_spawn(world, FT(entity, .shape = FT(circle, .radius = 0.2)), shot));
  return world;
}

/// The first of the launches that makes the shot meet the lamp, or -1.
static int first_that_hits(const ft_world* world, const ft_set_velocity* launches, ft_id lamp) {
  ft_command commands[angle_count];
  const ft_command* lists[angle_count];
  ft_plan plans[angle_count];
  for (int i = 0; i < angle_count; ++i) {
    commands[i] = *FT(command, .action = &launches[i]);
    lists[i] = &commands[i];
    plans[i] = *FT(plan, .commands = {&lists[i], 1});
  }

  const ft_event_pattern* hit = FT(event_pattern, .type = FT_SOME(FT_EVENT_BEGIN), .entity = lamp);
  const ft_until* until = FT(until, .events = FT_LIST(event_pattern, hit));
  const ft_search* search = NULL;
  check(ft_roll_out(world, plans, angle_count, FT(rollout, .horizon = ft_ms(3000), .until = until),
                    &search));

  int first = 0;
  while (first < angle_count && search->outcomes.items[first]->ended_by != FT_ENDED_BY_EVENT) {
    ++first;
  }
  ft_free(search);
  return first < angle_count ? first : -1;
}

int main(void) {
  ft_id lamp = 0;
  ft_id shot = 0;
  ft_world* world = make_world(&lamp, &shot);

  ft_set_velocity launches[angle_count];
  for (int degrees = 0; degrees < angle_count; ++degrees) {
    ft_vec2 way;
    check(ft_direction_of(degrees * 3.141592653589793 / 180, &way));
    launches[degrees] = *FT(set_velocity, .id = shot, .velocity = {20 * way.x, 20 * way.y});
  }

  const int degrees = first_that_hits(world, launches, lamp);
  if (degrees < 0) {
    check(ft_fail("no shot hits the lamp"));
  }
  check(ft_world_apply(world, &launches[degrees]));

  ft_state foreseen = FT_INIT(state);
  ft_state real = FT_INIT(state);
  size_t ropes = 0;
  check(ft_get_state(world, ft_ms(3000), lamp, &foreseen));
  for (int tick = 0; tick < 180; ++tick) {
    check(ft_world_step(world));
  }
  check(ft_get_state(world, FT_NOW, lamp, &real));
  check(ft_count_joints(world, FT_NOW, &ropes));
  ft_free(world);

  printf("Fired at %d degrees. The lamp was to fall to y = %.3f, and fell to %.3f.\n", degrees,
         foreseen.position.y, real.position.y);
  return ropes == 0 && real.position.y == foreseen.position.y ? 0 : 1;
}
