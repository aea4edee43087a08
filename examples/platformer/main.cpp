// Two peers play the platformer for a minute, and check that they saw the same match.

#include <exception>
#include <iostream>

#include "peer.hpp"

int main() try {
  using namespace platformer;
  constexpr foretick::Tick match_ticks = 3600;

  Peer first(make_level(), first_player, 1);
  Peer second(make_level(), second_player, 2);
  for (foretick::Tick tick = 0; tick < match_ticks; ++tick) {
    first.play(second);
    second.play(first);
  }

  for (Peer* peer : {&first, &second}) {
    peer->receive(match_ticks + Peer::worst_delay);
    const foretick::Timeline& match = peer->timeline();
    std::cout << "After " << peer->rollbacks << " rollbacks the score is "
              << score_of(match.spec(first_player)) << " to " << score_of(match.spec(second_player))
              << ", and the hash " << match.hash() << ".\n";
  }
  return first.timeline().hash() == second.timeline().hash() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
