#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "service/status.hpp"

namespace foretick::server::transport {

/// Refuses a request with an HTTP status that says more than its code's would.
class HttpError : public CallError {
 public:
  HttpError(int status, Code code, const std::string& message)
      : CallError(code, message), status_(status) {}

  [[nodiscard]] int status() const noexcept { return status_; }

 private:
  int status_;
};

struct RequestHead {
  std::string method{};
  std::string path{};
  std::string query{};
  bool is_http_1_0 = false;
  bool keep_alive = false;
  std::optional<std::uint64_t> content_length{};

  /// By lower-case name. The values of a repeated field are joined with commas.
  std::map<std::string, std::string, std::less<>> fields{};

  /// Empty if it is missing.
  [[nodiscard]] std::string_view field(std::string_view name) const;
};

/// Parses one request. Each `take` uses up the front of `input`, and throws `HttpError` if that is
/// malformed or too long.
class RequestParser {
 public:
  RequestParser();
  ~RequestParser();

  /// False, with nothing lost, until `input` holds the whole head.
  bool take_head(std::string& input);

  /// Appends what there is of the body, without the framing of chunks.
  void take_body(std::string& input, std::string& body);

  [[nodiscard]] const RequestHead& head() const { return head_; }
  [[nodiscard]] bool is_done() const;

 private:
  class Beast;

  void copy_head();

  std::unique_ptr<Beast> beast_;
  RequestHead head_;
  std::size_t searched_ = 0;
};

}  // namespace foretick::server::transport
