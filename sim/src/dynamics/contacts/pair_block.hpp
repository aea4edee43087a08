#pragma once

#include <span>
#include <vector>

#include "dynamics/policy.hpp"
#include "dynamics/solver/constraint.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

/// A candidate pair that has contacts.
struct ContactPair {
  [[nodiscard]] Relation relation() const { return {touching, firm, solved, exempt}; }

  Pair pair{};
  std::uint32_t first = 0;  ///< Of its contacts in the block.
  std::uint32_t count = 0;
  bool was_touching = false;      ///< At the end of the last tick, and it has not parted since.
  bool touched_at_start = false;  ///< That, or it starts this tick in overlap.
  bool solid = false;
  bool is_plain = false;  ///< Solid, and both are awake and dynamic, as nearly all in a heap are.

  // See `Relation`.
  bool touching = false;
  bool firm = false;
  bool solved = false;
  bool exempt = false;
};

/// A manifold that the solver is to hold apart.
struct SolverEntry {
  Pair pair{};
  std::uint32_t contact = 0;  ///< In the block; `no_index` once it is withdrawn.
  ConstraintTraits traits;
};

/// A solver entry of a body with something that may be one of many pieces of a floor.
struct FloorEntry {
  Body body = 0;
  std::uint32_t entry = 0;  ///< In the block, as is the next.
  std::uint32_t held = 0;
  Vec2 shift{};  ///< Leads to the image of `b`.
};

/// An event, and the bodies that it is of.
struct PairEvent {
  Pair pair{};
  Event event{};
};

/// What the sweeps need to know of a candidate pair.
struct CandidateNote {
  static constexpr std::uint32_t not_held = no_index;

  /// No two of their pieces start closer than this. It is infinite if they cannot meet so long as
  /// both fly freely.
  float gap;
  std::uint32_t held;  ///< Its place among the block's pairs with contacts.
};

inline constexpr std::size_t pairs_per_block = 512;

/// What is known of one block of candidate pairs. All of it is in id order.
struct PairBlock {
  void clear();

  [[nodiscard]] std::span<Contact> contacts_of(const ContactPair& held_pair) {
    return std::span(contacts).subspan(held_pair.first, held_pair.count);
  }

  [[nodiscard]] std::span<const Constraint> constraints_of(const ContactPair& held_pair) const {
    return std::span(constraints).subspan(held_pair.first, held_pair.count);
  }

  Buffer<CandidateNote> notes;  ///< One for each candidate.
  Buffer<ContactPair> held;
  Buffer<Contact> contacts;
  Buffer<Constraint> constraints;  ///< One for each contact, and unwritten if that has no points.
  Buffer<Vec2> shifts;  ///< On a torus: for each contact that is made afresh, what leads to the
                        ///< image of `b`.
  Buffer<SolverEntry> entries;
  std::vector<FloorEntry> floors;
  std::vector<std::uint32_t> gauged;  ///< Of `held`: the solver's pairs that report impacts.
  std::vector<Pair> on_belts;   ///< Pairs with an entry whose surfaces run against each other.
  std::vector<Contact> sensed;  ///< The overlaps of sensor parts, as the last tick left them.

  std::vector<Event> ends;         ///< Of pairs that touched as the last tick ended.
  std::vector<PairEvent> begins;   ///< Those that the survey or the solver found.
  std::vector<IdPair> links;       ///< Pairs that affect each other for the first time.
  std::size_t still_touching = 0;  ///< Pairs of entities that `was_touching`.

  std::vector<Manifold> manifolds;  ///< Scratch, as is the next.
  std::vector<Body> found;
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

}  // namespace foretick::detail
