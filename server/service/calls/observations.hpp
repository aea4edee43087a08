#pragma once

// What the engine tells of a world, as messages.

#include <span>

#include "foretick/prediction.hpp"
#include "foretick/v1/entity.pb.h"
#include "foretick/v1/observation.pb.h"

namespace foretick::server {

template <class Item>
using MessageList = google::protobuf::RepeatedPtrField<Item>;

/// The schema keeps the engine's order, with 0 for no type.
constexpr v1::EventType message_of(EventType type) {
  return static_cast<v1::EventType>(static_cast<int>(type) + 1);
}

/// The reverse. Throws Error{invalid_argument}, which names `field`, for 0 or an unknown value.
[[nodiscard]] EventType event_type_of(const char* field, int type);

void write_states(std::span<const EntityState> states, MessageList<v1::EntityState>& messages);
void write_packed(std::span<const EntityState> states, MessageList<v1::PackedStates>& messages);
void write_predictions(std::span<const Prediction> predictions,
                       MessageList<v1::EntityState>& messages);
void write_event_list(std::span<const Event> events, MessageList<v1::Event>& messages);
void write_contacts(std::span<const Collision> contacts, MessageList<v1::Collision>& messages);
void write_mass_data(const MassData& data, v1::MassData& message);
void write_area(const Area& area, v1::Area& message);

void write_joint_state(const JointState& state, v1::JointState& message);
void write_states(std::span<const JointState> states, MessageList<v1::JointState>& messages);
void write_packed(std::span<const JointState> states, MessageList<v1::PackedJoints>& messages);
void write_predictions(std::span<const JointPrediction> predictions,
                       MessageList<v1::JointState>& messages);

/// Into any message that has `entities`, `joints` and `events`.
void write_forecast(const Forecast& forecast, auto& message) {
  write_predictions(forecast.entities, *message.mutable_entities());
  write_predictions(forecast.joints, *message.mutable_joints());
  write_event_list(forecast.events, *message.mutable_events());
}

/// Those of the entities, or of the joints, that exist.
template <class Predicted>
[[nodiscard]] auto states_of(const std::vector<Predicted>& predictions) {
  std::vector<typename decltype(Predicted::state)::value_type> states;
  for (const Predicted& prediction : predictions) {
    if (prediction.state) {
      states.push_back(*prediction.state);
    }
  }
  return states;
}

void write_vector(Vec2 vector, v1::Vec2* message);

}  // namespace foretick::server
