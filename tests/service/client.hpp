#pragma once

// Calls a service in this process, with requests written as JSON.

#include <gmock/gmock.h>

#include <cmath>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <sstream>
#include <thread>

#include "foretick/v1/service.pb.h"
#include "foretick/wire/lenient_reader.hpp"
#include "output/text.hpp"
#include "service/world_service.hpp"

namespace foretick::server {

using google::protobuf::Message;
using testing::ElementsAre;
using testing::HasSubstr;

/// Two unit discs that meet head on at 0.4 s, and a third that passes by.
inline const std::string discs = R"({
  "kinds": {"disc": {"shape": {"circle": {"radius": 1}}, "restitution": 1}},
  "entities": [{"kind": "disc", "name": "left", "position": [-5, 0], "velocity": [10, 0]},
               {"kind": "disc", "name": "right", "position": [5, 0], "velocity": [-10, 0]},
               {"kind": "disc", "position": [0, 50], "velocity": [1, 0]}]})";

/// A lamp of 2 kg on a hook that can take 50, and one of 1 kg on a rod of length 3.
inline const std::string lamps = R"({"settings": {"gravity": [0, -10]},
  "entities": [{"shape": {"circle": {"radius": 0.5}}, "mass": 2},
               {"shape": {"circle": {"radius": 0.5}}, "mass": 1, "position": [10, 0]}],
  "joints": [{"name": "hook", "b": 1, "anchor": [0, 0.5], "revolute": {}, "break_force": 50},
             {"b": 2, "anchor_a": [10, 3], "anchor_b": [0, 0], "distance": {}}]})";

inline const std::string tug_at_the_hook =
    R"({"tick": 10, "sequence": 99, "apply_force": {"id": 1, "force": [0, -100]}})";

/// A lattice of discs that keep hitting each other and the bounds.
inline std::string crowd(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  std::ostringstream scene;
  scene << R"({"settings": {"bounds": {"min": [-2, -2], "max": [)" << 3 * side << ',' << 3 * side
        << R"(]}},
              "kinds": {"disc": {"shape": {"circle": {"radius": 1}}, "restitution": 1, "friction": 0}},
              "entities": [)";
  for (int i = 0; i < count; ++i) {
    scene << R"({"kind": "disc", "position": [)" << 3 * (i % side) << ',' << 3 * (i / side)
          << R"(], "velocity": [)" << i * 7 % 23 - 11 << ',' << i * 5 % 19 - 9 << "]},";
  }
  return scene.str() + "]}";
}

/// A caller whose call takes its steps on the test's own thread.
class ScriptedExchange final : public Exchange {
 public:
  bool read(Message& request) override {
    if (has_read_all() || (!duplex && std::exchange(has_read_in_step_, true))) {
      return false;
    }
    requests[next_++](request);
    return true;
  }

  [[nodiscard]] bool has_read_all() const override { return next_ == requests.size(); }
  void write(const Message& reply) override { has_left_ = has_left_ || !on_reply(reply); }
  [[nodiscard]] std::chrono::steady_clock::duration last_stall() const override { return stall; }
  Code interruption() override { return has_left_ ? Code::canceled : interrupt(); }

  Waker waker() override {
    return [bell = bell_] {
      const std::scoped_lock lock(bell->mutex);
      bell->has_rung = true;
      bell->rung.notify_one();
    };
  }

  void add(const std::string& json) {
    requests.emplace_back([json](Message& request) { io::read_json(json, request); });
  }

  /// Resumes the handler only when a transport would have to, so a lost wake fails the call.
  void run(Handler& handler) {
    for (Next next; !(next = handler.resume()).ends; has_read_in_step_ = false) {
      const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(1);
      while (has_read_all() && interruption() == Code::ok && !is_woken_by(next.latest)) {
        if (std::chrono::steady_clock::now() > give_up) {
          throw std::runtime_error("the handler was never woken");
        }
      }
    }
  }

  std::vector<std::function<void(Message&)>> requests;
  std::function<bool(const Message&)> on_reply = [](const Message&) { return true; };  ///< Stays?
  std::function<Code()> interrupt = [] { return Code::ok; };
  bool duplex = false;  ///< Whether it sends without waiting for replies.
  std::chrono::steady_clock::duration stall{};
  Credentials credentials;

 private:
  struct Bell {
    std::mutex mutex;
    std::condition_variable rung;
    bool has_rung = false;
  };

  /// Waits only a little, so that `interrupt` is asked again.
  bool is_woken_by(Next::Time latest) {
    const auto until = std::min(latest, Next::Time::clock::now() + std::chrono::milliseconds(10));
    std::unique_lock lock(bell_->mutex);
    return bell_->rung.wait_until(lock, until, [&] {
      return std::exchange(bell_->has_rung, false);
    }) || until == latest;
  }

  std::shared_ptr<Bell> bell_ = std::make_shared<Bell>();
  std::size_t next_ = 0;
  bool has_read_in_step_ = false;
  std::atomic<bool> has_left_ = false;
};

class Client {
 public:
  explicit Client(const ServiceOptions& options = {}) : service(options) {}

  Status run(const std::string& method, ScriptedExchange& exchange) {
    const auto* file = v1::Window::descriptor()->file();
    try {
      exchange.run(*service.open(*file->service(0)->FindMethodByName(method), exchange.credentials,
                                 exchange));
      return {};
    } catch (const std::exception&) {
      return status_of_current_exception();
    }
  }

  /// The call is named by its reply, and must succeed.
  template <class Reply>
  Reply ask(const std::function<void(Message&)>& fill) {
    const std::string& name = Reply::descriptor()->name();
    Reply reply;
    ScriptedExchange exchange;
    exchange.requests = {fill};
    exchange.on_reply = [&](const Message& message) { return reply.CopyFrom(message), true; };
    const Status status = run(name.substr(0, name.rfind("Response")), exchange);
    if (status.code != Code::ok) {
      throw CallError(status.code, status.message);
    }
    return reply;
  }

  /// About the world "w". `fields` are the rest of the request.
  template <class Reply>
  Reply call(const std::string& fields = "") {
    return ask<Reply>([&](Message& request) { io::read_json(about_w(fields), request); });
  }

  Status status_of(const std::string& method, const std::string& json) {
    ScriptedExchange exchange;
    exchange.add(json);
    return run(method, exchange);
  }

  Status attempt(const std::string& method, const std::string& fields = "") {
    return status_of(method, about_w(fields));
  }

  static std::string about_w(const std::string& fields) {
    return R"({"world": "w", )" + fields + "}";
  }

  v1::CreateWorldResponse create(const std::string& scene, const std::string& more = "") {
    return call<v1::CreateWorldResponse>(R"("scene": )" + scene + "," + more);
  }

  v1::StepResponse step(Tick ticks) {
    return call<v1::StepResponse>(R"("ticks": )" + std::to_string(ticks));
  }

  v1::SubmitResponse submit(const std::string& command, const std::string& more = "") {
    return call<v1::SubmitResponse>(R"("commands": [)" + command + "]," + more);
  }

  v1::GetWorldResponse world() { return call<v1::GetWorldResponse>(); }

  /// Polls for up to a minute, which only a fault takes.
  v1::GetWorldResponse world_once(const std::function<bool(const v1::GetWorldResponse&)>& holds) {
    for (int tries = 0; tries < 12'000 && !holds(world()); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return world();
  }

  WorldService service;
};

inline std::string set_velocity(Tick tick, EntityId id, int x, int y) {
  std::ostringstream json;
  json << R"({"tick": )" << tick << R"(, "set_velocity": {"id": )" << id << R"(, "velocity": [)"
       << x << ',' << y << "]}}";
  return json.str();
}

/// What a plain world of the library reaches, with the commands on time.
inline World plain_world(const std::string& scene, Tick tick,
                         const std::vector<Command>& commands = {}) {
  World world = io::parse_scene(scene).world;
  world.schedule(commands);
  while (world.tick() < tick) {
    world.step();
  }
  return world;
}

inline std::string plain_hash(const std::string& scene, Tick tick,
                              const std::vector<Command>& commands = {}) {
  return hash_text(plain_world(scene, tick, commands).hash());
}

inline void expect_refusal(const Status& status, Code code, const std::string& words) {
  EXPECT_EQ(status.code, code) << status.message;
  EXPECT_THAT(status.message, HasSubstr(words));
}

}  // namespace foretick::server
