#pragma once

#include "dynamics/contacts/survey.hpp"
#include "dynamics/impacts/seed.hpp"
#include "dynamics/solver/solver_stage.hpp"

namespace foretick::detail {

/// The stages that come before the impacts, once they have run.
struct SolvedTick {
  const Bodies& bodies;
  const BodyGrid& grid;
  const Survey& survey;
  const SolverStage& solver;
};

/// Follows pairs along their first legs, as the solver has left them, to what happens first.
/// An instance only keeps memory for reuse.
class Sweeps {
 public:
  /// `pairs` are those that were surveyed. It adds to the grid the bodies that escaped it.
  void run(const SolvedTick& tick, BodyGrid& grid, std::span<const Pair> pairs,
           const Limits& limits);

  /// Of pairs and of single bodies.
  [[nodiscard]] std::span<const Seed* const> seeds() const { return seeds_; }

  [[nodiscard]] std::size_t exact_tests() const;

 private:
  /// The results for one block of pairs or bodies.
  struct Output {
    void clear();

    Buffer<Seed> seeds;
    std::size_t exact_tests = 0;
  };

  static void sweep_block(const SolvedTick& tick, std::span<const Pair> pairs,
                          const PairBlock& block, Output& output);
  void sweep_escapes(const SolvedTick& tick, BodyGrid& grid, std::span<const Pair> candidates,
                     const Limits& limits);
  void find_departures(const SolvedTick& tick);

  PerBlock<Output> outputs_;
  Buffer<Pair> escape_pairs_;
  std::vector<const Seed*> seeds_;
};

}  // namespace foretick::detail
