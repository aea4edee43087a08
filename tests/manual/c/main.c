// The blocks of docs/c.md, in turn.

#define main first_program
#include "snippets/c_1.inc"
#undef main

static void draw(ft_id id, ft_vec2 position, double angle) {
  (void)angle;
  printf("%d at %.3f\n", (int)id, position.x);
}

int main(void) {
  ft_world* world = NULL;
  ft_id ball = 0;
  if (first_program() || ft_world_create(NULL, NULL, &world) ||
      ft_world_spawn(world, FT(entity, .shape = FT(circle, .radius = 1)), &ball)) {
    return 1;
  }

  // Ten ticks each at speeds of 0, 1 and 2 take it to 0.5.
  ft_status status = FT_OK;
#include "snippets/c_2.inc"
  for (int tick = 0; status == FT_OK && tick < 30; ++tick) {
    status = ft_world_step(world);
  }
#include "snippets/c_3.inc"
  return ft_free(world);
}
