#include "broadphase/box_scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "broadphase/hit_log.hpp"
#include "math/prefetch.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/box_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "broadphase/scanner-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {
namespace {

struct CountSink {
  std::size_t count = 0;

  HWY_INLINE void take(Hits hits, std::uint32_t first_box, std::uint32_t end) {
    count += hn::CountTrue(Floats(), hn::And(hits, before(first_box, end)));
  }
};

/// Appends the items that were hit. Their boxes are first listed without a branch on any result.
struct ItemSink {
  static constexpr std::size_t capacity = 64;
  using Recent = std::array<std::uint32_t, capacity + max_box_lanes>;

  const std::uint32_t* items;
  std::vector<std::uint32_t>* found;
  std::uint32_t* recent;
  std::size_t count = 0;

  HWY_INLINE void take(Hits hits, std::uint32_t first_box, std::uint32_t end) {
    // In a cold grid, the items then arrive together with the boxes and not after them.
    prefetch_line(items + first_box);
    const unsigned in_run = (1U << std::min(end - first_box, lanes())) - 1;
    count += list_lanes(lane_bits(Floats(), hits) & in_run, first_box, recent + count);
    if (count >= capacity) [[unlikely]] {
      flush();
    }
  }

  HWY_INLINE void flush() {
    for (const std::uint32_t box : std::span(recent, std::exchange(count, 0))) {
      found->emplace_back(items[box]);
    }
  }
};

/// The slots that some boxes of a bucket must search for the others that they overlap, in their
/// own rows and in the next. Each array has an element for each of those seekers.
struct OwnRuns {
  static constexpr std::uint32_t most_seekers = 128;
  using List = std::array<std::uint32_t, most_seekers + max_box_lanes>;

  HWY_INLINE OwnRuns(const BoxColumns<const float>& boxes, Bucket bucket, std::uint32_t begin,
                     std::uint32_t end) {
    const Floats d;
    for (std::uint32_t at = begin; at < end; at += lanes()) {
      const auto left = hn::Sub(hn::LoadU(d, boxes.min_x + at), hn::Set(d, bucket.cell_width));
      const auto first_column = columns_at(bucket, left);
      const auto last_column = columns_at(bucket, hn::LoadU(d, boxes.max_x + at));
      const auto row = rows_at(bucket, hn::LoadU(d, boxes.min_y + at));
      const auto next_row = hn::Add(row, hn::Set(Cells(), 1));
      const auto last_row = rows_at(bucket, hn::LoadU(d, boxes.max_y + at));

      hn::StoreU(slots_at(bucket, row, last_column), Items(), &own_row_last[at - begin]);
      hn::StoreU(slots_at(bucket, next_row, first_column), Items(), &next_row_first[at - begin]);
      hn::StoreU(slots_at(bucket, next_row, last_column), Items(), &next_row_last[at - begin]);

      const unsigned reach =
          lane_bits(Cells(), hn::Lt(row, last_row)) & lane_bits(d, before(at, end));
      reaching_count += list_lanes(reach, at, &reaching[reaching_count]);
      any_reaches_further |= !hn::AllFalse(Cells(), hn::Lt(next_row, last_row));
    }
  }

  List own_row_last;
  List next_row_first;
  List next_row_last;

  List
      reaching;  ///< The seekers that reach the next row. That is too hard to predict for a branch.
  std::size_t reaching_count = 0;

  /// A box is no taller than a cell, but far from the origin rounding can add a row.
  bool any_reaches_further = false;
};

void search_flat_bucket(Search& search, HitLog& log) {
  const BoxColumns<const float> boxes = search.targets->columns();
  BucketScanner scanner(*search.targets, *search.target, LogSink{&log});
  for (; search.begin < search.end; ++search.begin) {
    scanner.sink().seeker = search.begin;
    scanner.scan(boxes.get(search.begin), search.begin + 1, search.target->end);
  }
  scanner.sink().flush();
}

void search_own_bucket(Search& search, std::size_t stop_size, HitLog& log) {
  const Bucket& bucket = *search.target;
  const BoxColumns<const float> boxes = search.targets->columns();
  BucketScanner scanner(*search.targets, bucket, LogSink{&log});

  while (search.begin < search.end && log.pairs.size() < stop_size) {
    const std::uint32_t begin = search.begin;
    const std::uint32_t end = std::min(begin + OwnRuns::most_seekers, search.end);
    const OwnRuns runs(boxes, bucket, begin, end);

    for (std::uint32_t own = begin; own < end; ++own) {
      scanner.sink().seeker = own;
      scanner.find_after(own, runs.own_row_last[own - begin]);
    }
    for (const std::uint32_t own : std::span(runs.reaching).first(runs.reaching_count)) {
      scanner.sink().seeker = own;
      scanner.find_in_slots(boxes.get(own), runs.next_row_first[own - begin],
                            runs.next_row_last[own - begin]);
      if (runs.any_reaches_further) [[unlikely]] {
        scanner.find_beyond_next_row(boxes.get(own));
      }
    }
    search.begin = end;
  }
  scanner.sink().flush();
}

void search_other_bucket(Search& search, std::size_t stop_size, HitLog& log) {
  const Bucket& bucket = *search.target;
  BucketScanner scanner(*search.targets, bucket, LogSink{&log});
  FarSearch far(*search.targets, bucket, scanner);
  const BoxColumns<const float> seekers = search.seekers->columns();
  const Vec2 offset = search.targets->origin - search.seekers->origin;
  const FloatBox region = rebased(bucket.bounds, Vec2{} - offset);

  std::uint32_t at = search.begin;
  for (; at < search.end && log.pairs.size() < stop_size; at += lanes()) {
    unsigned near =
        lane_bits(Floats(), hn::And(overlapping(seekers, at, region), before(at, search.end)));
    for (; near != 0; near &= near - 1) {
      const std::uint32_t seeker = at + static_cast<std::uint32_t>(std::countr_zero(near));
      far.add(seeker, rebased(seekers.get(seeker), offset));
    }
  }

  far.finish();
  scanner.sink().flush();
  search.begin = std::min(at, search.end);
}

void pair_kernel(Search& search, std::size_t enough, Buffer<ItemPair>& pairs) {
  HitLog log(search, pairs);
  const bool is_own = search.order == PairOrder::ascending &&
                      search.target->begin <= search.begin && search.begin < search.target->end;
  if (is_own && search.target->is_flat()) {
    search_flat_bucket(search, log);
  } else if (is_own) {
    search_own_bucket(search, pairs.size() + enough, log);
  } else {
    search_other_bucket(search, pairs.size() + enough, log);
  }
}

std::size_t count_kernel(const SortedBoxes& boxes, const Bucket& bucket, const FloatBox& region) {
  BucketScanner scanner(boxes, bucket, CountSink{});
  scanner.find_all_with_repeats(region);
  return scanner.sink().count;
}

void item_kernel(const SortedBoxes& boxes, const Aabb& exact, ClassMask classes,
                 std::vector<std::uint32_t>& items) {
  const FloatBox box = round_outward(exact, boxes.origin);
  ItemSink::Recent recent;
  ItemSink sink{boxes.items.data(), &items, recent.data()};
  for (const Bucket& bucket : boxes.buckets) {
    if (has_class(classes, bucket.box_class) && overlaps(box, bucket.bounds)) {
      BucketScanner scanner(boxes, bucket, sink);
      scanner.find_all(box);
      sink = scanner.sink();
    }
  }
  sink.flush();
}

}  // namespace
}  // namespace foretick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail {

HWY_EXPORT(pair_kernel);
HWY_EXPORT(count_kernel);
HWY_EXPORT(item_kernel);

void scan_for_pairs(Search& search, std::size_t enough, Buffer<ItemPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(pair_kernel)(search, enough, pairs);
}

std::size_t count_in_region(const SortedBoxes& boxes, const Bucket& bucket,
                            const FloatBox& region) {
  return HWY_DYNAMIC_DISPATCH(count_kernel)(boxes, bucket, region);
}

void scan_for_items(const SortedBoxes& boxes, const Aabb& box, ClassMask classes,
                    std::vector<std::uint32_t>& items) {
  HWY_DYNAMIC_DISPATCH(item_kernel)(boxes, box, classes, items);
}

}  // namespace foretick::detail
#endif
