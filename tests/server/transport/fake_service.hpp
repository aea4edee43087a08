#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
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
class FakeCall final : public Handler {
 public:
  FakeCall(std::string method, Exchange& exchange, std::function<void(Code)> note_end)
      : method_(std::move(method)), exchange_(exchange), note_end_(std::move(note_end)) {}

  Next resume() override {
    try {
      const Next next = step();
      if (next.ends) {
        note_end_(Code::ok);
      }
      return next;
    } catch (const std::exception&) {
      note_end_(status_of_current_exception().code);
      throw;
    }
  }

 private:
  Next step() {
    if (exchange_.interruption() != Code::ok) {
      throw CallError(exchange_.interruption(), "interrupted");
    }
    if (method_ == "Watch") {
      return watch();
    }
    if (method_ == "SubmitStream") {
      return count_commands();
    }
    if (method_ == "Submit") {
      only_request<v1::SubmitRequest>();
      exchange_.write(v1::SubmitResponse());
    } else {
      get_world();
    }
    return Next::end();
  }

  template <class Request>
  Request only_request() {
    Request request;
    Request another;
    if (!exchange_.read(request) || exchange_.read(another)) {
      throw CallError(Code::invalid_argument, "not one request");
    }
    return request;
  }

  // The hash is the name. "wait" works until interrupted, and "fail N TEXT" ends with code N.
  void get_world() {
    const std::string name = only_request<v1::GetWorldRequest>().world();
    if (name == "wait") {
      eventually([&] { return exchange_.interruption() != Code::ok; });
      throw CallError(exchange_.interruption(), "interrupted");
    }
    if (name.starts_with("fail ")) {
      throw CallError(static_cast<Code>(std::stoi(name.substr(5))), name);
    }

    v1::GetWorldResponse reply;
    reply.set_hash(name);
    reply.set_first_tick(7);
    exchange_.write(reply);
  }

  // Ticks 1 and 2. Then "fail" ends with `not_found`, and "quiet" waits for ever. "flood" writes as
  // fast as it may.
  Next watch() {
    const bool is_first = !watched_;
    if (is_first) {
      watched_ = only_request<v1::WatchRequest>().world();
    }
    v1::WatchResponse reply;
    if (watched_ == "flood") {
      reply.set_failure(std::string(100'000, 'x'));
      exchange_.write(reply);
      return Next::wait(std::chrono::steady_clock::now());
    }

    for (int tick = 1; is_first && tick <= 2; ++tick) {
      reply.set_tick(tick);
      exchange_.write(reply);
    }
    if (watched_ == "fail") {
      throw CallError(Code::not_found, "gone");
    }
    return watched_ == "quiet" ? Next::wait() : Next::end();
  }

  // Each reply's tick is the number of commands in its request.
  Next count_commands() {
    for (v1::SubmitStreamRequest request; exchange_.read(request); request.Clear()) {
      v1::SubmitStreamResponse reply;
      reply.set_tick(request.commands_size());
      exchange_.write(reply);
    }
    return exchange_.has_read_all() ? Next::end() : Next::wait();
  }

  std::string method_;
  Exchange& exchange_;
  std::function<void(Code)> note_end_;
  std::optional<std::string> watched_;
};

class FakeService final : public Service {
 public:
  std::atomic<int> begun = 0;
  std::atomic<int> ended = 0;
  std::atomic<Code> last_code = Code::ok;
  std::optional<std::string> guest_token;

  Credentials identify(std::string_view token) override {
    return token == guest_token ? Credentials()
                                : throw CallError(Code::unauthenticated, "the token is wrong");
  }

  std::unique_ptr<Handler> open(const google::protobuf::MethodDescriptor& method,
                                const Credentials& /*credentials*/, Exchange& exchange) override {
    ++begun;
    return std::make_unique<FakeCall>(method.name(), exchange, [this](Code code) {
      last_code = code;
      ++ended;
    });
  }
};

}  // namespace foretick::server::transport
