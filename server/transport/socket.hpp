#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "transport/interruption.hpp"

namespace foretick::server::transport {

struct Address {
  std::string host{};  ///< A name or a number. IPv6 has no brackets here.
  std::uint16_t port = 0;

  /// "127.0.0.1:8080" or "[::1]:8080".
  [[nodiscard]] std::string text() const;

  /// With a number for its host. Throws Error{not_found} for an unknown name.
  [[nodiscard]] Address resolved() const;

  /// Only a number can be: a name may come to mean something else.
  [[nodiscard]] bool is_loopback() const;

  /// Where this machine reaches a server that listens here: loopback in place of a wildcard.
  [[nodiscard]] Address reachable() const;
};

/// Reads HOST:PORT, [IPV6]:PORT, or a PORT on loopback. Throws Error{invalid_argument}.
[[nodiscard]] Address parse_address(std::string_view text);

/// Owns a TCP socket that never blocks.
class Socket {
 public:
  /// Each throws `Error`. Its code is `already_exists` if another program has the port.
  [[nodiscard]] static Socket listen_on(const Address& address);
  [[nodiscard]] static Socket connect_to(const Address& address, Instant deadline);

  explicit Socket(int descriptor = -1) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(other.release()) {}
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  [[nodiscard]] explicit operator bool() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }

  /// A connection that is waiting, with TCP_NODELAY set. None if that fails.
  [[nodiscard]] Socket accept() const;

  /// Waits for any of `poll`'s events, or for the connection's end. False at the deadline.
  [[nodiscard]] bool wait_for(short events, Instant deadline) const;

  /// These are numeric.
  [[nodiscard]] Address local_address() const;
  [[nodiscard]] Address peer_address() const;

 private:
  int descriptor_;
};

}  // namespace foretick::server::transport
