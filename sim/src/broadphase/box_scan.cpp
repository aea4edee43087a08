#include "broadphase/box_scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "broadphase/hit_log.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/box_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "broadphase/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {
namespace {

using Hits = hn::Mask<Floats>;

/// Which of the boxes from `at` on overlap `box`.
HWY_INLINE Hits overlapping(const BoxColumns<const float>& boxes, std::size_t at,
                            const FloatBox& box) {
  const Floats d;
  const auto in_x = hn::And(hn::Le(hn::LoadU(d, boxes.min_x + at), hn::Set(d, box.max_x)),
                            hn::Ge(hn::LoadU(d, boxes.max_x + at), hn::Set(d, box.min_x)));
  const auto in_y = hn::And(hn::Le(hn::LoadU(d, boxes.min_y + at), hn::Set(d, box.max_y)),
                            hn::Ge(hn::LoadU(d, boxes.max_y + at), hn::Set(d, box.min_y)));
  return hn::And(in_x, in_y);
}

/// The lanes from `at` on that are before `end`.
HWY_INLINE Hits before(std::uint32_t at, std::uint32_t end) {
  return hn::FirstN(Floats(), std::min(end - at, lanes()));
}

/// Tests a box against runs of a bucket's boxes, and hands each vector of results to a sink, with
/// the number of its first box and the end of the run, which the vector may reach past.
template <class Sink>
class BucketScanner {
 public:
  HWY_INLINE BucketScanner(const SortedBoxes& boxes, const Bucket& bucket, Sink sink)
      : columns_(boxes.columns()),
        starts_(boxes.slot_starts.data()),
        bucket_(bucket),
        sink_(sink) {}

  HWY_INLINE Sink& sink() { return sink_; }

  /// Finds every box that overlaps `box`, which overlaps the bucket's bounds.
  HWY_INLINE void find_all(const FloatBox& box) {
    const CellRange cells = bucket_.cells_near(box);
    scan_cells(box, cells, bucket_.keeps_rows_apart(cells));
  }

  /// Like `find_all`, but may find a box twice, and so looks up larger regions than that does.
  HWY_INLINE void find_all_with_repeats(const FloatBox& box) {
    const CellRange cells = bucket_.cells_near(box);
    scan_cells(box, cells, cells.lookup_cost() < static_cast<float>(bucket_.slots));
  }

  /// Finds what overlaps the bucket's own box `own` among the boxes after it, as far as a slot.
  HWY_INLINE void find_after(std::uint32_t own, std::uint32_t last_slot) {
    const std::uint32_t end = starts_[last_slot + std::size_t{1}];
    scan_ring(columns_.get(own), own + 1, end, end <= own);
  }

  HWY_INLINE void find_beyond_next_row(const FloatBox& box) {
    CellRange cells = bucket_.cells_near(box);
    cells.first_row = bucket_.row(box.min_y) + 2;
    scan_cells(box, cells, true);
  }

  HWY_INLINE void find_in_slots(const FloatBox& box, std::uint32_t first, std::uint32_t last) {
    scan_ring(box, starts_[first], starts_[last + std::size_t{1}], last < first);
  }

  /// Most runs fit one vector. Testing one even for an empty run makes the branch predictable.
  HWY_INLINE void scan(const FloatBox& box, std::uint32_t begin, std::uint32_t end) {
    do {
      sink_.take(overlapping(columns_, begin, box), begin, end);
      begin += lanes();
    } while (HWY_UNLIKELY(begin < end));
  }

 private:
  HWY_INLINE void scan_cells(const FloatBox& box, const CellRange& cells, bool look_up) {
    if (!look_up) {
      scan(box, bucket_.begin, bucket_.end);
      return;
    }

    const Bucket ring = bucket_;  // A copy stays in registers, whatever the sink writes.
    Bucket::Turn first = ring.turn(cells.first_row, cells.first_column);
    Bucket::Turn last = ring.turn(cells.first_row, cells.last_column);
    for (std::int32_t row = cells.first_row; row <= cells.last_row; ++row) {
      find_in_slots(box, ring.slot(first), ring.slot(last));
      first += Bucket::row_turn;
      last += Bucket::row_turn;
    }
  }

  HWY_INLINE void scan_ring(const FloatBox& box, std::uint32_t begin, std::uint32_t end,
                            bool wraps) {
    if (wraps) [[unlikely]] {
      scan(box, begin, bucket_.end);
      begin = bucket_.begin;
    }
    scan(box, begin, end);
  }

  BoxColumns<const float> columns_;
  const std::uint32_t* starts_;
  const Bucket& bucket_;
  Sink sink_;
};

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
    __builtin_prefetch(items + first_box);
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

struct LogSink {
  HitLog* log;
  std::size_t count = 0;
  std::uint32_t seeker = 0;

  /// A hit past the end of its run is still a pair, and repeats are dropped later.
  HWY_INLINE void take(Hits hits, std::uint32_t first_box, std::uint32_t /*end*/) {
    log->lanes[count] = static_cast<std::uint8_t>(lane_bits(Floats(), hits));
    log->seekers[count] = seeker;
    log->targets[count] = first_box;

    if (++count == HitLog::capacity) [[unlikely]] {
      flush();
    }
  }

  HWY_INLINE void flush() {
    log->append_pairs(count);
    count = 0;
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

/// Runs of slots that lie all over a bucket's ring. They are gathered, fetched and then scanned, so
/// that the waits for memory overlap.
class FarRuns {
 public:
  HWY_INLINE FarRuns(const SortedBoxes& boxes, BucketScanner<LogSink>& scanner)
      : boxes_(boxes), scanner_(scanner) {}

  HWY_INLINE void add(std::uint32_t seeker, const FloatBox& box, std::uint32_t first_slot,
                      std::uint32_t last_slot) {
    __builtin_prefetch(&boxes_.slot_starts[first_slot]);
    runs_[count_] = {box, seeker, first_slot, last_slot};
    if (++count_ == runs_.size()) [[unlikely]] {
      scan();
    }
  }

  HWY_NOINLINE void scan() {
    const auto runs = std::span(runs_).first(std::exchange(count_, 0));
    const BoxColumns<const float> columns = boxes_.columns();
    for (const Run& run : runs) {
      const std::uint32_t at = boxes_.slot_starts[run.first_slot];
      for (const float* column : {columns.min_x, columns.min_y, columns.max_x, columns.max_y}) {
        __builtin_prefetch(column + at + max_box_lanes / 2);
      }
    }

    BucketScanner scanner = scanner_;  // A copy stays in registers.
    for (const Run& run : runs) {
      scanner.sink().seeker = run.seeker;
      scanner.find_in_slots(run.box, run.first_slot, run.last_slot);
    }
    scanner_.sink() = scanner.sink();
  }

 private:
  struct Run {
    FloatBox box;
    std::uint32_t seeker;
    std::uint32_t first_slot;
    std::uint32_t last_slot;
  };

  const SortedBoxes& boxes_;
  BucketScanner<LogSink>& scanner_;
  std::array<Run, 48> runs_;
  std::size_t count_ = 0;
};

void search_other_bucket(Search& search, std::size_t stop_size, HitLog& log) {
  const Bucket bucket = *search.target;
  BucketScanner scanner(*search.targets, bucket, LogSink{&log});
  FarRuns runs(*search.targets, scanner);
  const BoxColumns<const float> seekers = search.seekers->columns();
  const Vec2 offset = search.targets->origin - search.seekers->origin;
  const FloatBox region = rebased(bucket.bounds, Vec2{} - offset);

  std::uint32_t at = search.begin;
  for (; at < search.end && log.pairs.size() < stop_size; at += lanes()) {
    unsigned near =
        lane_bits(Floats(), hn::And(overlapping(seekers, at, region), before(at, search.end)));
    for (; near != 0; near &= near - 1) {
      const std::uint32_t seeker = at + static_cast<std::uint32_t>(std::countr_zero(near));
      const FloatBox box = rebased(seekers.get(seeker), offset);
      if (!overlaps(box, bucket.bounds)) {
        continue;
      }

      const CellRange cells = bucket.cells_near(box);
      if (!bucket.keeps_rows_apart(cells)) {
        scanner.sink().seeker = seeker;
        scanner.scan(box, bucket.begin, bucket.end);
        continue;
      }
      for (std::int32_t row = cells.first_row; row <= cells.last_row; ++row) {
        runs.add(seeker, box, bucket.slot(bucket.turn(row, cells.first_column)),
                 bucket.slot(bucket.turn(row, cells.last_column)));
      }
    }
  }

  runs.scan();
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
