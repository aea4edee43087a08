#include "service/calls/observations.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "foretick/wire/wording.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t rows_in_a_pack = 16'384;

static_assert(message_of(EventType::impact) == v1::EventType_MAX);
static_assert(static_cast<int>(Cause::message) == v1::Cause_MAX);

void write_state(const EntityState& state, v1::EntityState& message) {
  message.set_id(state.id);
  message.set_alive(true);
  write_vector(state.position, message.mutable_position());
  write_vector(state.velocity, message.mutable_velocity());
  message.set_angle(state.angle);
  message.set_angular_velocity(state.angular_velocity);
  message.set_asleep(state.asleep);
  if (state.grounded) {
    message.set_grounded(*state.grounded);
  }
  message.set_profile(state.profile);
  message.set_user_data(state.user_data);
}

void write_path_point(const PathPoint& point, v1::PathPoint& message) {
  message.set_time_ms(point.time_ms);
  write_vector(point.position, message.mutable_position());
  write_vector(point.velocity, message.mutable_velocity());
  message.set_angle(point.angle);
  message.set_jump(point.jump);
}

auto row_of(const EntityState& state) {
  const int flags = (state.asleep ? 1 : 0) + (state.grounded.value_or(false) ? 2 : 0);
  return std::array{static_cast<double>(state.id),
                    static_cast<double>(state.profile),
                    state.position.x,
                    state.position.y,
                    state.velocity.x,
                    state.velocity.y,
                    state.angle,
                    static_cast<double>(flags)};
}

auto row_of(const JointState& state) {
  return std::array{static_cast<double>(state.id),
                    static_cast<double>(state.profile),
                    static_cast<double>(state.a),
                    static_cast<double>(state.b),
                    state.anchor_a.x,
                    state.anchor_a.y,
                    state.anchor_b.x,
                    state.anchor_b.y,
                    state.force,
                    state.torque,
                    state.coordinate};
}

void pack_rows(auto states, auto& messages) {
  static_assert(std::endian::native == std::endian::little);
  for (std::size_t start = 0; start < states.size(); start += rows_in_a_pack) {
    std::string& rows = *messages.Add()->mutable_rows();
    for (const auto& state :
         states.subspan(start, std::min(rows_in_a_pack, states.size() - start))) {
      const auto row = row_of(state);
      rows.append(reinterpret_cast<const char*>(row.data()), sizeof(row));
    }
  }
}

}  // namespace

void write_vector(Vec2 vector, v1::Vec2* message) {
  message->set_x(vector.x);
  message->set_y(vector.y);
}

void write_states(std::span<const EntityState> states, MessageList<v1::EntityState>& messages) {
  for (const EntityState& state : states) {
    write_state(state, *messages.Add());
  }
}

void write_packed(std::span<const EntityState> states, MessageList<v1::PackedStates>& messages) {
  pack_rows(states, messages);
}

void write_predictions(std::span<const Prediction> predictions,
                       MessageList<v1::EntityState>& messages) {
  for (const Prediction& prediction : predictions) {
    v1::EntityState& message = *messages.Add();
    message.set_id(prediction.id);
    if (prediction.state) {
      write_state(*prediction.state, message);
    }
    for (const PathPoint& point : prediction.path) {
      write_path_point(point, *message.add_path());
    }
  }
}

void write_event_list(std::span<const Event> events, MessageList<v1::Event>& messages) {
  for (const Event& event : events) {
    v1::Event& message = *messages.Add();
    message.set_key(event.key);
    message.set_type(message_of(event.type));
    message.set_cause(static_cast<v1::Cause>(event.cause));
    message.set_a(event.a);
    message.set_b(event.b);
    message.set_tick(event.tick);
    message.set_time_ms(event.time_ms);
    write_vector(event.point, message.mutable_point());
    write_vector(event.normal, message.mutable_normal());
    message.set_impulse(event.impulse);
    message.set_code(event.code);
    message.set_value(event.value);
    message.set_joint(event.joint);
    message.set_user_data_a(event.user_data_a);
    message.set_user_data_b(event.user_data_b);
    message.set_part_a(event.part_a);
    message.set_part_b(event.part_b);
    message.set_sensed(event.sensed);
  }
}

void write_contacts(std::span<const Collision> contacts, MessageList<v1::Collision>& messages) {
  for (const Collision& contact : contacts) {
    v1::Collision& message = *messages.Add();
    message.set_other(contact.other);
    write_vector(contact.point, message.mutable_point());
    write_vector(contact.normal, message.mutable_normal());
    message.set_impulse(contact.impulse);
    message.set_part(contact.part);
    message.set_other_part(contact.other_part);
    message.set_other_user_data(contact.other_user_data);
    message.set_other_layer(contact.other_layer.value_or(""));
    message.set_sensed(contact.sensed);
  }
}

void write_mass_data(const MassData& data, v1::MassData& message) {
  message.set_mass(data.mass);
  message.set_inertia(data.inertia);
  write_vector(data.center, message.mutable_center());
}

void write_area(const Area& area, v1::Area& message) {
  write_vector(area.min, message.mutable_min());
  write_vector(area.max, message.mutable_max());
}

EventType event_type_of(const char* field, int type) {
  if (type == v1::EVENT_TYPE_UNSPECIFIED || !v1::EventType_IsValid(type)) {
    io::refuse(field, "unknown value " + std::to_string(type));
  }
  return static_cast<EventType>(type - 1);
}

void write_joint_state(const JointState& state, v1::JointState& message) {
  message.set_id(state.id);
  message.set_alive(true);
  message.set_a(state.a);
  message.set_b(state.b);
  message.set_force(state.force);
  message.set_torque(state.torque);
  message.set_coordinate(state.coordinate);
  write_vector(state.anchor_a, message.mutable_anchor_a());
  write_vector(state.anchor_b, message.mutable_anchor_b());
  message.set_profile(state.profile);
}

void write_states(std::span<const JointState> states, MessageList<v1::JointState>& messages) {
  for (const JointState& state : states) {
    write_joint_state(state, *messages.Add());
  }
}

void write_packed(std::span<const JointState> states, MessageList<v1::PackedJoints>& messages) {
  pack_rows(states, messages);
}

void write_predictions(std::span<const JointPrediction> predictions,
                       MessageList<v1::JointState>& messages) {
  for (const JointPrediction& prediction : predictions) {
    v1::JointState& message = *messages.Add();
    message.set_id(prediction.id);
    if (prediction.state) {
      write_joint_state(*prediction.state, message);
    }
  }
}

}  // namespace foretick::server
