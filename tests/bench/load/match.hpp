#pragma once

#include <atomic>

#include "foretick/v1/service.pb.h"
#include "load/connection.hpp"
#include "load/input_timer.hpp"
#include "workloads/random.hpp"

namespace foretick::bench {

inline constexpr int match_entities = 200;
inline constexpr int match_tick_rate = 60;
inline constexpr int match_future_ms = 500;
inline constexpr int match_watch_rate = 20;

/// What the clients of all matches have received.
struct Traffic {
  std::atomic<std::uint64_t> receipts = 0;
  std::atomic<std::uint64_t> updates = 0;
  std::atomic<std::uint64_t> faults = 0;  ///< Refusals, short updates and streams that ended.
  std::atomic<int> seated = 0;  ///< Spectators that have had their first update, or have failed.
  Latencies input_to_update;
};

[[nodiscard]] std::string match_name(int index);
[[nodiscard]] v1::WatchRequest watch_request(int index, int rate);

/// One world and its client, which streams inputs and watches on a connection of its own.
/// Once it has started, only the thread that empties its queue may use it.
class Match {
 public:
  /// Creates the world, paused.
  Match(const std::string& address, int index, Traffic& traffic);

  /// Runs the world and opens both streams.
  void start(grpc::CompletionQueue& queue);

  /// Steers an entity, without waiting for earlier inputs' receipts.
  void send_input(Instant due);

  /// Ends both streams. It must live until the queue is empty, and `on_` functions must not run.
  void cancel();

 private:
  void write_next_input();
  void count(std::atomic<std::uint64_t>& counter, bool is_sound);

  Connection connection_;
  Traffic& traffic_;
  workloads::Random random_;
  InputTimer timer_;

  grpc::ClientContext input_context_;
  std::unique_ptr<Stream> inputs_;
  v1::SubmitStreamRequest input_;
  v1::SubmitStreamResponse receipt_;
  bool is_writing_ = true;  // A stream takes one write at a time, and none while it starts.
  int inputs_owed_ = 0;

  grpc::ClientContext watch_context_;
  std::unique_ptr<Stream> updates_;
  v1::WatchRequest watch_;
  v1::WatchResponse update_;

  Completion on_inputs_open_;
  Completion on_written_;
  Completion on_receipt_;
  Completion on_watch_open_;
  Completion on_watch_asked_;
  Completion on_update_;
};

}  // namespace foretick::bench
