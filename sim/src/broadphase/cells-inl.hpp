// `Bucket`'s arithmetic for a vector of boxes. Highway includes this once for each target.

#if defined(FORETICK_BROADPHASE_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FORETICK_BROADPHASE_CELLS_INL
#undef FORETICK_BROADPHASE_CELLS_INL
#else
#define FORETICK_BROADPHASE_CELLS_INL
#endif

#include <hwy/highway.h>

#include <bit>

#include "broadphase/sorted_boxes.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, max_box_lanes>;
using Cells = hn::RebindToSigned<Floats>;
using Items = hn::RebindToUnsigned<Floats>;

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(Floats())); }

/// Bit i is set if lane i is.
template <class Tag>
HWY_INLINE unsigned lane_bits(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

/// Writes `first + i` for each bit i, and returns how many there are. It overwrites a whole vector.
/// Highway's own `CompressStore` copies a large table on each call when g++ compiles it.
HWY_INLINE std::size_t list_lanes(unsigned bits, std::uint32_t first, std::uint32_t* list) {
  const auto numbers = hn::LoadU(hn::Rebind<std::uint8_t, Items>(), numbers_of_bits[bits].data());
  hn::StoreU(hn::Add(hn::PromoteTo(Items(), numbers), hn::Set(Items(), first)), Items(), list);
  return static_cast<std::size_t>(std::popcount(bits));
}

HWY_INLINE hn::Vec<Cells> rows_at(const Bucket& bucket, hn::Vec<Floats> y) {
  return hn::ConvertTo(Cells(), hn::Mul(y, hn::Set(Floats(), bucket.rows_per_unit)));
}

HWY_INLINE hn::Vec<Cells> columns_at(const Bucket& bucket, hn::Vec<Floats> x) {
  return hn::ConvertTo(Cells(), hn::Mul(x, hn::Set(Floats(), bucket.columns_per_unit)));
}

HWY_INLINE hn::Vec<Items> slots_at(const Bucket& bucket, hn::Vec<Cells> rows,
                                   hn::Vec<Cells> columns) {
  const Items d;
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(d, bucket.slot(bucket.turn(hn::GetLane(rows), hn::GetLane(columns))));
#else
  const auto turns = hn::Add(hn::Mul(hn::BitCast(d, rows), hn::Set(d, Bucket::row_turn)),
                             hn::Mul(hn::BitCast(d, columns), hn::Set(d, bucket.column_turn)));

  // The high halves of the products, which come for every other lane.
  const auto slots = hn::Set(d, bucket.slots);
  const auto of_even = hn::Shuffle2301(hn::BitCast(d, hn::MulEven(turns, slots)));
  const auto of_odd = hn::BitCast(d, hn::MulEven(hn::Shuffle2301(turns), slots));
  return hn::Add(hn::OddEven(of_odd, of_even), hn::Set(d, bucket.first_slot));
#endif
}

}  // namespace foretick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
