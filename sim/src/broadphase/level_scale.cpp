#include "broadphase/level_scale.hpp"

#include <array>

namespace foretick::detail {
namespace {

constexpr std::size_t sample_size = 128;

/// A level is cut into this many bins of size.
constexpr int bin_bits = 3;
constexpr std::size_t bins = std::size_t{1} << bin_bits;

using Histogram = std::array<std::uint32_t, bins>;

/// The bin with which levels should start. A box costs the area of its cell over its own, which
/// grows by about half for each bin that it lies below the top of its level.
std::size_t snuggest_first_bin(const Histogram& histogram) {
  constexpr Histogram cost_of_bin{113, 80, 57, 40, 28, 20, 14, 10};

  Histogram costs{};
  for (std::size_t first = 0; first < bins; ++first) {
    for (std::size_t bin = 0; bin < bins; ++bin) {
      costs[first] += histogram[(first + bin) % bins] * cost_of_bin[bin];
    }
  }
  return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
}

}  // namespace

LevelScale::LevelScale(std::span<const FloatBox> boxes) {
  constexpr int bin_shift = level_shift - bin_bits;
  const std::size_t samples = std::min(sample_size, boxes.size());

  Histogram histogram{};
  std::int64_t sum_of_levels = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const std::int32_t size = log_size(boxes[i * boxes.size() / samples]);
    ++histogram[static_cast<std::size_t>(size >> bin_shift) % bins];
    sum_of_levels += size >> level_shift;
  }

  // The levels span 19 orders of magnitude about the typical size. The outer two take the rest.
  const std::int64_t typical =
      sum_of_levels / std::max<std::int64_t>(1, std::ssize(boxes.first(samples)));
  const auto first_level = static_cast<std::int32_t>(typical) - last_level / 2;
  const auto first_bin = static_cast<std::int32_t>(snuggest_first_bin(histogram));
  first_step_ = (first_level << level_shift) + (first_bin << bin_shift);
}

}  // namespace foretick::detail
