#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foretick::server::transport {

struct ResponseHead {
  int status = 200;
  bool keep_alive = true;
  bool is_chunked = false;
  std::optional<std::size_t> content_length{};
  std::vector<std::pair<std::string, std::string>> fields{};

  /// As HTTP/1.1, with the date.
  [[nodiscard]] std::string text() const;
};

/// Adds a piece of a chunked body, which is not empty, and after the last one the body's end.
void append_chunk(std::string& bytes, std::string_view piece, bool is_last);

}  // namespace foretick::server::transport
