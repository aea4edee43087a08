#include "convert/properties.hpp"

#include "convert/entity.hpp"
#include "convert/presence.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {

SetProperties from_message(const v1::SetProperties& message, const Kinds& kinds,
                           MaskReader& masks) {
  const OnHit on_hit =
      within("on_hit", [&] { return from_message(message.on_hit(), kinds, masks); });
  return {.id = message.id(),
          .motion = from_message(message.motion()),
          .gravity_scale = if_given(message.has_gravity_scale(), message.gravity_scale()),
          .linear_damping = if_given(message.has_linear_damping(), message.linear_damping()),
          .angular_damping = if_given(message.has_angular_damping(), message.angular_damping()),
          .fixed_rotation = if_given(message.has_fixed_rotation(), message.fixed_rotation()),
          .sensor = if_given(message.has_sensor(), message.sensor()),
          .one_way = if_given(message.has_one_way(), from_message(message.one_way())),
          .on_hit = if_given(message.has_on_hit(), on_hit),
          .lifetime_ms = if_given(message.has_lifetime_ms(), message.lifetime_ms()),
          .impact_threshold = if_given(message.has_impact_threshold(), message.impact_threshold()),
          .character = if_given(message.has_character(), from_message(message.character())),
          .user_data = if_given(message.has_user_data(), message.user_data()),
          .no_one_way = message.no_one_way(),
          .no_lifetime = message.no_lifetime(),
          .no_impact_threshold = message.no_impact_threshold()};
}

v1::SetProperties to_message(const SetProperties& change) {
  using Written = v1::SetProperties;
  Written message;
  message.set_id(change.id);
  if (change.motion) {
    message.set_motion(to_message(*change.motion));
  }
  if (change.on_hit) {
    *message.mutable_on_hit() = to_message(*change.on_hit);
  }
  if (change.character) {
    *message.mutable_character() = to_message(*change.character);
  }

  set_if_given(change.gravity_scale, message, &Written::set_gravity_scale);
  set_if_given(change.linear_damping, message, &Written::set_linear_damping);
  set_if_given(change.angular_damping, message, &Written::set_angular_damping);
  set_if_given(change.fixed_rotation, message, &Written::set_fixed_rotation);
  set_if_given(change.sensor, message, &Written::set_sensor);
  set_if_given(change.one_way, message, &Written::mutable_one_way);
  set_if_given(change.lifetime_ms, message, &Written::set_lifetime_ms);
  set_if_given(change.impact_threshold, message, &Written::set_impact_threshold);
  set_if_given(change.user_data, message, &Written::set_user_data);

  message.set_no_one_way(change.no_one_way);
  message.set_no_lifetime(change.no_lifetime);
  message.set_no_impact_threshold(change.no_impact_threshold);
  return message;
}

}  // namespace foretick::io::detail
