#pragma once

// Where a transport meets the calls that it carries.

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "service/shared_reply.hpp"
#include "service/status.hpp"

namespace google::protobuf {
class MethodDescriptor;
}  // namespace google::protobuf

namespace foretick::server {

/// What a player's token grants. Transports only pass it on.
struct Player;

/// Who makes a call.
struct Credentials {
  std::shared_ptr<const Player> player{};  ///< Null for the operator, who may do anything.
};

/// Has a call's handler resumed. It is quick, and safe from any thread, even after the call's end.
using Waker = std::function<void()>;

/// One call's messages. Nothing here waits.
class Exchange {
 public:
  virtual ~Exchange() = default;

  /// Fills an empty message with the next request. False if none is here.
  /// Throws `Error` or `CallError` for one that is malformed or too large.
  virtual bool read(google::protobuf::Message& request) = 0;

  /// Whether the caller has sent its last request, and that has been read.
  [[nodiscard]] virtual bool has_read_all() const = 0;

  /// Queues a reply. The handler is not resumed until the caller has taken all that are queued.
  virtual void write(const google::protobuf::Message& reply) = 0;
  virtual void write_shared(const SharedReply& reply) { write(reply.message()); }

  /// How long the caller took over the replies that were last queued.
  [[nodiscard]] virtual std::chrono::steady_clock::duration last_stall() const = 0;

  [[nodiscard]] virtual Waker waker() = 0;

  /// `canceled` once the caller is gone, `deadline_exceeded` once its time is up, and `ok` until
  /// then. It is asked up to once a tick, and by many threads at once, so it must be quick.
  [[nodiscard]] virtual Code interruption() = 0;
};

/// What a handler wants once it has done all that it can for now.
struct Next {
  using Time = std::chrono::steady_clock::time_point;

  /// To end its call with `ok`.
  [[nodiscard]] static Next end() { return {.ends = true}; }

  /// To be resumed when a request comes or it is woken, and by `latest` in any case.
  [[nodiscard]] static Next wait(Time latest = Time::max()) { return {.latest = latest}; }

  bool ends = false;
  Time latest = Time::max();
};

/// One call's work. Between its steps it has no thread.
class Handler {
 public:
  virtual ~Handler() = default;

  /// Takes a step, on a thread that it may keep to compute, or to wait for a world or the disk. It
  /// returns rather than wait for its caller or for news, and throws to fail the call.
  ///
  /// Steps never overlap, and one may come for no reason. The first comes once the request is here,
  /// or at once if the call takes a stream of them. One follows an interruption, and must throw.
  [[nodiscard]] virtual Next resume() = 0;

  /// Hands over what counts the call against its caller's own limits, to be kept until the replies
  /// have left.
  [[nodiscard]] virtual std::shared_ptr<const void> take_admission() { return nullptr; }
};

/// Safe from many threads. Both calls come before any request is read, on a thread that serves
/// other callers too, so they must be quick.
class Service {
 public:
  virtual ~Service() = default;

  /// Whose a token is that is not the operator's. Throws CallError{unauthenticated} if nobody's.
  [[nodiscard]] virtual Credentials identify(std::string_view token) = 0;

  /// Starts a call of `foretick.v1.WorldService`, or throws to refuse it. The exchange outlives the
  /// handler.
  [[nodiscard]] virtual std::unique_ptr<Handler> open(
      const google::protobuf::MethodDescriptor& method, const Credentials& credentials,
      Exchange& exchange) = 0;
};

}  // namespace foretick::server
