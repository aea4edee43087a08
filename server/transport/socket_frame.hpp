#pragma once

// The JSON objects that carry calls over a WebSocket. docs/websocket.md describes them.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/status.hpp"

namespace foretick::server::transport {

using CallId = std::uint64_t;

/// What a caller sends: a token, or something about one call.
struct CallerFrame {
  std::optional<std::string> token{};
  CallId id = 0;
  std::optional<std::string> call{};
  std::optional<std::chrono::milliseconds> timeout{};
  std::optional<std::string> message{};  ///< Its JSON, which has yet to be checked.
  bool ends = false;
  bool cancels = false;
};

/// Throws `Error` or `CallError`, which quotes nothing but a key.
[[nodiscard]] CallerFrame parse_frame(std::string text);

[[nodiscard]] std::string reply_frame(CallId id, std::string_view message);

/// `message` is the reply of a unary call, or null.
[[nodiscard]] std::string end_frame(CallId id, const Status& status, const std::string* message);

/// Says why the socket is about to close.
[[nodiscard]] std::string failure_frame(const Status& status);

}  // namespace foretick::server::transport
