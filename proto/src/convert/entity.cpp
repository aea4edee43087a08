#include "convert/entity.hpp"

#include "convert/behavior.hpp"
#include "convert/presence.hpp"
#include "convert/shape.hpp"
#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

const Kind& find_kind(const Kinds& kinds, const std::string& name) {
  if (const auto found = kinds.find(name); found != kinds.end()) {
    return found->second;
  }

  std::vector<std::string> known;
  for (const auto& kind : kinds) {
    known.push_back(kind.first);
  }
  refuse("kind", "unknown kind " + in_quotes(name) + "; " + suggestion(name, known));
}

}  // namespace

std::optional<Motion> from_message(v1::Motion motion) {
  switch (motion) {
    case v1::MOTION_UNSPECIFIED:
      return std::nullopt;
    case v1::MOTION_DYNAMIC:
      return Motion::dynamic;
    case v1::MOTION_KINEMATIC:
      return Motion::kinematic;
    case v1::MOTION_STATIC:
      return Motion::fixed;
    case v1::MOTION_CHARACTER:
      return Motion::character;
    default:
      refuse("motion", "unknown value " + std::to_string(motion));
  }
}

v1::Motion to_message(Motion motion) {
  switch (motion) {
    case Motion::dynamic:
      return v1::MOTION_DYNAMIC;
    case Motion::kinematic:
      return v1::MOTION_KINEMATIC;
    case Motion::fixed:
      return v1::MOTION_STATIC;
    case Motion::character:
      return v1::MOTION_CHARACTER;
  }
  refuse("motion", "is not a value of Motion");
}

OnHit from_message(const v1::OnHit& message, const Kinds& kinds, MaskReader& masks) {
  OnHit on_hit{.destroy = message.destroy(),
               .layers = if_given(message.has_layers(), from_message(message.layers()))};
  if (message.has_respawn()) {
    const v1::Area& area = message.respawn();
    on_hit.respawn = Area{required("respawn.min", area.has_min(), area.min()),
                          required("respawn.max", area.has_max(), area.max())};
  }
  if (message.has_spawn()) {
    on_hit.spawn =
        within("spawn", [&] { return Prototype(from_message(message.spawn(), kinds, masks)); });
  }
  return on_hit;
}

v1::OnHit to_message(const OnHit& on_hit) {
  v1::OnHit message;
  message.set_destroy(on_hit.destroy);
  if (on_hit.layers) {
    *message.mutable_layers() = to_message(*on_hit.layers);
  }
  if (on_hit.respawn) {
    *message.mutable_respawn()->mutable_min() = to_message(on_hit.respawn->min);
    *message.mutable_respawn()->mutable_max() = to_message(on_hit.respawn->max);
  }
  if (const EntitySpec* spawn = on_hit.spawn.get()) {
    *message.mutable_spawn() = within("on_hit.spawn", [&] { return to_message(*spawn); });
  }
  return message;
}

Character from_message(const v1::Character& message) {
  return {.max_slope = message.has_max_slope() ? message.max_slope() : Character().max_slope,
          .step_height = message.step_height(),
          .walk = message.walk(),
          .push_force = if_given(message.has_push_force(), message.push_force()),
          .has_weight = message.has_weight(),
          .blocks = message.blocks()};
}

v1::Character to_message(const Character& character) {
  v1::Character message;
  message.set_max_slope(character.max_slope);
  message.set_step_height(character.step_height);
  message.set_walk(character.walk);
  set_if_given(character.push_force, message, &v1::Character::set_push_force);
  message.set_has_weight(character.has_weight);
  message.set_blocks(character.blocks);
  return message;
}

EntitySpec overlay(EntitySpec entity, const v1::Entity& message, const Kinds& kinds,
                   MaskReader& masks) {
  const auto take = [](auto& field, bool given, const auto& value) {
    if (given) {
      field = value;
    }
  };

  take(entity.id, message.has_id(), message.id());
  take(entity.name, message.has_name(), message.name());
  take(entity.user_data, message.has_user_data(), message.user_data());

  if (message.has_shape()) {
    entity.shape = within("shape", [&] { return from_message(message.shape(), masks); });
  }
  take(entity.position, message.has_position(), from_message(message.position()));
  take(entity.velocity, message.has_velocity(), from_message(message.velocity()));
  take(entity.angle, message.has_angle(), message.angle());
  take(entity.angular_velocity, message.has_angular_velocity(), message.angular_velocity());
  entity.motion = from_message(message.motion()).value_or(entity.motion);

  take(entity.mass, message.has_mass(), message.mass());
  take(entity.density, message.has_density(), message.density());
  take(entity.gravity_scale, message.has_gravity_scale(), message.gravity_scale());
  take(entity.linear_damping, message.has_linear_damping(), message.linear_damping());
  take(entity.angular_damping, message.has_angular_damping(), message.angular_damping());
  take(entity.fixed_rotation, message.has_fixed_rotation(), message.fixed_rotation());

  take(entity.restitution, message.has_restitution(), message.restitution());
  take(entity.friction, message.has_friction(), message.friction());
  take(entity.rolling_resistance, message.has_rolling_resistance(), message.rolling_resistance());
  take(entity.surface_speed, message.has_surface_speed(), message.surface_speed());
  take(entity.impact_threshold, message.has_impact_threshold(), message.impact_threshold());
  take(entity.sensor, message.has_sensor(), message.sensor());

  take(entity.layer, message.has_layer(), message.layer());
  take(entity.collides_with, message.has_collides_with(), from_message(message.collides_with()));
  take(entity.group, message.has_group(), message.group());
  take(entity.collidable, message.has_collidable(), message.collidable());

  if (message.has_on_hit()) {
    entity.on_hit = within("on_hit", [&] { return from_message(message.on_hit(), kinds, masks); });
  }
  take(entity.lifetime_ms, message.has_lifetime_ms(), message.lifetime_ms());
  take(entity.behaviors, message.has_behaviors(), from_message(message.behaviors(), kinds, masks));
  for (const auto& input : message.inputs()) {
    entity.inputs[input.first] = input.second;
  }

  take(entity.one_way, message.has_one_way(), from_message(message.one_way()));
  take(entity.character, message.has_character(), from_message(message.character()));
  return entity;
}

EntitySpec from_message(const v1::Entity& message, const Kinds& kinds, MaskReader& masks) {
  check_given_id(message.has_id(), message.id());

  Kind kind = message.has_kind() ? find_kind(kinds, message.kind()) : Kind{.has_shape = false};
  if (!message.has_shape() && !kind.has_shape) {
    refuse("shape", message.has_kind()
                        ? "is missing, and kind " + in_quotes(message.kind()) + " has none"
                        : R"(is missing; give a kind, or one such as {"circle": {"radius": 1}})");
  }
  return overlay(std::move(kind.entity), message, kinds, masks);
}

v1::Entity to_message(const EntitySpec& entity) {
  v1::Entity message;
  if (entity.id != 0) {
    message.set_id(entity.id);
  }
  message.set_name(checked_text("name", entity.name));
  message.set_user_data(entity.user_data);

  *message.mutable_shape() = to_message(entity.shape);
  *message.mutable_position() = to_message(entity.position);
  *message.mutable_velocity() = to_message(entity.velocity);
  message.set_angle(entity.angle);
  message.set_angular_velocity(entity.angular_velocity);
  message.set_motion(to_message(entity.motion));

  if (entity.mass) {
    message.set_mass(*entity.mass);
  }
  message.set_density(entity.density);
  message.set_gravity_scale(entity.gravity_scale);
  message.set_linear_damping(entity.linear_damping);
  message.set_angular_damping(entity.angular_damping);
  message.set_fixed_rotation(entity.fixed_rotation);

  message.set_restitution(entity.restitution);
  message.set_friction(entity.friction);
  message.set_rolling_resistance(entity.rolling_resistance);
  message.set_surface_speed(entity.surface_speed);
  set_if_given(entity.impact_threshold, message, &v1::Entity::set_impact_threshold);
  message.set_sensor(entity.sensor);

  message.set_layer(checked_text("layer", entity.layer));
  if (entity.collides_with) {
    *message.mutable_collides_with() = to_message(*entity.collides_with);
  }
  message.set_group(entity.group);
  message.set_collidable(entity.collidable);

  *message.mutable_on_hit() = to_message(entity.on_hit);
  if (entity.lifetime_ms) {
    message.set_lifetime_ms(*entity.lifetime_ms);
  }
  *message.mutable_behaviors() = to_message(entity.behaviors);
  *message.mutable_inputs() = to_message(entity.inputs);

  if (entity.one_way) {
    *message.mutable_one_way() = to_message(*entity.one_way);
  }
  *message.mutable_character() = to_message(entity.character);
  return message;
}

std::vector<std::string> from_message(const v1::LayerList& message) {
  return {message.names().begin(), message.names().end()};
}

v1::LayerList to_message(const std::vector<std::string>& layers) {
  v1::LayerList message;
  for (const std::string& layer : layers) {
    message.add_names(checked_text("layer", layer));
  }
  return message;
}

std::string checked_text(const char* field, const std::string& text) {
  if (!is_utf8(text)) {
    refuse(field, "must be UTF-8 to be saved or sent");
  }
  return text;
}

}  // namespace foretick::io::detail
