#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "service/shared_reply.hpp"
#include "service/status.hpp"
#include "transport/net/event_loop.hpp"
#include "transport/size_limit.hpp"

namespace foretick::server::transport {

/// A request as it came. It is decoded in its handler's step, since that can take long.
struct Request {
  /// Stands for one that could not be received.
  [[nodiscard]] static Request failed(const std::exception_ptr& failure);

  std::size_t size = 0;
  std::function<void(SizeLimit, google::protobuf::Message&)> decode{};
};

/// One protocol's side of a call. It reports to the call's `OpenCall`, but never from inside these.
/// They come from any thread, and must be quick.
class Carrier {
 public:
  virtual ~Carrier() = default;

  /// Asks for one more request, which leads to `deliver` or `end_requests`.
  virtual void receive() = 0;

  /// Queues a reply of a stream, which leads to `note_sent` or `cancel`.
  virtual void send(Bytes reply) = 0;

  /// Comes last. `reply` is that of a unary call which succeeded, or else null. The carrier keeps
  /// its `OpenCall` until all has been sent.
  virtual void finish(Status status, Bytes reply) = 0;
};

/// For a carrier that may only be used, and destroyed, on the loop.
[[nodiscard]] std::shared_ptr<Carrier> on_loop(EventLoop& loop, std::shared_ptr<Carrier> carrier);

}  // namespace foretick::server::transport
