#include "transport/http_connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include "text/wording.hpp"

namespace foretick::server::transport {
namespace {

// A body must bring this much in each request timeout.
constexpr std::size_t stride_bytes = std::size_t{64} * 1024;

// How long after a call's deadline the news of it may take to send.
constexpr std::chrono::seconds deadline_grace{1};

std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT",
                                     gmtime_r(&now, &parts))};
}

}  // namespace

HttpConnection::HttpConnection(Channel& channel, const TransportLimits& limits)
    : channel_(channel), limits_(limits) {}

bool HttpConnection::next_request() {
  const bool is_first = !parser_;
  if (!is_first && !(reusable_ && parser_->is_done())) {
    return false;
  }
  parser_.emplace();
  body_.clear();
  body_.shrink_to_fit();
  fields_.clear();
  deadline_ = never;
  responded_ = false;
  reusable_ = false;

  const auto patience = is_first ? limits_.request_timeout : limits_.idle_timeout;
  if (input_.empty() && !receive(Clock::now() + patience)) {
    return false;
  }
  const Instant deadline = Clock::now() + limits_.request_timeout;
  while (!parser_->take_head(input_)) {
    if (!receive(deadline)) {
      if (input_.empty()) {
        return false;
      }
      give_up_reading(deadline);
    }
  }

  reusable_ = request().keep_alive;
  owes_continue_ =
      !request().is_http_1_0 && io::detail::lower_case(request().field("expect")) == "100-continue";
  return true;
}

std::string HttpConnection::read_body(std::size_t size) {
  Instant deadline = Clock::now() + limits_.request_timeout;
  std::size_t milestone = body_.size() + stride_bytes;
  while (body_.size() < size && !parser_->is_done()) {
    receive_body(deadline);
    if (body_.size() >= milestone) {
      deadline = Clock::now() + limits_.request_timeout;
      milestone = body_.size() + stride_bytes;
    }
  }

  if (body_.size() <= size) {
    return std::exchange(body_, {});
  }
  std::string front = body_.substr(0, size);
  body_.erase(0, size);
  return front;
}

bool HttpConnection::await_body() {
  while (body_.empty() && !parser_->is_done()) {
    receive_body(never);
  }
  return !body_.empty();
}

bool HttpConnection::receive(Instant deadline) {
  std::array<char, 16384> block;  // As large as a TLS record.
  const std::size_t size = channel_.receive(block, deadline);
  input_.append(block.data(), size);
  return size > 0;
}

// Parses what has come or, if that brings nothing, waits for more.
void HttpConnection::receive_body(Instant deadline) {
  const bool reusable = std::exchange(reusable_, false);  // It stays so if this throws.
  const std::size_t had = body_.size();
  parser_->take_body(input_, body_);

  if (body_.size() == had && !parser_->is_done()) {
    if (std::exchange(owes_continue_, false) && !responded_) {
      send("HTTP/1.1 100 Continue\r\n\r\n");
    }
    if (!receive(std::min(deadline, deadline_))) {
      give_up_reading(deadline);
    }
  }
  reusable_ = reusable && !broken_;
}

void HttpConnection::give_up_reading(Instant deadline) {
  if (Clock::now() >= deadline_) {
    throw CallError(Code::deadline_exceeded, "the deadline passed before the request had come");
  }
  if (Clock::now() >= deadline) {
    slow_ = true;
    throw HttpError(408, Code::deadline_exceeded,
                    "the request came too slowly; see --request-timeout-ms");
  }
  throw CallError(Code::canceled, "the connection ended inside a request");
}

void HttpConnection::add_field(std::string_view name, std::string_view value) {
  fields_.append(name).append(": ").append(value).append("\r\n");
}

// A body that nobody read costs the connection, unless all of it is here already.
void HttpConnection::check_for_unread_body() {
  try {
    if (reusable_) {
      parser_->take_body(input_, body_);
    }
    reusable_ = reusable_ && parser_->is_done();
  } catch (const HttpError&) {
    reusable_ = false;
  }
}

std::string HttpConnection::start_response(int status, std::string_view content_type) {
  responded_ = true;
  add_field("Date", http_date());
  if (!content_type.empty()) {
    add_field("Content-Type", content_type);
  }
  if (!reusable_) {
    add_field("Connection", "close");
  }
  return fmt::format("HTTP/1.1 {} {}\r\n{}\r\n", status, reason_phrase(status), fields_);
}

void HttpConnection::respond(int status, std::string_view content_type, std::string_view body) {
  check_for_unread_body();
  add_field("Content-Length", std::to_string(body.size()));
  std::string bytes = start_response(status, content_type);
  if (request().method != "HEAD") {
    bytes += body;
  }
  send(bytes);
}

bool HttpConnection::stream(std::string_view content_type, std::string_view piece, bool is_last) {
  if (is_last) {
    check_for_unread_body();
  }

  // HTTP/1.0 has no chunks: there the end of the connection is the end of the response.
  const bool chunked = !request().is_http_1_0;
  std::string bytes;
  if (!responded_) {
    if (chunked) {
      add_field("Transfer-Encoding", "chunked");
    }
    add_field("X-Accel-Buffering", "no");  // Or nginx would hold the pieces back.
    bytes = start_response(200, content_type);
  }

  if (chunked) {
    bytes += fmt::format("{:x}\r\n", piece.size());
    bytes.append(piece).append(is_last ? "\r\n0\r\n\r\n" : "\r\n");
  } else {
    bytes += piece;
  }
  return send(bytes);
}

bool HttpConnection::send(std::string_view bytes) {
  const Instant latest =
      deadline_ == never ? never : std::max(deadline_, Clock::now()) + deadline_grace;
  while (!bytes.empty() && !broken_) {
    const Instant patience = Clock::now() + limits_.idle_timeout;
    const std::size_t sent = channel_.send(bytes, std::min(patience, latest));
    bytes.remove_prefix(sent);
    if (sent == 0) {
      broken_ = true;
      reusable_ = false;
      slow_ = Clock::now() >= patience;
    }
  }
  return !broken_;
}

}  // namespace foretick::server::transport
