#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "transport/interruption.hpp"

namespace foretick::server::transport {

/// The bytes of one connection. HTTP is written against this, so it also runs without a socket.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Each waits until it can move some bytes, and returns how many. It returns 0 at the deadline,
  /// and when the connection has ended.
  [[nodiscard]] virtual std::size_t receive(std::span<char> room, Instant deadline) = 0;
  [[nodiscard]] virtual std::size_t send(std::string_view bytes, Instant deadline) = 0;

  /// Whether the other side has closed. It never waits, and is safe beside the calls above.
  [[nodiscard]] virtual bool is_abandoned() const = 0;
};

}  // namespace foretick::server::transport
