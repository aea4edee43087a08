#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "fake_service.hpp"
#include "http_text.hpp"
#include "transport/http_routes.hpp"

namespace foretick::server::transport {

/// A caller that sends `input`, `piece` bytes at a time, and then closes.
class MemoryChannel final : public Channel {
 public:
  std::string output;

  MemoryChannel(std::string_view input, std::size_t piece) : input_(input), piece_(piece) {}

  std::size_t receive(std::span<char> room, Instant /*deadline*/) override {
    const std::size_t size = input_.copy(room.data(), std::min(room.size(), piece_));
    input_.remove_prefix(size);
    return size;
  }

  std::size_t send(std::string_view bytes, Instant /*deadline*/) override {
    output += bytes.substr(0, piece_);
    return std::min(bytes.size(), piece_);
  }

  [[nodiscard]] bool is_abandoned() const override { return false; }

 private:
  std::string_view input_;
  std::size_t piece_;
};

/// The HTTP port without its sockets.
struct InMemory {
  FakeService service;
  Gateway gateway;

  explicit InMemory(const AccessRules& rules = {})
      : gateway(service, rules, {.max_message_mib = 1}) {}

  std::string exchange(const std::string& input, std::size_t piece = 1 << 20) {
    MemoryChannel channel(input, piece);
    serve_http(gateway, channel, "test");
    return channel.output;
  }

  /// Expects one response, and no more.
  Response ask(const std::string& input) {
    const std::vector<Response> responses = responses_in(exchange(input));
    EXPECT_EQ(responses.size(), 1U) << input.substr(0, 200);
    return responses.at(0);
  }
};

MATCHER_P2(is_error, status, code, "") {
  *result_listener << arg.status << ' ' << arg.body;
  return arg.status == status && arg.fields.at("Content-Type") == "application/json" &&
         arg.body.starts_with(R"({"code":")" + std::string(code) + '"');
}

}  // namespace foretick::server::transport
