#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace foretick::server::transport {

/// The bytes of one connection. HTTP is written against this, so it also runs without a socket.
/// It belongs to the loop, which calls each `done` later. Those must keep the channel alive.
class Channel {
 public:
  /// Gets how many bytes were moved, or 0 once the connection has ended.
  using Done = std::function<void(std::size_t)>;

  virtual ~Channel() = default;

  /// Each moves some bytes. One of each may be under way, and no receive follows the end.
  virtual void receive(std::span<char> room, Done done) = 0;
  virtual void send(std::string_view bytes, Done done) = 0;

  /// Ends our side, and discards what still comes until the other side ends too. Closing on unread
  /// bytes would reset the connection, and the caller could lose its response.
  virtual void finish(std::function<void()> done) = 0;

  /// Ends the connection, and all that is under way.
  virtual void close() = 0;
};

}  // namespace foretick::server::transport
