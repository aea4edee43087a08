#include "math/digest.hpp"
#include "state/logic_state.hpp"
#include "state/script.hpp"

namespace foretick::detail {
namespace {

std::uint64_t prototype_digest(const Prototype& prototype) {
  const EntitySpec* spec = prototype.get();
  if (spec == nullptr) {
    return 0;
  }
  LogicState logic{.inputs = spec->inputs, .gait = {.walk = spec->character.walk}};
  start_behaviors(logic, spec->behaviors, 0);
  return digest_of(profile_digest(*spec), digest_of_logic(logic), spec->id, spec->user_data,
                   spec->position, spec->velocity, spec->angle, spec->angular_velocity);
}

struct BehaviorDigest {
  static std::uint64_t of(const Target& target) {
    return digest_of(target.id, target.layer, target.range);
  }

  template <class Chase>
  std::uint64_t operator()(const Chase& chase) const {
    return digest_of(of(chase.target), chase.speed, chase.turn_rate);
  }

  std::uint64_t operator()(const FollowWaypoints& follow) const {
    return digest_of(follow.points, follow.speed, follow.loop);
  }

  std::uint64_t operator()(const Wander& wander) const {
    return digest_of(wander.speed, wander.turn_rate);
  }

  std::uint64_t operator()(const Accelerate& change) const {
    return digest_of(change.acceleration, change.turn_rate, change.max_speed);
  }

  std::uint64_t operator()(const Emit& emit) const {
    return digest_of(prototype_digest(emit.shot), emit.pattern, emit.count, emit.speed,
                     emit.interval_ms, emit.angle, emit.arc, emit.turn, of(emit.target));
  }

  std::uint64_t operator()(const Custom& custom) const { return digest_of(custom.name); }
};

}  // namespace

std::uint64_t script_digest(const EntitySpec& spec) {
  Digest digest;
  digest.add(spec.lifetime_ms, spec.character.max_slope, spec.character.step_height);
  digest.add(prototype_digest(spec.on_hit.spawn), spec.behaviors.size());
  for (const Behavior& behavior : spec.behaviors) {
    digest.add(behavior.index(), std::visit(BehaviorDigest(), behavior));
  }
  if (const Character& given = spec.character;
      given.push_force || given.has_weight || given.blocks) {
    digest.add(given.push_force, given.has_weight, given.blocks);
  }
  if (spec.on_hit.respawn) {
    digest.add(spec.on_hit.respawn->min, spec.on_hit.respawn->max);
  }
  return digest.value();
}

}  // namespace foretick::detail
