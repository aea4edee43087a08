#include "dynamics/commit/event_order.hpp"

#include <algorithm>
#include <bit>

#include "math/digest.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t events_per_block = 1024;

/// A radix sort on a coarse time leaves only short runs to compare in full.
std::uint32_t coarse_time(const Event& event) {
  return static_cast<std::uint32_t>(event.fraction * (0x1p20 - 1));
}

std::uint64_t key_of(std::uint64_t kind, std::uint64_t tick_digest, std::uint32_t rank) {
  return scramble(kind + tick_digest + rank) % id_limit;
}

/// A list that is being reused grows with room to spare. Otherwise each tick with a few more events
/// than any before would leave a hole of the whole list's size in the heap.
std::vector<Event> resized(std::vector<Event> list, std::size_t count) {
  if (list.capacity() > 0 && list.capacity() < count) {
    list = std::vector<Event>();  // Growing it would hold both lists at once.
    list.reserve(count + count / 16);
  }
  list.resize(count);
  return list;
}

}  // namespace

void EventOrder::add_source(std::span<const Event> events, bool is_labelled) {
  if (!events.empty()) {
    sources_.push_back({events, count_, is_labelled});
    count_ += events.size();
  }
}

std::vector<Event> EventOrder::finish(const State& start, const Rules& rules) {
  const Tick tick = start.tick;
  sort_coarsely();
  kinds_.resize(count_);
  begin_count_ = 0;

  std::vector<Event> events = resized(std::exchange(recycled_, {}), count_);
  const std::uint64_t tick_digest = digest_of(tick);
  for_each_block(count_, events_per_block, [&](Block block) {
    const std::size_t begin = start_of_run(block.begin);
    const std::size_t end = start_of_run(block.end);
    copy_in_order(begin, end, start, events);

    std::size_t begins = 0;
    for (std::size_t i = begin; i < end; ++i) {
      Event& event = events[i];
      begins += event.type == EventType::begin ? 1U : 0U;
      kinds_[i] = digest_of(event.type, event.a, event.b) + scramble(event.joint);
      event.tick = tick;
      event.time_ms = rules.milliseconds({tick, event.fraction});
      event.key = key_of(kinds_[i], tick_digest, 0);
    }
    begin_count_ += begins;
  });

  rank_repeats(events, tick_digest);
  return events;
}

void EventOrder::sort_coarsely() {
  order_.resize(count_);
  const std::size_t sources_per_block = sources_.size() * events_per_block / (count_ + 1) + 1;
  for_each_block(sources_.size(), sources_per_block, [&](Block block) {
    for (std::size_t source = block.begin; source < block.end; ++source) {
      Entry* entry = &order_[sources_[source].first_place];
      for (const Event& event : sources_[source].events) {
        *entry++ = {&event, coarse_time(event), sources_[source].is_labelled};
      }
    }
  });
  radix_sort_by(order_, spare_, [](const Entry& entry) { return std::uint64_t{entry.time}; });
}

std::size_t EventOrder::start_of_run(std::size_t place) const {
  if (place == 0 || place == count_) {
    return place;
  }
  const auto later = std::ranges::upper_bound(order_, order_[place - 1].time, {}, &Entry::time);
  return static_cast<std::size_t>(later - order_.begin());
}

void EventOrder::copy_in_order(std::size_t begin, std::size_t end, const State& start,
                               std::span<Event> events) const {
  constexpr std::size_t lookahead = 8;
  for (std::size_t i = begin; i < end; ++i) {
    const Event& coming = *order_[std::min(i + lookahead, end - 1)].event;
    prefetch_line(&coming.key);
    prefetch_line(&coming.point);
    prefetch_line(&coming.joint);
    prefetch_whole<Intent::write>(events[std::min(i + lookahead, end - 1)]);
    events[i] = *order_[i].event;
    start.awake->prefetch_likely_row(events[i].a);
    start.awake->prefetch_likely_row(events[i].b);
  }
  // In a pass of its own, by when most of the identities have been fetched.
  for (std::size_t i = begin; i < end; ++i) {
    if (!order_[i].is_labelled) {
      label(events[i], start);
    }
  }

  // The radix sort is stable, so events that tie are still in the order that they were added.
  for (std::size_t i = begin + 1; i < end; ++i) {
    if (comes_before(events[i], events[i - 1])) {
      const auto run = std::ranges::equal_range(order_, order_[i].time, {}, &Entry::time);
      const auto first = events.begin() + (run.begin() - order_.begin());
      std::stable_sort(first, first + std::ssize(run), comes_before);
    }
  }
}

// Few events are of the same type and entities as another. Two bits for each digest find those,
// and a few more, and only they are counted.
void EventOrder::rank_repeats(std::span<Event> events, std::uint64_t tick_digest) {
  constexpr std::size_t word_bits = 64;
  sightings_.assign(std::bit_ceil(count_ / 2 + 1), {});
  const auto word_of = [&](std::uint64_t kind) -> Sightings& {
    return sightings_[kind / word_bits & (sightings_.size() - 1)];
  };
  const auto bit_of = [](std::uint64_t kind) { return std::uint64_t{1} << (kind % word_bits); };

  for (const std::uint64_t kind : kinds_) {
    Sightings& word = word_of(kind);
    word.twice |= word.once & bit_of(kind);
    word.once |= bit_of(kind);
  }

  repeats_.clear();
  counts_.clear();
  for (std::size_t i = 0; i < count_; ++i) {
    if ((word_of(kinds_[i]).twice & bit_of(kinds_[i])) == 0) [[likely]] {
      continue;
    }
    if (const auto [number, is_new] = repeats_.insert(kinds_[i]); is_new) {
      counts_.push_back(0);
    } else {
      events[i].key = key_of(kinds_[i], tick_digest, ++counts_[number]);
    }
  }
}

}  // namespace foretick::detail
