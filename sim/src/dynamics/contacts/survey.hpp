#pragma once

#include <span>
#include <vector>

#include "dynamics/impacts/encounter.hpp"
#include "dynamics/solver/contact_solver.hpp"

namespace foretick::detail {

/// A candidate pair that is in contact, or is near enough for the solver to watch.
struct Hold {
  EntityId a = 0;
  EntityId b = 0;
  Pair pair{};
  bool was_touching = false;  ///< At the end of the last tick.
  bool touching = false;
  bool solid = false;
  bool firm = false;  ///< See `Relation`.

  /// How far the two may move relative to each other with nothing for a sweep to find.
  double clearance = 0;

  // Its manifolds, in its block.
  std::uint32_t first_manifold = 0;
  std::uint32_t manifold_count = 0;
};

/// A manifold of a held pair. `contact` names bodies by their number in the tick.
struct HeldManifold {
  SolverContact contact{};
  std::uint32_t piece_a = 0;
  std::uint32_t piece_b = 0;
  std::array<std::uint32_t, 2> features{};
  Vec2 point{};  ///< Where the first of its points is, in the world.
  Vec2 shift{};  ///< Leads to the image of `b`.
  double approach = 0;
  bool for_solver = false;
};

inline constexpr std::size_t pairs_per_block = 512;

/// What is known of one block of candidate pairs. All of it is in id order.
struct PairBlock {
  void clear();

  [[nodiscard]] std::span<const HeldManifold> manifolds_of(const Hold& hold) const {
    return std::span(manifolds).subspan(hold.first_manifold, hold.manifold_count);
  }

  std::array<bool, pairs_per_block> never_meets{};  ///< So long as both fly freely.
  Buffer<Hold> holds;
  Buffer<HeldManifold> manifolds;
  std::size_t still_touching = 0;  ///< The holds between entities that `was_touching`.
  std::vector<Manifold> scratch;

  /// The manifolds that the survey found to be `for_solver`.
  struct Offer {
    std::uint32_t manifold = 0;
    Pair pair{};
    bool is_anchored = false;  ///< One of the two is not dynamic.
  };
  Buffer<Offer> offers;
};

/// Pairs are all over memory, and their order is known, so ask for them in good time.
[[gnu::always_inline]] inline void prefetch_ahead(const Bodies& bodies, std::span<const Pair> pairs,
                                                  std::size_t current) {
  constexpr std::size_t lookahead = 6;
  if (current + 2 * lookahead < pairs.size()) {
    bodies.prefetch(pairs[current + 2 * lookahead].a);
    bodies.prefetch(pairs[current + 2 * lookahead].b);
    bodies.prefetch_profile(pairs[current + lookahead].a);
    bodies.prefetch_profile(pairs[current + lookahead].b);
  }
}

/// Finds how candidate pairs stand as the tick begins: which are still in contact, which overlap,
/// and which of their manifolds the solver should hold apart.
void survey(const Bodies& bodies, std::span<const Pair> pairs, const Limits& limits,
            PairBlock& block);

}  // namespace foretick::detail
