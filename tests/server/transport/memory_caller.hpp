#pragma once

#include <algorithm>
#include <utility>

#include "transport/http_routes.hpp"

namespace foretick::server::transport {

/// A connection to the HTTP port without a socket. It runs the gateway's loop on its own thread.
class MemoryCaller {
 public:
  /// How many bytes move at once, when so many wait.
  using Portion = std::function<std::size_t(std::size_t)>;

  MemoryCaller(Gateway& gateway, Portion portion) : gateway_(gateway) {
    wire_.portion = std::move(portion);
    auto link = std::make_shared<Link>(gateway, std::make_unique<WireEnd>(gateway.loop(), wire_),
                                       "memory", gateway.limits());
    link_ = link;
    serve_http(std::move(link));
  }

  MemoryCaller(const MemoryCaller&) = delete;
  MemoryCaller& operator=(const MemoryCaller&) = delete;
  ~MemoryCaller() { hang_up(); }

  /// Sends bytes, and takes what has come once the server has nothing left to do but wait.
  std::string say(std::string_view bytes) {
    wire_.input += bytes;
    offer_input(gateway_.loop(), wire_);
    do {
      gateway_.await_steps();
    } while (gateway_.loop().run_ready());
    return std::exchange(wire_.output, {});
  }

  /// Closes its sending half, and takes what comes until the server has let go of the connection.
  std::string hang_up() {
    wire_.has_hung_up = true;
    std::string output = say("");
    while (!link_.expired()) {
      gateway_.loop().run_ready(std::chrono::milliseconds(100));
      output += say("");
    }
    return output;
  }

 private:
  struct Wire {
    Portion portion;
    std::string input;
    std::size_t received = 0;
    std::string output;
    bool has_hung_up = false;
    bool is_closed = false;

    // The receive that is under way.
    std::span<char> room;
    Channel::Done done;
  };

  static void offer_input(EventLoop& loop, Wire& wire) {
    const std::size_t left = wire.is_closed ? 0 : wire.input.size() - wire.received;
    if (wire.done && (left > 0 || wire.has_hung_up || wire.is_closed)) {
      const std::size_t size = std::min({left, wire.portion(left), wire.room.size()});
      wire.received += wire.input.copy(wire.room.data(), size, wire.received);
      loop.post([size, done = std::exchange(wire.done, nullptr)] { done(size); });
    }
  }

  class WireEnd final : public Channel {
   public:
    WireEnd(EventLoop& loop, Wire& wire) : loop_(loop), wire_(wire) {}

    void receive(std::span<char> room, Done done) override {
      wire_.room = room;
      wire_.done = std::move(done);
      offer_input(loop_, wire_);
    }

    void send(std::string_view bytes, Done done) override {
      const std::string_view sent =
          bytes.substr(0, wire_.is_closed ? 0 : wire_.portion(bytes.size()));
      wire_.output += sent;
      loop_.post([size = sent.size(), done = std::move(done)] { done(size); });
    }

    void finish(std::function<void()> done) override { loop_.post(std::move(done)); }

    void close() override {
      wire_.is_closed = true;
      offer_input(loop_, wire_);
    }

   private:
    EventLoop& loop_;
    Wire& wire_;
  };

  Gateway& gateway_;
  Wire wire_;
  std::weak_ptr<Link> link_;
};

}  // namespace foretick::server::transport
