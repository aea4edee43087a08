#pragma once

#include "dynamics/commit/deaths.hpp"
#include "dynamics/impacts/island.hpp"

namespace foretick::detail {

/// Works out the next state's contacts: the surveyed ones, as impacts and deaths have left them.
/// An instance only keeps memory for reuse.
class NextContacts {
 public:
  /// `changes` are in id order. It marks in `next` the awake bodies that have solid contacts, and
  /// appends to `ends` those that deaths end. It leaves to the caller the pairs that were both
  /// dormant, whose contacts are in the other list.
  [[nodiscard]] std::vector<Contact> build(const SolvedTick& tick,
                                           std::span<const PairChange> changes,
                                           const Deaths& deaths, std::span<Kinetics> next,
                                           std::vector<Event>& ends);

  [[nodiscard]] std::span<const Pair> solid_pairs() const { return solid_pairs_; }

  /// Those that have come to touch something awake, or have lost what they lay on.
  [[nodiscard]] std::span<const Body> touched_sleepers() const { return touched_sleepers_; }

  /// Takes a list that is no longer needed. Overwriting it spares `build` a serial pass.
  void recycle(std::vector<Contact> contacts) { recycled_ = std::move(contacts); }

 private:
  /// Contacts to copy. Most of a heap's need no second look, and go in long stretches.
  struct Stretch {
    const Contact* first = nullptr;  ///< Null for one without points.
    std::size_t count = 0;
    std::size_t place = 0;
    IdPair ids{};         ///< Of that one.
    bool begins = false;  ///< An impact has made them touch.
  };

  void take_block(const PairBlock& block);
  void take_changes_before(const Pair* pair);
  void add_stretch(const Contact* first, std::size_t count, IdPair ids = {}, bool begins = false);
  [[nodiscard]] bool outlives_tick(Pair pair, bool touching);
  void mark(Body body, bool touching);
  [[nodiscard]] std::vector<Contact> copy_stretches();

  const SolvedTick* tick_ = nullptr;
  std::span<const PairChange> changes_;  // Those still to take.
  const Deaths* deaths_ = nullptr;
  std::span<Kinetics> next_;
  std::vector<Event>* ends_ = nullptr;

  std::vector<Stretch> stretches_;
  std::size_t count_ = 0;
  Buffer<Pair> solid_pairs_;
  std::vector<Body> touched_sleepers_;
  std::vector<Contact> recycled_;
};

}  // namespace foretick::detail
