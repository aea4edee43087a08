// Plays the platformer on a server, with a player's token, until the world is deleted.
//
//   PLAYER_TOKEN=... platformer_client URL WORLD PLAYER [LAG_TICKS]
//
// It shows its own presses at once, by trying them on its copy of the server's world. Each line
// that it prints is an update: a game would draw there.

#include <foretick/io/replica.hpp>

#include <cstdlib>
#include <deque>
#include <future>
#include <iostream>
#include <random>
#include <thread>

#include "../rules.hpp"
#include "connect.hpp"

namespace {

using namespace foretick;

/// How far ahead of the server it plays, so that its presses come in time.
constexpr Tick lead = 3;
constexpr Tick ticks_between_presses = 10;

class Client {
 public:
  /// It holds each press back for `lag` ticks, as a slow network would.
  Client(platformer::Server server, const std::string& world, EntityId player, Tick lag)
      : server_(std::move(server)),
        world_(world),
        player_(player),
        lag_(lag),
        random_(player),
        replica_(world, {platformer::rules()}) {}

  /// Follows the world from where it left off, and gives the status that the stream ends with.
  std::string play() {
    return server_.stream("Follow", replica_.follow_request(), [this](std::string_view message) {
      if (const std::optional<io::ReplicaUpdate> update = replica_.take(message)) {
        const Timeline& confirmed = *replica_.timeline();
        forget_settled_presses(confirmed);
        press_and_send(confirmed.tick() + lead);
        show(confirmed, *update);
      }
    });
  }

 private:
  struct Press {
    Command command;
    std::future<bool> sending{};
  };

  /// Those that the server has played, and those that it has lost or refused.
  void forget_settled_presses(const Timeline& confirmed) {
    std::erase_if(presses_, [&](const Press& press) {
      return confirmed.command(press.command.source, *press.command.sequence) ||
             press.command.tick < confirmed.first_tick();
    });
  }

  void press_and_send(Tick now) {
    if (now >= next_press_) {
      next_press_ = now + ticks_between_presses;
      presses_.push_back({{.tick = now,
                           .source = static_cast<std::uint32_t>(player_),
                           .sequence = static_cast<std::uint64_t>(now),
                           .action = platformer::input_of(player_, mash_buttons())}});
    }
    for (Press& press : presses_) {
      if (!press.sending.valid() && *press.command.tick + lag_ <= now) {
        press.sending = std::async(std::launch::async, &platformer::Server::call, server_, "Submit",
                                   io::submit_request(world_, {&press.command, 1}));
      }
    }
  }

  /// Stands in for a person.
  platformer::Pad mash_buttons() {
    return {.run = random_() % 2 == 0 ? 1.0 : -1.0,
            .jump = random_() % 3 == 0,
            .punch = random_() % 2 == 0};
  }

  void show(const Timeline& confirmed, const io::ReplicaUpdate& update) const {
    Plan in_flight;
    for (const Press& press : presses_) {
      in_flight.commands.push_back(press.command);
    }
    const Branch predicted = confirmed.what_if(in_flight);
    const auto x = [&](const Outlook& outlook, Tick ahead) {
      return outlook.predict(player_, Ticks{ahead}).state->position.x;
    };

    std::cout << "tick=" << confirmed.tick() << " hash=" << confirmed.hash()
              << " checked=" << update.hashes_checked << " joined=" << update.from_snapshot
              << " corrected=" << update.changes.entities.size()
              << " predicted_x=" << x(predicted, lead) << " confirmed_x=" << x(confirmed, 0)
              << " settled_x=" << x(confirmed, confirmed.first_tick() - confirmed.tick()) << '\n'
              << std::flush;
  }

  platformer::Server server_;
  std::string world_;
  EntityId player_;
  Tick lag_;
  std::mt19937_64 random_;

  io::Replica replica_;
  std::deque<Press> presses_;
  Tick next_press_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  const char* token = std::getenv("PLAYER_TOKEN");
  if (argc < 4 || token == nullptr) {
    throw std::runtime_error(
        "usage: PLAYER_TOKEN=... platformer_client URL WORLD PLAYER [LAG_TICKS]");
  }
  Client client({argv[1], token}, argv[2], std::stoull(argv[3]),
                argc > 4 ? std::stoll(argv[4]) : 0);

  // A server that is down may come back.
  std::string status;
  while ((status = client.play()).empty() || status.find("\"unavailable\"") != std::string::npos) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  std::cerr << status << '\n';
  return status.find("has been deleted") != std::string::npos ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
