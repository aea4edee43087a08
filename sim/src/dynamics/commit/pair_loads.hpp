#pragma once

#include "dynamics/commit/deaths.hpp"
#include "dynamics/impacts/islands.hpp"

namespace foretick::detail {

/// Adds up what each pair passed over a whole tick, in the solver and in impacts.
/// An instance only keeps memory for reuse.
class PairLoads {
 public:
  /// Call it before the others.
  void gather(std::span<const IslandResult> islands);

  /// Adds the impacts' impulses to the next contacts, which hold only the solver's.
  void add_to(const Bodies& bodies, std::span<Contact> contacts) const;

  /// Appends an `impact` for each pair that has reached its threshold.
  void report(const SolvedTick& tick, const Deaths& deaths, std::vector<Event>& events);

 private:
  /// The pushes of one pair. Its event is that of the strongest.
  struct Sum : PairEvent {
    void add(const Event& push);

    double impulse = 0;
    double approach = 0;
  };

  [[nodiscard]] Sum& sum_of(Pair pair);

  IndexMap numbers_;
  std::vector<Sum> sums_;
};

}  // namespace foretick::detail
