#pragma once

#include "dynamics/bodies/body_grid.hpp"
#include "dynamics/solver/solver_stage.hpp"

namespace foretick::detail {

/// Something that the first legs say will happen, unless an earlier event changes them.
struct Seed {
  enum class Kind : std::uint8_t {
    encounter,  ///< Of the pair.
    departure,  ///< Of `pair.a`, from the domain.
    escape,     ///< The solver took `pair.a` where the grid did not expect it.
  };

  Kind kind = Kind::encounter;
  Pair pair{};
  Encounter encounter{};
  std::array<bool, 2> can_change{true, true};  ///< Of `pair.a` and `pair.b`; see `Bodies`.
  std::uint16_t district = 0;                  ///< Of the grid, in a large world.
};

/// A `begin` that the survey or the solver found.
struct HeldBegin {
  Pair pair{};
  Event event{};
};

/// The bodies of a contact.
struct ContactEnds {
  Pair pair{};
  bool are_awake_and_solid = false;  ///< And dynamic, as nearly all in a heap are.
};

/// The results of the sweeps for one block of candidate pairs, in id order.
struct SweptBlock {
  void clear();

  Buffer<Pair> pairs;  ///< Those that are worth a sweep.
  Buffer<Seed> seeds;
  Buffer<Contact> contacts;          ///< Of the held pairs that touch.
  Buffer<ContactEnds> contact_ends;  ///< One for each of `contacts`.
  std::vector<HeldBegin> begins;
  std::size_t exact_tests = 0;
};

/// Tests candidate pairs in parallel: first where they stand, and, once the solver has set the
/// legs of what rests, over the whole tick.
class Narrowphase {
 public:
  void survey_pairs(const Bodies& bodies, std::span<const Pair> pairs, const Limits& limits);
  void sweep_pairs(const Bodies& bodies, const BodyGrid& grid, const SolverStage& solver,
                   std::span<const Pair> pairs, const Limits& limits);

  [[nodiscard]] const BodyGrid& grid() const { return *grid_; }
  [[nodiscard]] std::span<PairBlock> surveyed() { return surveyed_.outputs(); }
  [[nodiscard]] std::span<const PairBlock> surveyed() const { return surveyed_.outputs(); }
  [[nodiscard]] std::span<const SweptBlock> swept() const { return swept_.outputs(); }

  /// Of pairs and of single bodies.
  [[nodiscard]] std::span<const Seed* const> seeds() const { return seeds_; }

  [[nodiscard]] std::size_t exact_tests() const;

  /// The runs of held pairs, in id order, from the first that may have this pair.
  [[nodiscard]] std::span<const std::span<const Hold>> holds_from(IdPair ids) const;

  /// Null unless the pair is held.
  [[nodiscard]] const Hold* find_hold(IdPair ids) const;

  /// How any pair stands once the solver has run.
  [[nodiscard]] Relation first_relation(const Bodies& bodies, Pair pair) const;

 private:
  void sweep_block(const Bodies& bodies, std::span<const Pair> pairs, PairBlock& block,
                   SweptBlock& output) const;
  void list_seeds(const Bodies& bodies);

  PerBlock<PairBlock> surveyed_;
  PerBlock<SweptBlock> swept_;
  const BodyGrid* grid_ = nullptr;
  const SolverStage* solver_ = nullptr;
  std::vector<std::span<const Hold>> hold_runs_;  // The blocks that have any.
  PerBlock<Buffer<Seed>> lone_seeds_;
  std::vector<const Seed*> seeds_;
};

}  // namespace foretick::detail
