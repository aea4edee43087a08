// Stepping a world, running it, and giving it commands.

#include "output/text.hpp"
#include "service/calls/arguments.hpp"
#include "text/wording.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t longest_request_id = 64;

// For `Submit` and for each message of `SubmitStream`.
template <class Reply>
Reply file_batch(Call& call, const auto& request) {
  check_count("commands", request.commands_size(), "max_commands", call.host.limits().max_commands);
  if (request.request_id().size() > longest_request_id) {
    io::detail::refuse("request_id", "is longer than 64 bytes");
  }

  Reply reply;
  const StatePointer state = call.host.find(request.world())
                                 ->submit({request.commands(), request.request_id()},
                                          *reply.mutable_receipts(), call.stop);
  reply.set_tick(state->timeline.tick());
  call.counts.commands += static_cast<std::uint64_t>(request.commands_size());
  return reply;
}

v1::SubmitStreamResponse file_or_refuse(Call& call, const v1::SubmitStreamRequest& request) {
  try {
    return file_batch<v1::SubmitStreamResponse>(call, request);
  } catch (const std::exception&) {
    check_stop(call.stop);
    const Status status = status_of_current_exception();
    v1::SubmitStreamResponse reply;
    reply.mutable_refusal()->set_code(static_cast<std::int32_t>(status.code));
    reply.mutable_refusal()->set_message(status.message);
    return reply;
  }
}

}  // namespace

v1::StepResponse step_world(Call& call, const v1::StepRequest& request) {
  if (request.has_ticks() && request.has_to_tick()) {
    io::detail::refuse("", R"(give "ticks" or "to_tick", not both)");
  }
  const char* field = request.has_to_tick() ? "to_tick" : "ticks";
  const Tick ticks = request.has_ticks() ? request.ticks() : 1;
  check_tick(field, request.has_to_tick() ? request.to_tick() : ticks);

  const auto goal = [&](Tick present) {
    const Tick last = request.has_to_tick() ? request.to_tick() : present + ticks;
    check_steps(field, last - present, call.host.limits());
    return last;
  };
  const StatePointer state = call.host.find(request.world())->step(goal, call.stop);

  v1::StepResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  return reply;
}

v1::RunResponse run_world(Call& call, const v1::RunRequest& request) {
  v1::RunResponse reply;
  reply.set_tick(call.host.find(request.world())->set_running(true, call.stop)->timeline.tick());
  return reply;
}

v1::PauseResponse pause_world(Call& call, const v1::PauseRequest& request) {
  const StatePointer state = call.host.find(request.world())->set_running(false, call.stop);
  v1::PauseResponse reply;
  reply.set_tick(state->timeline.tick());
  reply.set_hash(hash_text(state->timeline.hash()));
  return reply;
}

v1::SubmitResponse submit(Call& call, const v1::SubmitRequest& request) {
  return file_batch<v1::SubmitResponse>(call, request);
}

void submit_stream(Call& call) {
  for (v1::SubmitStreamRequest request; call.exchange.read(request); request.Clear()) {
    if (!call.exchange.write(file_or_refuse(call, request))) {
      break;
    }
  }
  check_stop(call.stop);
}

}  // namespace foretick::server
