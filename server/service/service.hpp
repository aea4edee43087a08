#pragma once

// Where a transport meets the calls that it carries.

#include "service/status.hpp"

namespace google::protobuf {
class Message;
class MethodDescriptor;
}  // namespace google::protobuf

namespace foretick::server {

/// One call's messages. Its handler has a thread to itself, so reads and writes may block.
class Exchange {
 public:
  virtual ~Exchange() = default;

  /// Fills an empty message with the next request. False if there are no more.
  /// Throws `Error` or `CallError` for one that is malformed or too large.
  virtual bool read(google::protobuf::Message& request) = 0;

  /// Blocks while the caller is not reading. False if the caller is gone.
  virtual bool write(const google::protobuf::Message& reply) = 0;

  /// Whether another thread may write while the handler's own reads.
  [[nodiscard]] virtual bool is_duplex() const { return false; }

  /// `canceled` once the caller is gone, `deadline_exceeded` once its time is up, and `ok` until
  /// then. It is asked up to once a tick, and by many threads at once, so it must be quick.
  [[nodiscard]] virtual Code interruption() = 0;
};

class Service {
 public:
  virtual ~Service() = default;

  /// Carries out a call of `foretick.v1.WorldService`. Safe from many threads, and never throws.
  [[nodiscard]] virtual Status handle(const google::protobuf::MethodDescriptor& method,
                                      Exchange& exchange) = 0;
};

}  // namespace foretick::server
