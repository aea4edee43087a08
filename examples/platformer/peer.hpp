#pragma once

#include <map>
#include <random>
#include <vector>

#include "rules.hpp"

namespace platformer {

/// One player's machine, on a network that delays and reorders. It never waits: the other's buttons
/// hold until it hears otherwise, and the timeline then repairs what it has shown.
class Peer {
 public:
  static constexpr foretick::Tick worst_delay = 8;

  Peer(const foretick::World& start, foretick::EntityId player, std::uint32_t seed)
      : player_(player),
        random_(seed),
        timeline_(start, {.past = foretick::Ticks{worst_delay}, .future = foretick::Ticks{0}}) {}

  /// Plays one tick, and sends any change of its buttons on its way.
  void play(Peer& other) {
    const foretick::Tick now = timeline_.tick();
    if (random_() % 10 == 0) {
      sent.push_back({.tick = now,
                      .source = static_cast<std::uint32_t>(player_),
                      .sequence = static_cast<std::uint64_t>(now),
                      .action = input_of(player_, mash_buttons())});
      timeline_.submit(sent.back());
      const auto delay = static_cast<foretick::Tick>(1 + random_() % worst_delay);
      other.in_flight_.emplace(now + delay, sent.back());
    }
    receive(now);
    timeline_.advance();
  }

  /// Takes in the inputs that have arrived by `time`.
  void receive(foretick::Tick time) {
    while (!in_flight_.empty() && in_flight_.begin()->first <= time) {
      timeline_.submit(in_flight_.extract(in_flight_.begin()).mapped());
      ++rollbacks;
    }
  }

  [[nodiscard]] const foretick::Timeline& timeline() const { return timeline_; }

  std::vector<foretick::Command> sent;
  int rollbacks = 0;

 private:
  /// Stands in for a person, who mostly runs at the other player.
  Pad mash_buttons() {
    const foretick::EntityId rival = first_player + second_player - player_;
    const bool is_left = timeline_.state(player_).position.x < timeline_.state(rival).position.x;
    const bool chases = random_() % 3 != 0;
    return {.run = is_left == chases ? 1.0 : -1.0,
            .jump = random_() % 3 == 0,
            .duck = random_() % 4 == 0,
            .punch = random_() % 2 == 0};
  }

  foretick::EntityId player_;
  std::mt19937 random_;
  foretick::Timeline timeline_;
  std::multimap<foretick::Tick, foretick::Command> in_flight_;  // By time of arrival.
};

}  // namespace platformer
