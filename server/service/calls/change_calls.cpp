// Stepping a world, and running it on the clock.

#include "foretick/wire/wording.hpp"
#include "output/text.hpp"
#include "service/calls/arguments.hpp"

namespace foretick::server {

v1::StepResponse step_world(Call& call, const v1::StepRequest& request) {
  if (request.has_ticks() && request.has_to_tick()) {
    io::refuse("", R"(give "ticks" or "to_tick", not both)");
  }
  const char* field = request.has_to_tick() ? "to_tick" : "ticks";
  const Tick ticks = request.has_ticks() ? request.ticks() : 1;
  check_tick(field, request.has_to_tick() ? request.to_tick() : ticks);

  const auto goal = [&](Tick present) {
    const Tick last = request.has_to_tick() ? request.to_tick() : present + ticks;
    check_steps(field, last - present, call.host.limits());
    return last;
  };
  const StatePointer state = call.world(request.world())->step(goal, call.stop);

  v1::StepResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  return reply;
}

v1::RunResponse run_world(Call& call, const v1::RunRequest& request) {
  v1::RunResponse reply;
  reply.set_tick(call.world(request.world())->set_running(true, call.stop)->timeline.tick());
  return reply;
}

v1::PauseResponse pause_world(Call& call, const v1::PauseRequest& request) {
  const StatePointer state = call.world(request.world())->set_running(false, call.stop);
  v1::PauseResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  return reply;
}

}  // namespace foretick::server
