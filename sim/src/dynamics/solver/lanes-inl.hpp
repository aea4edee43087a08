// Moves bodies between their slots and vector lanes. Highway includes this once for each target.

#if defined(FORETICK_SOLVER_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FORETICK_SOLVER_LANES_INL
#undef FORETICK_SOLVER_LANES_INL
#else
#define FORETICK_SOLVER_LANES_INL
#endif

#include <hwy/highway.h>

#include "dynamics/solver/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::solver::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, batch_width>;
using Floats = hn::Vec<Tag>;

inline constexpr std::size_t lane_count = hn::MaxLanes(Tag{});

struct Twists {
  Floats x;
  Floats y;
  Floats spin;
  Floats pressure;
};

/// Unlike `Max` and `Min`, these choose between 0 and -0 alike on every CPU.
HWY_INLINE Floats larger(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }
HWY_INLINE Floats smaller(Floats a, Floats b) { return hn::IfThenElse(a < b, a, b); }

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Twists gather(const Twist* twists, const std::uint32_t* slots) {
  const Twist& twist = twists[*slots];
  return {hn::Set(Tag{}, twist.x), hn::Set(Tag{}, twist.y), hn::Set(Tag{}, twist.spin),
          hn::Set(Tag{}, twist.pressure)};
}

HWY_INLINE void scatter(const Twists& lanes, Twist* twists, const std::uint32_t* slots) {
  if (*slots != immovable_slot) {
    twists[*slots] = {hn::GetLane(lanes.x), hn::GetLane(lanes.y), hn::GetLane(lanes.spin),
                      hn::GetLane(lanes.pressure)};
  }
}

/// Copies `count` floats from each source, so that float i of them all is row i of `rows`.
template <std::size_t count>
HWY_INLINE void copy_to_lanes(const PerLane<const float*>& sources, float* rows) {
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t lane = 0; lane < batch_width; ++lane) {
      rows[row * batch_width + lane] = sources[lane][row];
    }
  }
}

#else

/// Transposes each 4 by 4 block. Whole loads and shuffles beat the CPU's own gathers.
HWY_INLINE Twists transpose(const Twists& rows) {
  const Tag tag;
  const Floats low_even = hn::InterleaveLower(tag, rows.x, rows.spin);
  const Floats low_odd = hn::InterleaveLower(tag, rows.y, rows.pressure);
  const Floats high_even = hn::InterleaveUpper(tag, rows.x, rows.spin);
  const Floats high_odd = hn::InterleaveUpper(tag, rows.y, rows.pressure);

  return {hn::InterleaveLower(tag, low_even, low_odd), hn::InterleaveUpper(tag, low_even, low_odd),
          hn::InterleaveLower(tag, high_even, high_odd),
          hn::InterleaveUpper(tag, high_even, high_odd)};
}

/// Loads the four floats at `place_of(lane)` for every fourth lane from `first`, as many as fit.
template <class Width, class PlaceOf>
HWY_INLINE hn::Vec<Width> load_fours(Width tag, const PlaceOf& place_of, std::size_t first) {
  if constexpr (hn::MaxLanes(Width{}) == 4) {
    return hn::Load(tag, place_of(first));
  } else {
    const hn::Half<Width> half;
    return hn::Combine(tag, load_fours(half, place_of, first + 4),
                       load_fours(half, place_of, first));
  }
}

template <class PlaceOf>
HWY_INLINE Twists gather_fours(const PlaceOf& place_of) {
  return transpose({load_fours(Tag{}, place_of, 0), load_fours(Tag{}, place_of, 1),
                    load_fours(Tag{}, place_of, 2), load_fours(Tag{}, place_of, 3)});
}

template <class Width>
HWY_INLINE void store_twists(Width tag, hn::Vec<Width> row, Twist* twists,
                             const std::uint32_t* slots) {
  if constexpr (hn::MaxLanes(Width{}) == 4) {
    if (*slots != immovable_slot) {
      hn::Store(row, tag, &twists[*slots].x);
    }
  } else {
    const hn::Half<Width> half;
    store_twists(half, hn::LowerHalf(half, row), twists, slots);
    store_twists(half, hn::UpperHalf(half, row), twists, slots + 4);
  }
}

HWY_INLINE Twists gather(const Twist* twists, const std::uint32_t* slots) {
  return gather_fours([&](std::size_t lane) HWY_ATTR { return &twists[slots[lane]].x; });
}

template <std::size_t count>
HWY_INLINE void copy_to_lanes(const PerLane<const float*>& sources, float* rows) {
  static_assert(count % 4 == 0);
  for (std::size_t first = 0; first < batch_width; first += lane_count) {
    for (std::size_t row = 0; row < count; row += 4) {
      const Twists four =
          gather_fours([&](std::size_t lane) HWY_ATTR { return sources[first + lane] + row; });
      float* place = rows + row * batch_width + first;
      hn::Store(four.x, Tag{}, place);
      hn::Store(four.y, Tag{}, place + batch_width);
      hn::Store(four.spin, Tag{}, place + 2 * batch_width);
      hn::Store(four.pressure, Tag{}, place + 3 * batch_width);
    }
  }
}

HWY_INLINE void scatter(const Twists& lanes, Twist* twists, const std::uint32_t* slots) {
  const Twists rows = transpose(lanes);
  store_twists(Tag{}, rows.x, twists, slots);
  store_twists(Tag{}, rows.y, twists, slots + 1);
  store_twists(Tag{}, rows.spin, twists, slots + 2);
  store_twists(Tag{}, rows.pressure, twists, slots + 3);
}

#endif

}  // namespace foretick::detail::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
