#pragma once

#include <deque>

#include "dynamics/impacts/island.hpp"
#include "math/disjoint_sets.hpp"

namespace foretick::detail {

/// The results of some islands.
struct IslandResult {
  std::span<const IslandLeg> island_legs;
  std::span<const Ending> endings;
  std::span<const Event> events;
  std::span<const PairChange> changes;
  std::span<const PairEvent> pushes;
};

/// Resolves a tick's events in parallel, with the results of one queue for the whole world.
///
/// Seeds that share a body form an island, and each island runs on the guess that it meets no
/// other. Islands for which the guess fails are merged and run again, and if that goes on, all
/// share one queue. Merging any two changes no bit, so the grouping only schedules work.
class Islands {
 public:
  /// The results stay valid until the next call.
  std::span<const IslandResult> resolve(const SolvedTick& tick, std::span<const Seed* const> seeds,
                                        std::size_t pair_limit);

  /// How many islands there were in the end.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// How often they looked at a pair, in all their runs.
  [[nodiscard]] std::size_t visits() const { return visits_; }

 private:
  /// A proxy of a run that stood when its round ended.
  struct Suspect {
    const PathProxy* proxy = nullptr;
    const IslandLeg* island_legs = nullptr;  ///< Of its output.
    std::uint32_t island = 0;
  };

  struct Round {
    Buffer<Suspect> suspects;
    BodyIndex index;
  };

  struct alignas(cache_line) Worker {
    Island island;
    std::vector<const Seed*> seeds;
  };

  void group_seeds();
  void claim(Body body, std::uint32_t island);
  void merge(std::uint32_t a, std::uint32_t b);
  void merge_all();
  void run_unresolved(std::uint32_t round);
  void run_island(std::uint32_t island, std::uint32_t round, Worker& worker,
                  IslandOutput& output) const;
  void prefetch_before(std::span<const std::uint32_t> islands, std::size_t newest) const;
  void merge_shared_members(std::span<const IslandOutput> outputs);
  void merge_crossing_paths(std::span<const IslandOutput> outputs, std::uint32_t round);
  void gather_proxies(std::span<const IslandOutput> outputs, std::uint32_t number);
  [[nodiscard]] bool meet(const Suspect& first, const Suspect& second) const;
  [[nodiscard]] bool stands(std::uint32_t island, std::uint32_t round) const {
    return last_round_[island] == round;
  }
  void collect_results();

  const Bodies* bodies_ = nullptr;
  const SolvedTick* tick_ = nullptr;
  std::span<const Seed* const> seeds_;
  std::size_t pair_limit_ = 0;

  DisjointSets sets_;                      // Of seeds. An island is named by its root.
  std::vector<std::uint32_t> last_round_;  // By island: the round whose run stands, if any does.
  Buffer<std::uint32_t> unresolved_;
  Buffer<std::uint32_t> spare_;
  Buffer<std::uint16_t> districts_;    // By seed.
  std::vector<std::uint32_t> owners_;  // By body: a seed of the island that has it.
  std::vector<Body> owned_;

  std::vector<Worker> workers_;
  PerBlock<IslandOutput> outputs_;
  std::deque<Round> rounds_;
  IndexScratch scratch_;
  Buffer<ItemPair> near_;
  PerBlock<std::vector<ItemPair>> meetings_;
  std::vector<IslandResult> results_;
  std::size_t count_ = 0;
  std::size_t visits_ = 0;
};

}  // namespace foretick::detail
