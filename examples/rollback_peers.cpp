// Two peers play one match over a network that delays and reorders their inputs. Neither waits:
// each guesses that the other holds its last input, and replaces the guess when the real one comes.

#include <foretick/timeline.hpp>

#include <algorithm>
#include <exception>
#include <iostream>
#include <map>
#include <random>
#include <vector>

namespace {

using namespace foretick;

constexpr Tick match_ticks = 600;
constexpr Tick worst_delay = 9;
constexpr std::uint32_t guessed = 0;  // Revisions: the real input beats any guess.
constexpr std::uint32_t real = 1;

/// Players 1 and 2 push entities 1 and 2 through a field of pucks.
World make_rink() {
  World world({.bounds = Bounds{{0, 0}, {40, 20}}});
  world.spawn({.shape = Circle{1}, .position = {3, 10}, .linear_damping = 1});
  world.spawn({.shape = Circle{1}, .position = {37, 10}, .linear_damping = 1});
  for (int column = 0; column < 12; ++column) {
    for (int row = 0; row < 6; ++row) {
      world.spawn({.shape = Circle{0.4},
                   .position = {9.0 + 2 * column, 2.5 + 3 * row},
                   .linear_damping = 0.5,
                   .restitution = 0.9});
    }
  }
  return world;
}

/// A player has one input a tick, so the tick serves as its sequence number.
Command input(std::uint32_t player, Tick tick, std::uint32_t revision, Vec2 force) {
  return {.tick = tick,
          .source = player,
          .sequence = static_cast<std::uint64_t>(tick),
          .revision = revision,
          .action = ApplyForce{player, force}};
}

class Peer {
 public:
  explicit Peer(std::uint32_t player)
      : player_(player),
        random_(player),
        timeline_(make_rink(), {.past = Ticks{worst_delay + 1}, .future = Ticks{0}}) {}

  /// Plays one tick, and sends its input on its way.
  void play(Peer& other) {
    const Tick now = timeline_.tick();
    if (now % 20 == 0) {
      held_ = {static_cast<double>(random_() % 121) - 60,
               static_cast<double>(random_() % 121) - 60};
    }
    const Command own = input(player_, now, real, held_);
    other.in_flight_.emplace(now + 1 + static_cast<Tick>(random_() % worst_delay), own);

    receive(now);
    timeline_.submit(std::vector{own, input(other.player_, now, guessed, last_heard_)});
    timeline_.advance();
  }

  /// Takes in the inputs that have arrived by `time`.
  void receive(Tick time) {
    std::vector<Command> arrived;
    while (!in_flight_.empty() && in_flight_.begin()->first <= time) {
      arrived.push_back(in_flight_.extract(in_flight_.begin()).mapped());
      last_heard_ = std::get<ApplyForce>(arrived.back().action).force;
    }
    corrections += timeline_.submit(arrived).entities.empty() ? 0 : 1;
  }

  /// Of the oldest tick that it keeps, for which every input has arrived.
  [[nodiscard]] std::uint64_t settled_hash() const {
    return timeline_.hash(Ticks{timeline_.first_tick() - timeline_.tick()});
  }

  [[nodiscard]] std::uint64_t present_hash() const { return timeline_.hash(); }

  int corrections = 0;

 private:
  std::uint32_t player_;
  std::mt19937 random_;
  Timeline timeline_;
  std::multimap<Tick, Command> in_flight_;  // By time of arrival.
  Vec2 held_;
  Vec2 last_heard_;
};

}  // namespace

int main() try {
  Peer first(1);
  Peer second(2);
  bool agree = true;
  for (Tick tick = 0; tick < match_ticks; ++tick) {
    first.play(second);
    second.play(first);
    agree = agree && first.settled_hash() == second.settled_hash();
  }
  first.receive(match_ticks + worst_delay);
  second.receive(match_ticks + worst_delay);
  agree = agree && first.present_hash() == second.present_hash();

  std::cout << "The peers corrected " << first.corrections << " and " << second.corrections
            << " wrong guesses, and ended on hashes " << std::hex << first.present_hash() << " and "
            << second.present_hash() << ".\n";
  return agree && first.corrections > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
