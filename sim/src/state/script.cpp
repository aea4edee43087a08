#include "state/script.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "math/range_check.hpp"
#include "state/entity.hpp"
#include "state/ranges.hpp"

namespace foretick {
namespace {

/// Entities that spawn entities that spawn entities, and so on, may nest this deep.
constexpr int max_prototype_depth = 8;

int prototype_depth(const EntitySpec* spec) {
  if (spec == nullptr) {
    return 0;
  }
  int deepest = prototype_depth(spec->on_hit.spawn.get());
  for (const Behavior& behavior : spec->behaviors) {
    if (const auto* emit = std::get_if<Emit>(&behavior)) {
      deepest = std::max(deepest, prototype_depth(emit->shot.get()));
    }
  }
  return deepest + 1;
}

}  // namespace

Prototype::Prototype(const EntitySpec& spec) : spec_(std::make_shared<const EntitySpec>(spec)) {
  if (prototype_depth(&spec) > max_prototype_depth) {
    throw Error(
        ErrorCode::invalid_argument, "",
        "entities that spawn others may nest " + std::to_string(max_prototype_depth) + " deep");
  }
}

bool operator==(const Prototype& first, const Prototype& second) {
  return first.spec_ == second.spec_ ||
         (first.spec_ && second.spec_ && *first.spec_ == *second.spec_);
}

BehaviorRegistry& BehaviorRegistry::add(const std::string& name, BehaviorFunction function) {
  if (!function) {
    throw Error(ErrorCode::invalid_argument, "function", "is empty");
  }
  auto functions = std::make_shared<Functions>(functions_ ? *functions_ : Functions());
  (*functions)[name] = std::move(function);
  functions_ = std::move(functions);
  return *this;
}

BehaviorRegistry& BehaviorRegistry::add(const BehaviorRegistry& other) {
  if (const std::shared_ptr<const Functions> more = other.functions_) {
    for (const auto& [name, function] : *more) {
      add(name, function);
    }
  }
  return *this;
}

const BehaviorFunction* BehaviorRegistry::find(const std::string& name) const {
  if (!functions_) {
    return nullptr;
  }
  const auto found = functions_->find(name);
  return found != functions_->end() ? &found->second : nullptr;
}

namespace detail {
namespace {

constexpr double max_behaviors = 64;
constexpr double max_waypoints = 100'000;
constexpr double max_volley = 4096;
constexpr double max_duration_ms = 1e13;

std::string field_of_behavior(const std::vector<Behavior>& behaviors, std::size_t number) {
  static constexpr auto names = std::to_array<const char*>(
      {"seek", "flee", "follow_waypoints", "wander", "accelerate", "emit", "custom"});
  static_assert(names.size() == std::variant_size_v<Behavior>);
  return "behaviors[" + std::to_string(number) + "]." + names.at(behaviors[number].index());
}

std::shared_ptr<const Profile> profile_of_prototype(const char* field, const Prototype& prototype) {
  return within_field(field, [&] {
    if (prototype.get() == nullptr) {
      throw Error(ErrorCode::invalid_argument, "", "is missing");
    }
    if (prototype.get()->id != 0) {
      throw Error(ErrorCode::invalid_argument, "id", "must be left out: each one gets its own");
    }
    auto profile = std::make_shared<const Profile>(*prototype.get());
    check_kinetics(*prototype.get());
    return profile;
  });
}

void check_target(const Target& target) {
  if ((target.id == 0) == target.layer.empty()) {
    throw Error(ErrorCode::invalid_argument, "target", "needs an id or a layer, and not both");
  }
  check_range("target.id", static_cast<double>(target.id), 0, static_cast<double>(id_limit - 1));
  check_name("target.layer", target.layer);
  check_range("target.range", target.range.value_or(0), 0, 4 * max_coordinate);
}

struct BehaviorCheck {
  template <class Chase>
  void operator()(const Chase& chase) const {
    check_target(chase.target);
    check_range("speed", chase.speed, 0, max_speed);
    check_range("turn_rate", chase.turn_rate.value_or(0), 0, max_spin);
  }

  void operator()(const FollowWaypoints& follow) const {
    check_range("points.size", static_cast<double>(follow.points.size()), 1, max_waypoints);
    for (const Vec2 point : follow.points) {
      check_position("points", point);
    }
    check_range("speed", follow.speed, 0, max_speed);
  }

  void operator()(const Wander& wander) const {
    check_range("speed", wander.speed, 0, max_speed);
    check_range("turn_rate", wander.turn_rate, 0, max_spin);
  }

  void operator()(const Accelerate& change) const {
    check_range("acceleration", change.acceleration, -max_acceleration, max_acceleration);
    check_range("turn_rate", change.turn_rate, -max_spin, max_spin);
    check_range("max_speed", change.max_speed.value_or(0), 0, max_speed);
  }

  void operator()(const Emit& emit) const {
    check_range("pattern", static_cast<int>(emit.pattern), 0, static_cast<int>(Pattern::spiral));
    check_range("count", emit.count, 1, max_volley);
    check_range("speed", emit.speed, 0, max_speed);
    check_range("interval_ms", emit.interval_ms, 0, max_duration_ms);
    check_angle(emit.angle);
    check_range("arc", emit.arc, 0, 2 * std::numbers::pi);
    check_range("turn", emit.turn, -2 * std::numbers::pi, 2 * std::numbers::pi);
    if (emit.pattern == Pattern::aimed) {
      check_target(emit.target);
    }
  }

  void operator()(const Custom& custom) const { check_name("name", custom.name); }
};

void check_script_fields(const EntitySpec& spec) {
  check_range("behaviors.size", static_cast<double>(spec.behaviors.size()), 0, max_behaviors);
  check_range("lifetime_ms", spec.lifetime_ms.value_or(0), 0, max_duration_ms);
  check_range("character.max_slope", spec.character.max_slope, 0, 1.5);
  check_range("character.step_height", spec.character.step_height, 0, max_coordinate);
  check_range("character.push_force", spec.character.push_force.value_or(0), 0, max_push);
  if (!spec.on_hit.respawn) {
    return;
  }

  const Area& region = *spec.on_hit.respawn;
  check_position("on_hit.respawn.min", region.min);
  check_position("on_hit.respawn.max", region.max);
  if (region.max.x < region.min.x || region.max.y < region.min.y) {
    throw Error(ErrorCode::invalid_argument, "on_hit.respawn.max", "must not be less than min");
  }
  if (spec.on_hit.destroy) {
    throw Error(ErrorCode::invalid_argument, "on_hit", "cannot both destroy and respawn");
  }
}

}  // namespace

std::shared_ptr<const Script> script_of(const EntitySpec& spec) {
  Character character = spec.character;
  character.walk = 0;
  if (spec.behaviors.empty() && !spec.lifetime_ms && spec.motion != Motion::character &&
      character == Character() && !spec.on_hit.respawn && spec.on_hit.spawn.get() == nullptr) {
    return nullptr;
  }
  check_script_fields(spec);

  auto script = std::make_shared<Script>(Script{spec.behaviors,
                                                {},
                                                false,
                                                spec.lifetime_ms,
                                                character,
                                                spec.on_hit.respawn,
                                                spec.on_hit.spawn,
                                                {}});
  if (spec.on_hit.spawn.get() != nullptr) {
    script->hit_spawn_profile = profile_of_prototype("on_hit.spawn", spec.on_hit.spawn);
  }
  for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
    within_field(field_of_behavior(spec.behaviors, i), [&] {
      std::visit(BehaviorCheck(), spec.behaviors[i]);
      const auto* emit = std::get_if<Emit>(&spec.behaviors[i]);
      script->shots.push_back(emit != nullptr ? profile_of_prototype("shot", emit->shot) : nullptr);
    });
    if (auto* custom = std::get_if<Custom>(&script->behaviors[i])) {
      custom->state.clear();
      script->has_custom = true;
    }
  }
  return script;
}

void Script::describe(EntitySpec& spec) const {
  spec.behaviors = behaviors;
  spec.lifetime_ms = lifetime_ms;
  spec.character = character;
  spec.on_hit.respawn = respawn;
  spec.on_hit.spawn = hit_spawn;
}

void Script::check_needs(const BehaviorRegistry& registry,
                         FunctionRef<void(const Profile&)> check_child) const {
  if (hit_spawn_profile) {
    within_field("on_hit.spawn", [&] { check_child(*hit_spawn_profile); });
  }
  for (std::size_t i = 0; i < behaviors.size(); ++i) {
    const auto* custom = std::get_if<Custom>(&behaviors[i]);
    if (custom != nullptr && registry.find(custom->name) == nullptr) {
      throw Error(ErrorCode::not_found, field_of_behavior(behaviors, i) + ".name",
                  "no behaviour called \"" + custom->name + "\" is registered in this program");
    }
    if (shots[i]) {
      within_field(field_of_behavior(behaviors, i) + ".shot", [&] { check_child(*shots[i]); });
    }
  }
}

}  // namespace detail
}  // namespace foretick
