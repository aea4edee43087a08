// Giving a world commands, by call or on a stream.

#include <algorithm>
#include <utility>

#include "foretick/wire/wording.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/screening.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t longest_request_id = 64;

/// A stream answers this many batches in one go, but none after one of over so many bytes.
constexpr std::size_t most_batches_at_once = 64;
constexpr std::size_t largest_batch_to_read_past = std::size_t{64} << 10U;

/// A batch is decoded before it is charged, so only a pause bounds the work of those that are
/// refused.
constexpr std::chrono::milliseconds pause_over_limit(100);

using StreamBatches = std::vector<v1::SubmitStreamRequest>;
using LaterReply = std::function<v1::SubmitStreamResponse()>;

/// Files a batch of `Submit` or `SubmitStream`. The result waits for the store, and gives the
/// reply.
template <class Reply>
std::function<Reply()> file_batch(Call& call, const auto& request) {
  check_count("commands", request.commands_size(), "max_commands", call.host.limits().max_commands);
  if (request.request_id().size() > longest_request_id) {
    io::refuse("request_id", "is longer than 64 bytes");
  }

  Reply reply;
  const std::shared_ptr<HostedWorld> world = call.world(request.world());
  const std::string request_id =
      screen_batch(call, {request.commands(), request.request_id()}, *world->state());
  const StatePointer state =
      world->submit({request.commands(), request_id}, *reply.mutable_receipts(), call.stop);
  reply.set_tick(state->timeline.tick());

  return [&call, world, stored = state->stored, reply = std::move(reply)] {
    world->await(stored, call.stop);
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

/// The batches as one, if they can be: they are for one world, and none may come again by its id.
std::optional<v1::SubmitStreamRequest> joined(const StreamBatches& batches) {
  const auto can_join = [&](const v1::SubmitStreamRequest& batch) {
    return batch.world() == batches.front().world() && batch.request_id().empty();
  };
  if (batches.size() < 2 || !std::ranges::all_of(batches, can_join)) {
    return std::nullopt;
  }
  v1::SubmitStreamRequest all;
  for (const v1::SubmitStreamRequest& batch : batches) {
    all.MergeFrom(batch);
  }
  return all;
}

/// Files batches with one repair. Empty, with nothing filed, if they cannot go together.
std::vector<LaterReply> file_together(Call& call, const StreamBatches& batches) {
  const std::optional<v1::SubmitStreamRequest> all = joined(batches);
  if (!all) {
    return {};
  }
  std::shared_future<v1::SubmitStreamResponse> whole;
  try {
    whole = std::async(std::launch::deferred, file_batch<v1::SubmitStreamResponse>(call, *all));
  } catch (const std::exception&) {
    return {};  // Filing them apart shows which is at fault.
  }

  std::vector<LaterReply> replies;
  int first = 0;
  for (const v1::SubmitStreamRequest& batch : batches) {
    replies.emplace_back([whole, first, count = batch.commands_size()] {
      const auto start = whole.get().receipts().begin() + first;
      v1::SubmitStreamResponse reply;
      reply.set_tick(whole.get().tick());
      reply.mutable_receipts()->Add(start, start + count);
      return reply;
    });
    first += batch.commands_size();
  }
  return replies;
}

std::vector<LaterReply> file_apart(Call& call, const StreamBatches& batches) {
  std::vector<LaterReply> replies;
  for (const v1::SubmitStreamRequest& batch : batches) {
    try {
      replies.push_back(file_batch<v1::SubmitStreamResponse>(call, batch));
    } catch (const std::exception&) {
      if (call.stop()) {
        break;
      }
      replies.emplace_back([refusal = current_refusal()] { return refusal; });
    }
  }
  return replies;
}

v1::SubmitStreamResponse once_durable(const LaterReply& reply) {
  try {
    return reply();
  } catch (const std::exception&) {
    return current_refusal();
  }
}

/// All are filed before any is waited for, so they share commits.
void answer(Call& call, const StreamBatches& batches) {
  std::vector<LaterReply> replies = file_together(call, batches);
  if (replies.empty()) {
    replies = file_apart(call, batches);
  }
  for (const LaterReply& reply : replies) {
    call.exchange.write(once_durable(reply));
  }
  check_stop(call.stop);
}

/// Empty if the caller's rate allows the batch.
std::optional<v1::SubmitStreamResponse> refusal_to_charge(const Call& call,
                                                          const v1::SubmitStreamRequest& batch) {
  try {
    charge_batch(call, batch, batch.commands_size());
    return std::nullopt;
  } catch (const Error&) {
    return current_refusal();
  }
}

/// Answers all the batches that wait in one step. So a stream that is ahead of the cores or the
/// disk costs fewer repairs and commits.
class Submitter final : public Handler {
 public:
  explicit Submitter(Call& call) : call_(call) {}

  Next resume() override {
    if (Instant::clock::now() < paused_until_) {
      return Next::wait(paused_until_);
    }
    StreamBatches batches;
    bool may_be_more = false;
    try {
      may_be_more = read_waiting(batches);
    } catch (const std::exception&) {
      answer(call_, batches);  // Those before the one that is malformed.
      throw;
    }

    answer(call_, batches);
    if (const auto refusal = std::exchange(refusal_, std::nullopt)) {
      call_.exchange.write(*refusal);
      paused_until_ = Instant::clock::now() + pause_over_limit;
    }
    if (call_.exchange.has_read_all()) {
      return Next::end();
    }
    return may_be_more ? Next::wait(Instant::clock::now()) : Next::wait();
  }

 private:
  /// True if it stopped at a limit.
  bool read_waiting(StreamBatches& batches) {
    for (v1::SubmitStreamRequest batch; call_.exchange.read(batch); batch = {}) {
      refusal_ = refusal_to_charge(call_, batch);
      if (refusal_) {
        return true;
      }
      const bool is_large = batch.ByteSizeLong() > largest_batch_to_read_past;
      batches.push_back(std::move(batch));
      if (is_large || batches.size() == most_batches_at_once) {
        return true;
      }
    }
    return false;
  }

  Call& call_;
  std::optional<v1::SubmitStreamResponse> refusal_;  // Of the batch after those that were read.
  Instant paused_until_;
};

}  // namespace

v1::SubmitResponse submit(Call& call, const v1::SubmitRequest& request) {
  charge_batch(call, request, request.commands_size());
  return file_batch<v1::SubmitResponse>(call, request)();
}

std::unique_ptr<Handler> submit_stream(Call& call) { return std::make_unique<Submitter>(call); }

}  // namespace foretick::server
