// Vector box tests against the runs of a bucket. Highway includes this once for each target.

#if defined(FORETICK_BROADPHASE_SCANNER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FORETICK_BROADPHASE_SCANNER_INL
#undef FORETICK_BROADPHASE_SCANNER_INL
#else
#define FORETICK_BROADPHASE_SCANNER_INL
#endif

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "broadphase/cells-inl.hpp"
#include "broadphase/hit_log.hpp"
#include "math/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {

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

/// Searches a bucket for boxes from another, whose runs lie all over its ring. Seekers are
/// gathered, their runs are worked out a vector at a time, and all are fetched before any is
/// scanned.
class FarSearch {
 public:
  HWY_INLINE FarSearch(const SortedBoxes& boxes, const Bucket& bucket,
                       BucketScanner<LogSink>& scanner)
      : boxes_(boxes), bucket_(bucket), scanner_(scanner) {}

  HWY_INLINE void add(std::uint32_t seeker, const FloatBox& box) {
    if (bucket_.is_flat()) {
      scan_whole(seeker, box);
      return;
    }
    seekers().set(seeker_count_, box);
    numbers_[seeker_count_] = seeker;
    if (++seeker_count_ == most_seekers) {
      finish();
    }
  }

  HWY_NOINLINE void finish() {
    for (std::uint32_t lane = 0; lane < lanes() && seeker_count_ > 0; ++lane) {
      seekers().set(seeker_count_ + lane, bucket_.bounds);
    }
    for (std::uint32_t at = 0; at < seeker_count_; at += lanes()) {
      list_runs(at);
    }
    scan_runs();
    seeker_count_ = 0;
  }

 private:
  static constexpr std::uint32_t most_seekers = 32;
  static constexpr std::uint32_t stride = most_seekers + max_box_lanes;
  static constexpr std::uint32_t most_places = 192;

  HWY_INLINE BoxColumns<float> seekers() { return {edges_.data(), stride}; }

  HWY_INLINE void scan_whole(std::uint32_t seeker, const FloatBox& box) {
    scanner_.sink().seeker = seeker;
    scanner_.scan(box, bucket_.begin, bucket_.end);
  }

  /// `Bucket::cells_near`, for the seekers from `at` on.
  HWY_INLINE void list_runs(std::uint32_t at) {
    const Floats d;
    const Bucket bucket = bucket_;
    const auto [left, bottom, right, top] = bucket.bounds;
    const auto edge = [&](const float* column, float margin, float low, float high) HWY_ATTR {
      const auto value = hn::Sub(hn::LoadU(d, column + at), hn::Set(d, margin));
      return hn::Min(hn::Max(value, hn::Set(d, low)), hn::Set(d, high));
    };
    const auto first_column =
        columns_at(bucket, edge(seekers().min_x, bucket.cell_width, left, right));
    const auto last_column = columns_at(bucket, edge(seekers().max_x, 0, left, right));
    auto row = rows_at(bucket, edge(seekers().min_y, bucket.cell_height, bottom, top));
    const auto last_row = rows_at(bucket, edge(seekers().max_y, 0, bottom, top));

    // Three times `lookup_cost`, as in `Bucket::keeps_rows_apart`.
    const auto rows = hn::Add(hn::ConvertTo(d, hn::Sub(last_row, row)), hn::Set(d, 1));
    const auto columns =
        hn::Add(hn::ConvertTo(d, hn::Sub(last_column, first_column)), hn::Set(d, 9));
    const unsigned present = lane_bits(d, before(at, seeker_count_));
    unsigned looking =
        present & lane_bits(d, hn::Lt(hn::Mul(rows, columns),
                                      hn::Set(d, static_cast<float>(bucket.slots) / 3)));
    for (unsigned large = present & ~looking; large != 0; large &= large - 1) {
      const std::uint32_t seeker = at + static_cast<std::uint32_t>(std::countr_zero(large));
      scan_whole(numbers_[seeker], seekers().get(seeker));
    }

    for (; looking != 0; row = hn::Add(row, hn::Set(Cells(), 1))) {
      hn::StoreU(slots_at(bucket, row, first_column), Items(), &first_slots_[place_count_]);
      hn::StoreU(slots_at(bucket, row, last_column), Items(), &last_slots_[place_count_]);
      hn::StoreU(hn::Iota(Items(), at), Items(), &owners_[place_count_]);
      run_count_ += list_lanes(looking, place_count_, &runs_[run_count_]);
      place_count_ += lanes();
      if (place_count_ == most_places) {
        scan_runs();
      }
      looking &= lane_bits(Cells(), hn::Lt(row, last_row));
    }
  }

  HWY_NOINLINE void scan_runs() {
    const auto runs = std::span(runs_).first(std::exchange(run_count_, 0));
    place_count_ = 0;

    const BoxColumns<const float> columns = boxes_.columns();
    for (const std::uint32_t place : runs) {
      const std::size_t middle = boxes_.slot_starts[first_slots_[place]] + max_box_lanes / 2;
      prefetch_line(columns.min_x + middle);
      prefetch_line(columns.min_y + middle);
      prefetch_line(columns.max_x + middle);
      prefetch_line(columns.max_y + middle);
    }

    BucketScanner scanner = scanner_;  // A copy stays in registers.
    for (const std::uint32_t place : runs) {
      scanner.sink().seeker = numbers_[owners_[place]];
      scanner.find_in_slots(seekers().get(owners_[place]), first_slots_[place], last_slots_[place]);
    }
    scanner_.sink() = scanner.sink();
  }

  const SortedBoxes& boxes_;
  const Bucket& bucket_;
  BucketScanner<LogSink>& scanner_;

  std::array<float, std::size_t{4} * stride> edges_;
  std::array<std::uint32_t, most_seekers> numbers_;
  std::uint32_t seeker_count_ = 0;

  // A place for each lane of each row. The runs are the places whose seekers reach that row.
  using Places = std::array<std::uint32_t, most_places>;
  Places first_slots_;
  Places last_slots_;
  Places owners_;
  Places runs_;
  std::uint32_t place_count_ = 0;
  std::size_t run_count_ = 0;
};

}  // namespace foretick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
