#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

#include "transport/carrier.hpp"
#include "transport/gateway.hpp"

namespace foretick::server::transport {

/// A call between its carrier and its handler, whose steps it starts when there is cause for one.
/// Safe from many threads. It lives until the call is over, and then ignores what it is told.
class OpenCall final : public std::enable_shared_from_this<OpenCall>, private Exchange {
 public:
  OpenCall(Gateway& gateway, Caller caller, const google::protobuf::MethodDescriptor& method);

  /// Asks for no request if the gateway refuses the call.
  void start(std::shared_ptr<Carrier> carrier, std::string_view authorization);

  /// Of its caller. It is known once the call has asked for a request.
  [[nodiscard]] SizeLimit size_limit() const { return size_limit_; }

  void deliver(Request request);
  void end_requests();
  void note_sent();

  /// The caller is gone, or wants no more.
  void cancel();

 private:
  bool read(google::protobuf::Message& request) override;
  [[nodiscard]] bool has_read_all() const override;
  void write(const google::protobuf::Message& reply) override;
  void write_shared(const SharedReply& reply) override;
  [[nodiscard]] Clock::duration last_stall() const override;
  [[nodiscard]] Waker waker() override;
  [[nodiscard]] Code interruption() override;

  void interrupt(Code code);
  void wake();
  void ring();
  void send(Bytes reply);
  void step();
  void rest(Instant latest);
  void finish(const Status& outcome);

  // These need the lock.
  void receive_if_room();
  void step_if_due();
  void answer_if_overdue();

  Gateway& gateway_;
  Caller caller_;
  const google::protobuf::MethodDescriptor& method_;
  Instant start_ = Clock::now();
  std::atomic<Code> interruption_ = Code::ok;  // Its first reason stays.

  // For the step that is under way.
  Gateway::Place place_;
  std::shared_ptr<const void> admission_;
  SizeLimit size_limit_;
  std::unique_ptr<Handler> handler_;
  Bytes unary_reply_;

  mutable std::mutex mutex_;
  std::shared_ptr<Carrier> carrier_;  // Null once the caller has been answered.
  std::optional<Alarm> alarm_;
  bool is_stepping_ = true;  // `start` counts as a step.
  bool has_stepped_ = false;
  bool is_due_ = true;

  std::deque<Request> requests_;
  bool is_receiving_ = false;
  bool has_received_all_ = false;

  std::size_t unsent_ = 0;
  std::size_t queued_bytes_ = 0;  // Since none were unsent.
  Instant queued_at_;
  Clock::duration stall_{};
};

}  // namespace foretick::server::transport
