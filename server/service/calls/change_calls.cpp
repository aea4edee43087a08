// Stepping a world, running it, and giving it commands.

#include "output/text.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/errands.hpp"
#include "text/wording.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t longest_request_id = 64;

/// The batches of one stream that may wait for the store, or for their caller to read.
constexpr std::size_t most_unanswered_batches = 64;

/// Files a batch of `Submit` or `SubmitStream`. The result waits for the store, and gives the
/// reply.
template <class Reply>
std::function<Reply()> file_batch(Call& call, const auto& request) {
  check_count("commands", request.commands_size(), "max_commands", call.host.limits().max_commands);
  if (request.request_id().size() > longest_request_id) {
    io::detail::refuse("request_id", "is longer than 64 bytes");
  }

  Reply reply;
  const std::shared_ptr<HostedWorld> world = call.host.find(request.world());
  const StatePointer state = world->submit({request.commands(), request.request_id()},
                                           *reply.mutable_receipts(), call.stop);
  reply.set_tick(state->timeline.tick());

  return [&call, world, stored = state->stored, reply = std::move(reply)] {
    world->await(stored);
    call.counts.commands += static_cast<std::uint64_t>(reply.receipts_size());
    return reply;
  };
}

v1::SubmitStreamResponse current_refusal() {
  const Status status = status_of_current_exception();
  v1::SubmitStreamResponse reply;
  reply.mutable_refusal()->set_code(static_cast<std::int32_t>(status.code));
  reply.mutable_refusal()->set_message(status.message);
  return reply;
}

/// The result writes the batch's reply, and says whether the caller is still there.
Errands::Errand file_or_refuse(Call& call, const v1::SubmitStreamRequest& request) {
  try {
    return [&call, durable_reply = file_batch<v1::SubmitStreamResponse>(call, request)] {
      v1::SubmitStreamResponse reply;
      try {
        reply = durable_reply();
      } catch (const std::exception&) {
        reply = current_refusal();
      }
      return call.exchange.write(reply);
    };
  } catch (const std::exception&) {
    check_stop(call.stop);
    return [&call, reply = current_refusal()] { return call.exchange.write(reply); };
  }
}

void file_each(Call& call, const std::function<bool(Errands::Errand)>& answer) {
  v1::SubmitStreamRequest request;
  while (call.exchange.read(request) && answer(file_or_refuse(call, request))) {
    request.Clear();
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
  return file_batch<v1::SubmitResponse>(call, request)();
}

void submit_stream(Call& call) {
  if (call.host.store() != nullptr && call.exchange.is_duplex()) {
    // Reading on lets a stream's batches share commits, so the disk's latency is not its rate.
    Errands replies(most_unanswered_batches);
    file_each(call, [&](Errands::Errand reply) { return replies.add(std::move(reply)); });
    replies.finish();
  } else {
    file_each(call, [](const Errands::Errand& reply) { return reply(); });
  }
  check_stop(call.stop);
}

}  // namespace foretick::server
