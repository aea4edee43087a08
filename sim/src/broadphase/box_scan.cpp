#include "broadphase/box_scan.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "broadphase/hit_log.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/box_scan.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, max_box_lanes>;
using Items = hn::RebindToUnsigned<Floats>;
using Hits = hn::Mask<Floats>;

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(Floats())); }

/// Which of the boxes from `at` on, and before `end`, overlap `box`.
HWY_INLINE Hits overlapping(const BoxColumns<const float>& boxes, std::uint32_t at,
                            std::uint32_t end, const FloatBox& box) {
  const Floats d;
  const auto in_x = hn::And(hn::Le(hn::LoadU(d, boxes.min_x + at), hn::Set(d, box.max_x)),
                            hn::Ge(hn::LoadU(d, boxes.max_x + at), hn::Set(d, box.min_x)));
  const auto in_y = hn::And(hn::Le(hn::LoadU(d, boxes.min_y + at), hn::Set(d, box.max_y)),
                            hn::Ge(hn::LoadU(d, boxes.max_y + at), hn::Set(d, box.min_y)));
  return hn::And(hn::And(in_x, in_y), hn::FirstN(d, std::min(end - at, lanes())));
}

/// Bit i is set if lane i is.
HWY_INLINE unsigned lane_bits(Hits hits) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), hits, bytes.data());
  return bytes[0];
}

/// Tests a box against runs of a bucket's boxes, and hands each vector of results to a sink.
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

  /// Finds what overlaps the bucket's own box `own` further along its row.
  /// Returns whether the box reaches a higher row.
  HWY_INLINE bool find_along_row(std::uint32_t own) {
    const FloatBox box = columns_.get(own);
    if (bucket_.is_flat()) {
      scan(box, own + 1, bucket_.end);
      return false;
    }

    const std::int64_t row = bucket_.row(box.min_y);
    const std::uint32_t last = bucket_.slot(bucket_.turn(row, bucket_.column(box.max_x)));
    scan_ring(box, own + 1, starts_[last + 1], starts_[last + 1] <= own);
    return bucket_.row(box.max_y) > row;
  }

  /// Finds what overlaps the bucket's own box `own` in the higher rows that it reaches.
  HWY_INLINE void find_in_higher_rows(std::uint32_t own) {
    const FloatBox box = columns_.get(own);
    scan_cells(box,
               {bucket_.row(box.min_y) + 1, bucket_.row(box.max_y),
                bucket_.column(box.min_x - bucket_.cell_width), bucket_.column(box.max_x)},
               true);
  }

 private:
  HWY_INLINE void scan_cells(const FloatBox& box, const CellRange& cells, bool look_up) {
    if (!look_up) {
      scan(box, bucket_.begin, bucket_.end);
      return;
    }

    for (std::int64_t row = cells.first_row; row <= cells.last_row; ++row) {
      const std::uint32_t first = bucket_.slot(bucket_.turn(row, cells.first_column));
      const std::uint32_t last = bucket_.slot(bucket_.turn(row, cells.last_column));
      scan_ring(box, starts_[first], starts_[last + 1], last < first);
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

  /// Most runs fit one vector. Testing one even for an empty run makes the branch predictable.
  HWY_INLINE void scan(const FloatBox& box, std::uint32_t begin, std::uint32_t end) {
    do {
      sink_.take(overlapping(columns_, begin, end, box), begin);
      begin += lanes();
    } while (begin < end);
  }

  BoxColumns<const float> columns_;
  const std::uint32_t* starts_;
  Bucket bucket_;
  Sink sink_;
};

struct CountSink {
  std::size_t count = 0;

  HWY_INLINE void take(Hits hits, std::uint32_t /*first_box*/) {
    count += hn::CountTrue(Floats(), hits);
  }
};

/// Appends the items that were hit.
struct ItemSink {
  const std::uint32_t* items;
  std::vector<std::uint32_t>* found;

  HWY_INLINE void take(Hits hits, std::uint32_t first_box) const {
    // In a cold grid, the items then arrive together with the boxes and not after them.
    const std::uint32_t* lane_items = items + first_box;
    hwy::Prefetch(lane_items);

    for (unsigned bits = lane_bits(hits); bits != 0; bits &= bits - 1) {
      found->push_back(lane_items[std::countr_zero(bits)]);
    }
  }
};

struct LogSink {
  HitLog* log;
  std::size_t count = 0;
  std::uint32_t seeker = 0;

  HWY_INLINE void take(Hits hits, std::uint32_t first_box) {
    log->lanes[count] = static_cast<std::uint8_t>(lane_bits(hits));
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

void search_own_bucket(Search& search, std::size_t stop_size, HitLog& log) {
  BucketScanner scanner(*search.targets, *search.target, LogSink{&log});

  std::uint32_t at = search.begin;
  while (at < search.end && log.pairs.size() < stop_size) {
    // Whether a box reaches the next row is too hard to predict for a branch, so the boxes that do
    // are marked in a word and then handled together.
    const std::uint32_t first = at;
    std::uint64_t reaching = 0;
    for (const std::uint32_t end = std::min(at + 64, search.end); at < end; ++at) {
      scanner.sink().seeker = at;
      reaching |= std::uint64_t{scanner.find_along_row(at)} << (at - first);
    }

    for (; reaching != 0; reaching &= reaching - 1) {
      const std::uint32_t own = first + static_cast<std::uint32_t>(std::countr_zero(reaching));
      scanner.sink().seeker = own;
      scanner.find_in_higher_rows(own);
    }
  }

  scanner.sink().flush();
  search.begin = at;
}

void search_other_bucket(Search& search, std::size_t stop_size, HitLog& log) {
  BucketScanner scanner(*search.targets, *search.target, LogSink{&log});
  const BoxColumns<const float> seekers = search.seekers->columns();
  const Vec2 offset = search.targets->origin - search.seekers->origin;
  const FloatBox region = rebased(search.target->bounds, Vec2{} - offset);

  std::uint32_t at = search.begin;
  for (; at < search.end && log.pairs.size() < stop_size; at += lanes()) {
    unsigned near = lane_bits(overlapping(seekers, at, search.end, region));
    for (; near != 0; near &= near - 1) {
      const std::uint32_t seeker = at + static_cast<std::uint32_t>(std::countr_zero(near));
      const FloatBox box = rebased(seekers.get(seeker), offset);
      if (overlaps(box, search.target->bounds)) {
        scanner.sink().seeker = seeker;
        scanner.find_all(box);
      }
    }
  }

  scanner.sink().flush();
  search.begin = std::min(at, search.end);
}

void pair_kernel(Search& search, std::size_t enough, Buffer<ItemPair>& pairs) {
  HitLog log(search, pairs);
  const bool is_own = search.order == PairOrder::ascending &&
                      search.target->begin <= search.begin && search.begin < search.target->end;
  if (is_own) {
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
  for (const Bucket& bucket : boxes.buckets) {
    if (has_class(classes, bucket.box_class) && overlaps(box, bucket.bounds)) {
      BucketScanner(boxes, bucket, ItemSink{boxes.items.data(), &items}).find_all(box);
    }
  }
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
