#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace foretick::server::transport {

struct TransportLimits {
  std::size_t max_message_mib = 64;    ///< One request, before and after decompression.
  std::size_t max_connections = 4096;  ///< On each port.
  std::size_t max_calls = 4096;        ///< At once, over both ports.

  /// For a handshake, for an HTTP request's head, and for each 64 KiB of its body.
  std::chrono::milliseconds request_timeout{10'000};

  /// For a connection without a call, and for a caller that takes none of its reply.
  std::chrono::milliseconds idle_timeout{60'000};

  [[nodiscard]] std::size_t max_message_bytes() const { return max_message_mib << 20U; }
};

struct AccessRules {
  std::optional<std::string> token{};
  bool no_auth = false;  ///< Whether to listen beyond loopback even without a token.

  /// Besides `localhost` and numeric addresses. "*" stands for any.
  std::vector<std::string> hosts{};

  /// Besides the server's own, as "https://game.example:8443".
  std::vector<std::string> origins{};
};

/// Both are PEM.
struct TlsFiles {
  std::filesystem::path certificate{};
  std::filesystem::path key{};
};

}  // namespace foretick::server::transport
