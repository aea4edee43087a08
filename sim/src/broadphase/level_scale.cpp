#include "broadphase/level_scale.hpp"

#include <array>

namespace foretick::detail {
namespace {

constexpr std::size_t max_samples = 256;
constexpr std::size_t boxes_per_sample = 32;
constexpr std::size_t bins_per_level = std::size_t{1} << LevelScale::bin_bits;

/// What a box adds to the cost of pairing, by its bin of the bulk's level: the smaller it is, the
/// more boxes share its cell. One outside that level costs most, as it must search another.
constexpr std::array<int, bins_per_level> cost_in_bin{11, 8, 6, 4, 3, 2, 1, 0};
constexpr int cost_outside = 80;

/// The bin at which to start the level of the bulk, given a sample of the boxes' bins that has
/// its median in the middle.
int best_first_bin(std::span<const int> sample) {
  const int median = sample[sample.size() / 2];
  const auto cost_from = [&](int first) {
    int cost = 0;
    for (const int bin : sample) {
      const auto place = static_cast<std::size_t>(bin - first);
      cost += place < bins_per_level ? cost_in_bin[place] : cost_outside;
    }
    return cost;
  };

  std::array<int, bins_per_level> costs{};
  for (std::size_t below = 0; below < bins_per_level; ++below) {
    costs[below] = cost_from(median - static_cast<int>(below));
  }
  return median - static_cast<int>(std::ranges::min_element(costs) - costs.begin());
}

}  // namespace

LevelScale::LevelScale(std::span<const FloatBox> boxes) {
  std::array<int, max_samples> bins;
  const auto sample =
      std::span(bins).first(std::min(max_samples, boxes.size() / boxes_per_sample + 1));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = size_bin(boxes[i * boxes.size() / sample.size()]);
  }
  std::ranges::nth_element(sample, sample.begin() + std::ssize(sample) / 2);

  // The levels span 19 orders of magnitude about the bulk. The outer two take any boxes beyond.
  first_bin_ = best_first_bin(sample) - bulk_level * static_cast<int>(bins_per_level);
}

}  // namespace foretick::detail
