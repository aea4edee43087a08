#pragma once

#include "dynamics/bodies/body_grid.hpp"
#include "dynamics/contacts/pair_block.hpp"

namespace foretick::detail {

/// Finds how candidate pairs stand as the tick begins: which are in contact or about to be, and
/// which of their manifolds the solver should hold apart. Those are the next state's contacts,
/// unless an impact changes them. An instance only keeps memory for reuse.
class Survey {
 public:
  /// `pairs` are in id order.
  void run(const Bodies& bodies, const BodyGrid& grid, std::span<const Pair> pairs,
           const Limits& limits);

  /// Of pairs that each have a sleeper, lists those that the solver must have, and so must be
  /// woken.
  [[nodiscard]] std::span<const IdPair> find_wakers(const Bodies& bodies, const BodyGrid& grid,
                                                    std::span<const Pair> pairs,
                                                    const Limits& limits);

  /// Once the solver has run: keeps its impulses in the contacts, and reports the pairs that begin.
  void take_impulses(const Bodies& bodies);

  /// One for each `pairs_per_block` of the pairs.
  [[nodiscard]] std::span<PairBlock> blocks() { return blocks_.outputs(); }
  [[nodiscard]] std::span<const PairBlock> blocks() const { return blocks_.outputs(); }

  /// How any pair stands once the solver has run.
  [[nodiscard]] Relation first_relation(const Bodies& bodies, Pair pair) const;

 private:
  PerBlock<PairBlock> blocks_;
  std::vector<const PairBlock*> filled_;  // The blocks that have any contacts.
  std::vector<IdPair> wakers_;
};

}  // namespace foretick::detail
