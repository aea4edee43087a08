// run_scene SCENE TICKS [PLUGIN] steps a scene or a snapshot, and prints its hash as `foretick run`
// does.

#include <foretick/foretick.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(ft_status status) {
  if (status != FT_OK) {
    fprintf(stderr, "run_scene: %s\n", ft_error_message());
    exit(1);
  }
}

int main(int argc, char** argv) {
  char* end = NULL;
  const long ticks = argc == 3 || argc == 4 ? strtol(argv[2], &end, 10) : -1;
  if (ticks < 0 || end == argv[2] || *end != '\0') {
    check(ft_fail("give a scene, a number of ticks, and perhaps a plug-in"));
  }

  ft_rules* rules = NULL;
  check(ft_rules_create(&rules));
  if (argc == 4) {
    check(ft_rules_load_plugin(rules, argv[3]));
  }

  ft_world* world = NULL;
  check(ft_load_scene(argv[1], FT(options, .behaviors = rules), &world));
  for (long tick = 0; tick < ticks; ++tick) {
    check(ft_world_step(world));
  }

  uint64_t hash = 0;
  check(ft_get_hash(world, FT_NOW, &hash));
  printf("%016" PRIx64 "\n", hash);

  ft_free(world);
  ft_free(rules);
  return 0;
}
