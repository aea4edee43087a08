#include "broadphase/bulk.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/bulk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "broadphase/cells-inl.hpp"
#include "math/assert.hpp"

HWY_BEFORE_NAMESPACE();
namespace foretick::detail::HWY_NAMESPACE {
namespace {

using Values = hn::Vec<Floats>;

HWY_INLINE float least_of(Values values) { return hn::GetLane(hn::MinOfLanes(Floats(), values)); }
HWY_INLINE float most_of(Values values) { return hn::GetLane(hn::MaxOfLanes(Floats(), values)); }

BoxTally tally_kernel(const GridInput& input, Block block, const LevelScale& scale,
                      std::uint8_t box_class, Buffer<std::uint32_t>& others) {
  const Floats d;
  const Values far = hn::Set(d, empty_float_box.min_x);
  Values low_x = far;
  Values low_y = far;
  Values high_x = hn::Neg(far);
  Values high_y = hn::Neg(far);
  Values widest = hn::Zero(d);
  Values tallest = hn::Zero(d);

  std::array<std::uint32_t, max_tally_block + max_box_lanes> found;
  std::size_t count = 0;
  auto at = static_cast<std::uint32_t>(block.begin);
  for (; at + lanes() <= block.end; at += lanes()) {
    Values min_x, min_y, max_x, max_y;  // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved4(d, &input.boxes[at].min_x, min_x, min_y, max_x, max_y);
    const Values width = hn::Sub(max_x, min_x);
    const Values height = hn::Sub(max_y, min_y);
    const auto bins =
        hn::ShiftRight<LevelScale::bin_shift>(hn::BitCast(Cells(), hn::Max(width, height)));
    const auto levels =
        hn::ShiftRight<LevelScale::bin_bits>(hn::Sub(bins, hn::Set(Cells(), scale.first_bin())));
    const auto classes =
        hn::PromoteTo(Cells(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), &input.classes[at]));
    const auto is_bulk =
        hn::RebindMask(d, hn::And(hn::Eq(levels, hn::Set(Cells(), LevelScale::bulk_level)),
                                  hn::Eq(classes, hn::Set(Cells(), box_class))));

    low_x = hn::Min(low_x, hn::IfThenElse(is_bulk, min_x, far));
    low_y = hn::Min(low_y, hn::IfThenElse(is_bulk, min_y, far));
    high_x = hn::Max(high_x, hn::IfThenElse(is_bulk, max_x, hn::Neg(far)));
    high_y = hn::Max(high_y, hn::IfThenElse(is_bulk, max_y, hn::Neg(far)));
    widest = hn::Max(widest, hn::IfThenElseZero(is_bulk, width));
    tallest = hn::Max(tallest, hn::IfThenElseZero(is_bulk, height));
    count += list_lanes(lane_bits(d, hn::Not(is_bulk)), at, &found[count]);
  }

  for (; at < block.end; ++at) {
    found[count++] = at;
  }
  others.assign(found.data(), found.data() + count);
  return {{least_of(low_x), least_of(low_y), most_of(high_x), most_of(high_y)},
          most_of(widest),
          most_of(tallest),
          static_cast<std::uint32_t>(block.end - block.begin - count)};
}

void slot_kernel(const GridInput& input, Block block, Bucket bucket, std::uint32_t* slots) {
  const FloatBox* boxes = input.boxes.data();
  for (std::size_t at = block.begin; at + lanes() <= block.end; at += lanes()) {
    Values min_x, min_y, max_x, max_y;  // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved4(Floats(), &boxes[at].min_x, min_x, min_y, max_x, max_y);
    hn::StoreU(slots_at(bucket, rows_at(bucket, min_y), columns_at(bucket, min_x)), Items(),
               slots + at);
  }
}

}  // namespace
}  // namespace foretick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foretick::detail {

HWY_EXPORT(tally_kernel);
HWY_EXPORT(slot_kernel);

BoxTally tally_bulk(const GridInput& input, Block block, const LevelScale& scale,
                    std::uint8_t box_class, Buffer<std::uint32_t>& others) {
  FORETICK_ASSERT(block.end - block.begin <= max_tally_block);
  return HWY_DYNAMIC_DISPATCH(tally_kernel)(input, block, scale, box_class, others);
}

void assign_bulk_slots(const GridInput& input, Block block, const Bucket& bucket,
                       std::span<std::uint32_t> slots) {
  HWY_DYNAMIC_DISPATCH(slot_kernel)(input, block, bucket, slots.data());
}

}  // namespace foretick::detail
#endif
