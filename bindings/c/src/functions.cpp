// What needs no handle.

#include "foretick/behavior_context.hpp"
#include "foretick/foretick.h"
#include "foretick/snapshot.hpp"
#include "status.hpp"

using namespace foretick;
using namespace foretick::c;

const char* ft_version(void) { return FORETICK_VERSION; }

uint32_t ft_simulation_revision(void) { return simulation_revision; }

ft_id ft_spawned_id(uint32_t source, uint64_t sequence) { return spawned_id(source, sequence); }

ft_status ft_direction_of(double angle, ft_vec2* direction) {
  return guarded([&] {
    const Vec2 unit = direction_of(angle);
    required("direction", direction) = {unit.x, unit.y};
  });
}

ft_status ft_angle_of(ft_vec2 vector, double* angle) {
  return guarded([&] { required("angle", angle) = angle_of({vector.x, vector.y}); });
}
