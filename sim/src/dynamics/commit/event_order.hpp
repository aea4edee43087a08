#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "foretick/event.hpp"
#include "math/index_map.hpp"
#include "math/radix_sort.hpp"
#include "state/state.hpp"

namespace foretick::detail {

/// The order of a tick's events. Those that tie keep the order that they happened in.
inline bool comes_before(const Event& x, const Event& y) {
  return std::tie(x.fraction, x.a, x.b, x.joint) < std::tie(y.fraction, y.a, y.b, y.joint);
}

/// Gathers one tick's events, then puts them in order and gives them their times, keys and labels.
class EventOrder {
 public:
  void clear() {
    sources_.clear();
    count_ = 0;
  }

  /// The events must stay where they are until `finish`.
  void add(std::span<const Event> events) { add_source(events, false); }

  /// The same for those that have their user data already, as they must if an entity is gone.
  void add_labelled(std::span<const Event> events) { add_source(events, true); }

  /// `start` is the state that the tick's motion began from.
  [[nodiscard]] std::vector<Event> finish(const State& start, const Rules& rules);

  /// Takes a list that is no longer needed. Overwriting it spares `finish` a serial pass.
  void recycle(std::vector<Event> events) { recycled_ = std::move(events); }

  /// How many of the events that it last finished are a `begin`.
  [[nodiscard]] std::size_t begin_count() const { return begin_count_; }

 private:
  struct Source {
    std::span<const Event> events;
    std::size_t first_place = 0;
    bool is_labelled = false;
  };

  struct Entry {
    const Event* event;
    std::uint32_t time;  ///< Rounded down.
    bool is_labelled;
  };

  /// A bit for each of 64 classes of digests.
  struct Sightings {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
  };

  void add_source(std::span<const Event> events, bool is_labelled);
  void sort_coarsely();

  /// The first place from this one on whose time is not that of the place before.
  [[nodiscard]] std::size_t start_of_run(std::size_t place) const;

  void copy_in_order(std::size_t begin, std::size_t end, const State& start,
                     std::span<Event> events) const;
  void rank_repeats(std::span<Event> events, std::uint64_t tick_digest);

  std::vector<Event> recycled_;
  std::vector<Source> sources_;
  std::size_t count_ = 0;
  std::atomic<std::size_t> begin_count_ = 0;
  Buffer<Entry> order_;
  Buffer<Entry> spare_;

  Buffer<std::uint64_t> kinds_;  // A digest of each event's type and entities.
  std::vector<Sightings> sightings_;
  IndexMap repeats_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace foretick::detail
