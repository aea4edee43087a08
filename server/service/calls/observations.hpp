#pragma once

// What the engine tells of a world, as messages.

#include <span>

#include "foretick/prediction.hpp"
#include "foretick/v1/observation.pb.h"

namespace foretick::server {

template <class Item>
using MessageList = google::protobuf::RepeatedPtrField<Item>;

/// The schema keeps the engine's order, with 0 for no type.
constexpr v1::EventType message_of(EventType type) {
  return static_cast<v1::EventType>(static_cast<int>(type) + 1);
}

void write_states(std::span<const EntityState> states, MessageList<v1::EntityState>& messages);
void write_packed(std::span<const EntityState> states, MessageList<v1::PackedStates>& messages);
void write_predictions(std::span<const Prediction> predictions,
                       MessageList<v1::EntityState>& messages);
void write_event_list(std::span<const Event> events, MessageList<v1::Event>& messages);

void write_joint_state(const JointState& state, v1::JointState& message);
void write_states(std::span<const JointState> states, MessageList<v1::JointState>& messages);
void write_packed(std::span<const JointState> states, MessageList<v1::PackedJoints>& messages);
void write_predictions(std::span<const JointPrediction> predictions,
                       MessageList<v1::JointState>& messages);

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
