#include <gtest/gtest.h>

#include "platformer/peer.hpp"

namespace platformer {
namespace {

using namespace foretick;

/// A peer's hash of each tick of a match, once no more inputs can come for that.
struct Witness {
  void note_up_to(Tick last) {
    for (; next <= last; ++next) {
      hashes.push_back(peer.timeline().hash(Ticks{next - peer.timeline().tick()}));
    }
  }

  Peer peer;
  Tick next = peer.timeline().tick() + 1;
  std::vector<std::uint64_t> hashes{};
};

struct Tally {
  int rollbacks = 0;
  std::map<std::uint32_t, int> reports;
};

/// Leaves `world` at the end of the match.
void play_match(World& world, std::uint32_t seed, Tick ticks, Tally& tally) {
  Witness first{Peer(world, first_player, 2 * seed)};
  Witness second{Peer(world, second_player, 2 * seed + 1)};
  const Tick end = world.tick() + ticks;
  for (Tick tick = world.tick(); tick < end; ++tick) {
    first.peer.play(second.peer);
    second.peer.play(first.peer);
    first.note_up_to(tick + 1 - Peer::worst_delay);
    second.note_up_to(tick + 1 - Peer::worst_delay);
  }
  for (Witness* witness : {&first, &second}) {
    witness->peer.receive(end + Peer::worst_delay);
    witness->note_up_to(end);
    world.schedule(witness->peer.sent);
    tally.rollbacks += witness->peer.rollbacks;
  }

  std::vector<std::uint64_t> hashes;
  while (world.tick() < end) {
    for (const Event& event : world.step()) {
      ++tally.reports[event.code];
    }
    hashes.push_back(world.hash());
  }
  ASSERT_EQ(first.hashes, hashes);
  ASSERT_EQ(second.hashes, hashes);
}

// Matches are short, so each starts where the last ended, and the level is set up anew now and
// then.
TEST(PlatformerPeers, AgreeOnEveryHashWithEachOtherAndAPlainWorld) {
  Tally tally;
  World world = make_level();
  for (std::uint32_t seed = 0; seed < 1000; ++seed) {
    if (seed % 10 == 0) {
      world = make_level();
    }
    ASSERT_NO_FATAL_FAILURE(play_match(world, seed, 120, tally)) << "seed " << seed;
  }

  EXPECT_GT(tally.rollbacks, 20000);
  for (const Report report : {took_coin, was_punched, was_stomped, fell}) {
    EXPECT_GT(tally.reports[report], 10) << "report " << report;
  }
}

}  // namespace
}  // namespace platformer
