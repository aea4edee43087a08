#pragma once

#include <span>
#include <vector>

#include "dynamics/sensors/paths.hpp"

namespace foretick::detail {

/// Finds what the sensor parts of compounds overlap. They change no path, so this comes after the
/// islands, and only follows the legs that those have left. An instance only keeps memory for
/// reuse.
class Sensing {
 public:
  /// `candidates` are the pairs whose first footprints meet.
  void run(const SolvedTick& tick, std::span<const IslandResult> islands,
           std::span<const Pair> candidates, const Limits& limits);

  /// Those of one part and one entity are in order.
  [[nodiscard]] std::span<const Event> events() const { return events_; }

  /// Merges those that the tick ends with into the next state's live contacts.
  void add_overlaps_to(std::vector<Contact>& live) const;

  /// The dormant contacts, without the overlaps of the sleepers that the tick has moved.
  [[nodiscard]] SharedContacts taken_from(SharedContacts dormant) const;

 private:
  /// What is found for one block of pairs.
  struct Output {
    void clear() {
      events.clear();
      overlaps.clear();
    }

    std::vector<Event> events;
    std::vector<Contact> overlaps;
    std::array<std::vector<Leg>, 2> legs;  ///< Scratch.
  };

  void add_pair(Body a, Body b);
  void add_pairs_of_later_legs(const BodyGrid& grid);
  void add_old_overlap(const Contact& sensed);
  void lift_overlaps_of_struck_sleepers();
  void sense(Pair pair, Output& output) const;

  const Bodies* bodies_ = nullptr;
  Paths paths_;
  std::vector<Pair> pairs_;
  std::vector<Contact> old_;    // The overlaps that this tick looks at again; sorted.
  std::vector<IdPair> lifted_;  // The ids of those that were dormant; sorted.
  BoxSet later_boxes_;
  std::vector<Body> found_;
  PerBlock<Output> outputs_;
  std::vector<Event> events_;
  std::vector<Contact> overlaps_;
};

}  // namespace foretick::detail
