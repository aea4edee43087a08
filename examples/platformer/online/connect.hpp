#pragma once

// Calls a Foretick server by the Connect protocol, with libcurl.

#include <functional>
#include <string>
#include <string_view>

namespace platformer {

struct Server {
  std::string url;  ///< Such as "http://127.0.0.1:8080".
  std::string token;

  /// Whether it was taken.
  [[nodiscard]] bool call(const std::string& method, const std::string& request) const;

  /// Hands each reply to `take`. Gives the stream's status as JSON, or nothing if the connection
  /// failed.
  [[nodiscard]] std::string stream(const std::string& method, const std::string& request,
                                   const std::function<void(std::string_view)>& take) const;
};

}  // namespace platformer
