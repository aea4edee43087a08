#include "state/entity.hpp"

#include <bit>
#include <utility>

#include "math/digest.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

bool same_bits(Vec2 a, Vec2 b) { return same_bits(a.x, b.x) && same_bits(a.y, b.y); }

std::uint64_t logic_digest(const Identity& identity) {
  return identity.logic ? identity.logic->digest : 0;
}

}  // namespace

void check_kinetics(const EntitySpec& spec) {
  check_position("position", spec.position);
  check_velocity(spec.velocity);
  check_angle(spec.angle);
  check_spin(spec.angular_velocity);
  check_logic_fields(spec);
}

Entity make_entity(EntityId id, const EntitySpec& spec, std::shared_ptr<const Profile> profile,
                   Tick tick, int tick_rate) {
  const bool moves = spec.motion != Motion::fixed;
  const bool spins = moves && spec.motion != Motion::character;
  Entity entity{{id, spec.user_data, std::move(profile)},
                {.position = spec.position,
                 .velocity = moves ? spec.velocity : Vec2{},
                 .angle = spec.angle,
                 .spin = spins ? spec.angular_velocity : 0}};
  if (entity.identity.profile->script || !spec.inputs.empty()) {
    set_logic_state(entity.identity, first_logic_state(spec, tick, tick_rate));
  }
  return entity;
}

LogicState logic_state_of(const Identity& identity) {
  return identity.logic ? *identity.logic : LogicState();
}

void set_logic_state(Identity& identity, LogicState logic) {
  static const std::uint64_t blank = digest_of_logic({});
  logic.digest = digest_of_logic(logic);
  if (logic.digest == blank && !identity.profile->script) {
    identity.logic.reset();
  } else if (!identity.logic || identity.logic->digest != logic.digest) {
    identity.logic = std::make_shared<const LogicState>(std::move(logic));
  }
}

EntitySpec spec_of(EntityView entity) {
  EntitySpec spec = entity.profile().describe();
  spec.id = entity.identity->id;
  spec.user_data = entity.identity->user_data;
  spec.position = entity.kinetics->position;
  spec.velocity = entity.kinetics->velocity;
  spec.angle = entity.kinetics->angle;
  spec.angular_velocity = entity.kinetics->spin;
  if (entity.identity->logic) {
    describe_logic(*entity.identity->logic, spec);
  }
  return spec;
}

EntityState state_of(EntityView entity) {
  const Kinetics& kinetics = *entity.kinetics;
  return {.id = entity.identity->id,
          .position = kinetics.position,
          .velocity = kinetics.velocity,
          .angle = kinetics.angle,
          .angular_velocity = kinetics.spin,
          .asleep = kinetics.dormant && entity.profile().motion != Motion::fixed,
          .grounded = entity.profile().motion == Motion::character
                          ? std::optional(entity.identity->logic->gait.grounded)
                          : std::nullopt,
          .profile = entity.profile().digest % id_limit,
          .user_data = entity.identity->user_data};
}

MassData mass_data_of(EntityView entity) {
  const Profile& profile = entity.profile();
  const bool has_mass = profile.motion == Motion::dynamic || profile.motion == Motion::character;
  const double mass = has_mass ? profile.mass() : 0;
  return {.mass = mass,
          .inertia = mass * profile.measures().gyration_squared,
          .center = to_world(pose_of(entity), profile.measures().centroid)};
}

Area bounds_of(EntityView entity) {
  const Aabb box = smallest_bounds({&entity.profile().whole(), pose_of(entity)});
  return {box.min, box.max};
}

Pose pose_of(EntityView entity) {
  const bool is_disc = entity.profile().measures().is_disc;
  return {entity.kinetics->position, is_disc ? Rotation{} : rotation_of(entity.kinetics->angle)};
}

std::uint64_t hash_of(EntityView entity) {
  if (!entity) {
    return 0;
  }
  const Kinetics& kinetics = *entity.kinetics;
  return digest_of(entity.identity->id, entity.identity->user_data,
                   entity.profile().digest + logic_digest(*entity.identity), kinetics.position,
                   kinetics.velocity, kinetics.angle, kinetics.spin, kinetics.calm_ticks,
                   kinetics.resting, kinetics.dormant, kinetics.company);
}

bool identical(const Kinetics& a, const Kinetics& b) {
  return same_bits(a.position, b.position) && same_bits(a.velocity, b.velocity) &&
         same_bits(a.angle, b.angle) && same_bits(a.spin, b.spin) && a.calm_ticks == b.calm_ticks &&
         a.resting == b.resting && a.dormant == b.dormant && a.company == b.company;
}

bool identical(const Identity& a, const Identity& b) {
  return a.id == b.id && a.user_data == b.user_data &&
         (a.profile == b.profile || a.profile->digest == b.profile->digest) &&
         (a.logic == b.logic || logic_digest(a) == logic_digest(b));
}

bool identical(EntityView a, EntityView b) {
  if (!a || !b) {
    return !a && !b;
  }
  return identical(*a.kinetics, *b.kinetics) && identical(*a.identity, *b.identity);
}

}  // namespace foretick::detail
