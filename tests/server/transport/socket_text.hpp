#pragma once

// WebSockets as a client writes and reads them.

#include <string>
#include <vector>

#include "http_text.hpp"

namespace foretick::server::transport {

inline std::string upgrade(const std::string& fields = "", const std::string& target = "/socket") {
  return get(target,
             "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
                 fields);
}

/// By default a whole text message. Its mask is zero, which changes nothing.
inline std::string framed(const std::string& text, char flags = '\x81') {
  const std::size_t size = text.size();
  const int length_bytes = size < 126 ? 0 : (size < 65'536 ? 2 : 8);
  std::string head{flags,
                   static_cast<char>(128 + (size < 126 ? size : (size < 65'536 ? 126 : 127)))};
  for (int index = length_bytes - 1; index >= 0; --index) {
    head += static_cast<char>(size >> (8 * index));
  }
  return head + std::string(4, '\0') + text;
}

/// The messages in what a server sent, past its response if that is there. A close is "close CODE".
inline std::vector<std::string> messages_in(std::string_view bytes) {
  if (bytes.starts_with("HTTP/")) {
    bytes.remove_prefix(bytes.find("\r\n\r\n") + 4);
  }
  const auto take_number = [&](std::size_t count) {
    std::size_t number = 0;
    for (const char byte : bytes.substr(0, count)) {
      number = number * 256 + static_cast<unsigned char>(byte);
    }
    bytes = bytes.substr(count);
    return number;
  };

  std::vector<std::string> messages;
  while (!bytes.empty()) {
    const bool closes = take_number(1) == 0x88;
    std::size_t size = take_number(1);
    size = size < 126 ? size : take_number(size == 126 ? 2 : 8);
    if (closes) {
      messages.push_back("close " + std::to_string(take_number(size)));
    } else {
      messages.emplace_back(bytes.substr(0, size));
      bytes = bytes.substr(size);
    }
  }
  return messages;
}

}  // namespace foretick::server::transport
