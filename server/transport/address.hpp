#pragma once

#include <cstdint>
#include <string>
#include <string_view>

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

}  // namespace foretick::server::transport
