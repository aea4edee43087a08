#pragma once

#include <gmock/gmock.h>

#include "fake_service.hpp"
#include "http_text.hpp"
#include "memory_caller.hpp"

namespace foretick::server::transport {

/// The HTTP port without its sockets.
struct InMemory {
  FakeService service;
  EventLoop loop;
  Gateway gateway;

  explicit InMemory(const AccessRules& rules = {})
      : gateway(loop, service, rules, {.max_message_mib = 1}) {}

  /// Sends `input`, `piece` bytes at a time, and closes once the server only waits.
  std::string exchange(const std::string& input, std::size_t piece = 1 << 20) {
    MemoryCaller caller(gateway, [piece](std::size_t /*left*/) { return piece; });
    const std::string output = caller.say(input);
    return output + caller.hang_up();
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
