#pragma once

// What the engine tells of a world, as messages.

#include <span>

#include "foretick/prediction.hpp"
#include "foretick/v1/observation.pb.h"

namespace foretick::server {

template <class Item>
using MessageList = google::protobuf::RepeatedPtrField<Item>;

void write_states(std::span<const EntityState> states, MessageList<v1::EntityState>& messages);
void write_packed(std::span<const EntityState> states, MessageList<v1::PackedStates>& messages);
void write_predictions(std::span<const Prediction> predictions,
                       MessageList<v1::EntityState>& messages);
void write_event_list(std::span<const Event> events, MessageList<v1::Event>& messages);

/// Those of the entities that exist.
[[nodiscard]] std::vector<EntityState> states_of(const Forecast& forecast);

void write_vector(Vec2 vector, v1::Vec2* message);

}  // namespace foretick::server
