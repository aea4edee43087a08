#include "service/calls/screening.hpp"

#include <fmt/core.h>

#include "foretick/wire/wording.hpp"
#include "service/players/grant.hpp"

namespace foretick::server {

WorldPointer Call::world(const std::string& name) const {
  const Player* player = credentials.player.get();
  if (player != nullptr && name != player->world) {
    throw CallError(Code::permission_denied,
                    "world: the token is for another, " + io::in_quotes(player->world));
  }
  WorldPointer found = host.find(name, stop);
  if (player != nullptr && found->state()->charter->instance != player->instance) {
    throw CallError(Code::permission_denied, "world: the token is for an earlier one of this name");
  }
  return found;
}

void charge_batch(const Call& call, const google::protobuf::Message& request, int commands) {
  if (const Player* player = call.credentials.player.get()) {
    call.gate.charge(*player, request, std::max(commands, 1));
  }
}

std::string screen_batch(const Call& call, const Batch& batch, const WorldState& state) {
  const Player* player = call.credentials.player.get();
  if (player == nullptr) {
    return batch.request_id;
  }
  check_granted(player->grant, "commands", batch.commands);

  std::string request_id =
      batch.request_id.empty()
          ? ""
          : fmt::format("player {}: {}", player->grant.source(), batch.request_id);
  if (state.original_of({batch.commands, request_id}) == nullptr) {
    check_timely(player->grant, batch.commands, state.timeline);
  }
  return request_id;
}

void screen_question(const Call& call, const google::protobuf::Message& request, int items,
                     const std::string& world, std::optional<Tick> tick, double ms) {
  if (const Player* player = call.credentials.player.get()) {
    call.gate.charge(*player, request, items);
    const StatePointer state = call.world(world)->state();
    check_foreseeable(player->grant, time_of(state->timeline, tick, ms),
                      state->timeline.settings().tick_rate);
  }
}

int screen_plans(const Call& call, const google::protobuf::RepeatedPtrField<v1::Plan>& plans) {
  int items = plans.size();
  for (int i = 0; call.credentials.player && i < plans.size(); ++i) {
    check_granted(call.credentials.player->grant, fmt::format("plans[{}].commands", i),
                  plans[i].commands());
    items += plans[i].commands_size();
  }
  return items;
}

}  // namespace foretick::server
