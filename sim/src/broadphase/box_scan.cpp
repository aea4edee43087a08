#include "broadphase/box_scan.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/box_scan.cpp"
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
        items_(boxes.items.data()),
        starts_(boxes.slot_starts.data()),
        bucket_(bucket),
        sink_(sink) {}

  HWY_INLINE Sink& sink() { return sink_; }

  /// Finds every box that overlaps `box`, which overlaps the bucket's bounds.
  HWY_INLINE void find_all(const FloatBox& box) {
    const CellRange cells = bucket_.cells_near(box);
    if (!bucket_.is_worth_looking_up(cells)) {
      scan(box, bucket_.begin, bucket_.end);
      return;
    }

    for (std::int64_t row = cells.first_row; row <= cells.last_row; ++row) {
      scan_row(box, row, cells.first_column, cells.last_column);
    }
  }

  /// Finds what overlaps the bucket's own box `own`, further along its row or in a higher one.
  HWY_INLINE void find_later(std::uint32_t own) {
    const FloatBox box = columns_.get(own);
    if (bucket_.is_flat()) {
      scan(box, own + 1, bucket_.end);
      return;
    }

    std::int64_t row = bucket_.row(box.min_y);
    const std::int64_t last_column = bucket_.column(box.max_x);
    const std::uint32_t end = starts_[bucket_.slot(bucket_.turn(row, last_column)) + 1];
    scan_ring(box, own + 1, end, end <= own);

    // It is cheaper to scan the next row than to guess wrongly whether the box reaches it.
    const std::int64_t first_column = bucket_.column(box.min_x - bucket_.cell_width);
    const std::int64_t last_row = bucket_.row(box.max_y);
    do {
      scan_row(box, ++row, first_column, last_column);
    } while (row < last_row);
  }

 private:
  HWY_INLINE void scan_row(const FloatBox& box, std::int64_t row, std::int64_t first_column,
                           std::int64_t last_column) {
    const std::uint32_t first = bucket_.slot(bucket_.turn(row, first_column));
    const std::uint32_t last = bucket_.slot(bucket_.turn(row, last_column));
    scan_ring(box, starts_[first], starts_[last + 1], last < first);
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
      sink_.take(overlapping(columns_, begin, end, box), items_ + begin);
      begin += lanes();
    } while (begin < end);
  }

  BoxColumns<const float> columns_;
  const std::uint32_t* items_;
  const std::uint32_t* starts_;
  Bucket bucket_;
  Sink sink_;
};

/// Appends the items that were hit, and reads no others.
struct ItemSink {
  std::vector<std::uint32_t>* found;

  HWY_INLINE void take(Hits hits, const std::uint32_t* items) const {
    for (unsigned bits = lane_bits(hits); bits != 0; bits &= bits - 1) {
      found->push_back(items[std::countr_zero(bits)]);
    }
  }
};

/// Hits on their way to a list of pairs.
struct PairBatch {
  static constexpr std::size_t capacity = 512;

  PairBatch(PairOrder pair_order, Buffer<ItemPair>& list) : order(pair_order), pairs(list) {}

  HWY_NOINLINE void flush(std::size_t count) {
    const std::size_t before = pairs.size();
    pairs.resize(before + count);
    ItemPair* next = pairs.data() + before;

    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t a = seekers[i];
      const std::uint32_t b = found[i];
      if (order == PairOrder::ascending) {
        *next = {std::min(a, b), std::max(a, b)};
        next += a != b ? 1 : 0;
      } else {
        *next++ = order == PairOrder::seeker_first ? ItemPair{a, b} : ItemPair{b, a};
      }
    }
    pairs.resize(static_cast<std::size_t>(next - pairs.data()));
  }

  PairOrder order;
  Buffer<ItemPair>& pairs;
  std::array<std::uint32_t, capacity + max_box_lanes> seekers;
  std::array<std::uint32_t, capacity + max_box_lanes> found;
};

/// Stores hits without a branch on whether there are any.
struct PairSink {
  PairBatch* batch;
  std::size_t count = 0;
  std::uint32_t seeker = 0;

  HWY_INLINE void take(Hits hits, const std::uint32_t* items) {
    const Items d;
    hn::StoreU(hn::Set(d, seeker), d, &batch->seekers[count]);
    count +=
        hn::CompressStore(hn::LoadU(d, items), hn::RebindMask(d, hits), d, &batch->found[count]);

    if (count >= PairBatch::capacity) [[unlikely]] {
      flush();
    }
  }

  HWY_INLINE void flush() {
    batch->flush(count);
    count = 0;
  }
};

void search_own_bucket(Search& search, std::size_t stop_size, PairBatch& batch) {
  BucketScanner scanner(*search.targets, *search.target, PairSink{&batch});
  const std::uint32_t* items = search.seekers->items.data();

  std::uint32_t at = search.begin;
  for (const std::uint32_t end = search.end; at < end && batch.pairs.size() < stop_size; ++at) {
    scanner.sink().seeker = items[at];
    scanner.find_later(at);
  }

  scanner.sink().flush();
  search.begin = at;
}

void search_other_bucket(Search& search, std::size_t stop_size, PairBatch& batch) {
  BucketScanner scanner(*search.targets, *search.target, PairSink{&batch});
  const BoxColumns<const float> seekers = search.seekers->columns();
  const Vec2 offset = search.targets->origin - search.seekers->origin;
  const FloatBox region = rebased(search.target->bounds, Vec2{} - offset);

  std::uint32_t at = search.begin;
  for (; at < search.end && batch.pairs.size() < stop_size; at += lanes()) {
    unsigned near = lane_bits(overlapping(seekers, at, search.end, region));
    for (; near != 0; near &= near - 1) {
      const std::uint32_t seeker = at + static_cast<std::uint32_t>(std::countr_zero(near));
      const FloatBox box = rebased(seekers.get(seeker), offset);
      if (overlaps(box, search.target->bounds)) {
        scanner.sink().seeker = search.seekers->items[seeker];
        scanner.find_all(box);
      }
    }
  }

  scanner.sink().flush();
  search.begin = std::min(at, search.end);
}

void pair_kernel(Search& search, std::size_t enough, Buffer<ItemPair>& pairs) {
  PairBatch batch(search.order, pairs);
  const bool is_own = search.order == PairOrder::ascending &&
                      search.target->begin <= search.begin && search.begin < search.target->end;
  if (is_own) {
    search_own_bucket(search, pairs.size() + enough, batch);
  } else {
    search_other_bucket(search, pairs.size() + enough, batch);
  }
}

void item_kernel(const SortedBoxes& boxes, const Aabb& exact, ClassMask classes,
                 std::vector<std::uint32_t>& items) {
  const FloatBox box = round_outward(exact, boxes.origin);
  for (const Bucket& bucket : boxes.buckets) {
    if (has_class(classes, bucket.box_class) && overlaps(box, bucket.bounds)) {
      BucketScanner(boxes, bucket, ItemSink{&items}).find_all(box);
    }
  }
}

}  // namespace
}  // namespace foretick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail {

HWY_EXPORT(pair_kernel);
HWY_EXPORT(item_kernel);

void scan_for_pairs(Search& search, std::size_t enough, Buffer<ItemPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(pair_kernel)(search, enough, pairs);
}

void scan_for_items(const SortedBoxes& boxes, const Aabb& box, ClassMask classes,
                    std::vector<std::uint32_t>& items) {
  HWY_DYNAMIC_DISPATCH(item_kernel)(boxes, box, classes, items);
}

}  // namespace foretick::detail
#endif
