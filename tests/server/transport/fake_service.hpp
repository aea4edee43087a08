#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

#include "foretick/v1/service.pb.h"
#include "service/service.hpp"

namespace foretick::server::transport {

/// Waits for what another thread is about to bring about. False after a very long time.
inline bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

/// Answers four calls. What it does is chosen by the world's name.
class FakeService final : public Service {
 public:
  std::atomic<int> begun = 0;
  std::atomic<int> ended = 0;
  std::atomic<Code> last_code = Code::ok;

  Status handle(const google::protobuf::MethodDescriptor& method, Exchange& exchange) override {
    ++begun;
    Status status;
    try {
      if (method.name() == "Watch") {
        watch(exchange);
      } else if (method.name() == "SubmitStream") {
        count_commands(exchange);
      } else if (method.name() == "Submit") {
        only_request<v1::SubmitRequest>(exchange);
        exchange.write(v1::SubmitResponse());
      } else {
        get_world(exchange);
      }
    } catch (const std::exception&) {
      status = status_of_current_exception();
    }
    last_code = status.code;
    ++ended;
    return status;
  }

 private:
  template <class Request>
  static Request only_request(Exchange& exchange) {
    Request request;
    Request another;
    if (!exchange.read(request) || exchange.read(another)) {
      throw CallError(Code::invalid_argument, "not one request");
    }
    return request;
  }

  // The hash is the name. "wait" waits to be interrupted, and "fail N TEXT" ends with code N.
  static void get_world(Exchange& exchange) {
    const std::string name = only_request<v1::GetWorldRequest>(exchange).world();
    if (name == "wait") {
      eventually([&] { return exchange.interruption() != Code::ok; });
      throw CallError(exchange.interruption(), "interrupted");
    }
    if (name.starts_with("fail ")) {
      throw CallError(static_cast<Code>(std::stoi(name.substr(5))), name);
    }

    v1::GetWorldResponse reply;
    reply.set_hash(name);
    reply.set_first_tick(7);
    exchange.write(reply);
  }

  // Ticks 1 and 2. "flood" writes until that fails, and "fail" then ends with `not_found`.
  static void watch(Exchange& exchange) {
    const std::string name = only_request<v1::WatchRequest>(exchange).world();
    v1::WatchResponse reply;
    if (name == "flood") {
      reply.set_failure(std::string(100'000, 'x'));
      while (exchange.write(reply)) {
      }
      throw CallError(exchange.interruption(), "could not write");
    }

    for (const int tick : {1, 2}) {
      reply.set_tick(tick);
      exchange.write(reply);
    }
    if (name == "fail") {
      throw CallError(Code::not_found, "gone");
    }
  }

  // Each reply's tick is the number of commands in its request.
  static void count_commands(Exchange& exchange) {
    for (v1::SubmitStreamRequest request; exchange.read(request); request.Clear()) {
      v1::SubmitStreamResponse reply;
      reply.set_tick(request.commands_size());
      exchange.write(reply);
    }
  }
};

}  // namespace foretick::server::transport
