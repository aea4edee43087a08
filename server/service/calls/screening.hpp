#pragma once

// Holds a player's requests to its token. Each of these lets the operator's pass.

#include "service/calls/arguments.hpp"

namespace foretick::server {

/// Counts a batch toward the player's rate. That is once, however often filing it is tried.
void charge_batch(const Call& call, const google::protobuf::Message& request, int commands);

/// For a batch that is about to be filed in that state. Gives the request id to file it under,
/// which no other player's can equal.
[[nodiscard]] std::string screen_batch(const Call& call, const Batch& batch,
                                       const WorldState& state);

void screen_question(const Call& call, const google::protobuf::Message& request, int items,
                     const std::string& world, std::optional<Tick> tick, double ms);

/// Gives how many plans and commands there are.
[[nodiscard]] int screen_plans(const Call& call,
                               const google::protobuf::RepeatedPtrField<v1::Plan>& plans);

/// For any unary request. It looks at those that ask about a time in a world.
void screen(const Call& call, const auto& request) {
  if constexpr (requires { request.world(), request.tick(), request.ms(); }) {
    int items = 0;
    if constexpr (requires { request.plans(); }) {
      items += screen_plans(call, request.plans());
    }
    if constexpr (requires { request.questions(); }) {
      items += request.questions_size();
    }
    screen_question(call, request, items, request.world(),
                    request.has_tick() ? std::optional(request.tick()) : std::nullopt,
                    request.ms());
  }
}

}  // namespace foretick::server
