#include "broadphase/search_plan.hpp"

#include <algorithm>
#include <utility>

namespace foretick::detail {
namespace {

// Costs are counted in boxes of a plain scan.

/// A bucket, with the grid that it is part of and the order of its pairs when it seeks.
struct Side {
  const SortedBoxes* boxes;
  const Bucket* bucket;
  PairOrder order = PairOrder::ascending;

  [[nodiscard]] float size() const { return static_cast<float>(bucket->size()); }

  /// Its bounds, from the origin of `other`.
  [[nodiscard]] FloatBox bounds_for(const Side& other) const {
    return rebased(bucket->bounds, other.boxes->origin - boxes->origin);
  }
};

void add_searches(const Side& seekers, const Side& targets, std::vector<Search>& searches) {
  const Bucket& bucket = *seekers.bucket;
  for (std::uint32_t begin = bucket.begin; begin < bucket.end; begin += seekers_per_search) {
    const std::uint32_t end = std::min(begin + seekers_per_search, bucket.end);
    searches.push_back({seekers.boxes, begin, end, targets.boxes, targets.bucket, seekers.order});
  }
}

/// The cost of a search in which `near` seekers are within the targets' bounds.
float search_cost(const Side& seekers, float near, const Side& targets) {
  constexpr float cost_to_start = 32;
  constexpr float cost_of_cold_rows = 3;

  const float rows = 2 + seekers.bucket->cell_height * targets.bucket->rows_per_unit;
  const float columns = 2 + seekers.bucket->cell_width * targets.bucket->columns_per_unit;
  const float scan = std::min(cost_of_cold_rows * lookup_cost(rows, columns), targets.size());
  return seekers.size() + near * (cost_to_start + scan);
}

/// How many boxes of `side` overlap `region`. All are taken to, if a sample shows that many do or
/// if it would cost more than `budget` to count them.
float estimate_near(const Side& side, const FloatBox& region, float budget) {
  constexpr std::size_t samples = 8;
  const Bucket& bucket = *side.bucket;
  if (bucket.is_flat() || std::min(bucket.cells_near(region).lookup_cost(), side.size()) > budget) {
    return side.size();
  }

  std::size_t near = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const FloatBox box = side.boxes->columns().get(bucket.begin + i * bucket.size() / samples);
    near += overlaps(box, region) ? 1U : 0U;
  }
  return near > samples / 4 ? side.size()
                            : static_cast<float>(count_in_region(*side.boxes, bucket, region));
}

/// Lets whichever of two buckets can do so more cheaply search the other.
void plan_pair(Side seekers, Side targets, std::vector<Search>& searches) {
  if (search_cost(targets, targets.size(), seekers) <
      search_cost(seekers, seekers.size(), targets)) {
    std::swap(seekers, targets);
  }

  const FloatBox region = seekers.bounds_for(targets);
  if (!overlaps(region, targets.bucket->bounds)) {
    return;
  }

  // Bounds say little about targets that surround the seekers, as a level's walls do.
  const float cost = search_cost(seekers, seekers.size(), targets);
  const float near = estimate_near(targets, region, cost / 4);
  if (near == 0) {
    return;
  }

  if (search_cost(targets, near, seekers) < cost) {
    std::swap(seekers, targets);
  }
  add_searches(seekers, targets, searches);
}

}  // namespace

void plan_within(const SortedBoxes& boxes, const ClassMatrix& pairing,
                 std::vector<Search>& searches) {
  searches.clear();
  for (auto first = boxes.buckets.begin(); first != boxes.buckets.end(); ++first) {
    const Side own{&boxes, &*first};
    const ClassMask partners = pairing[first->box_class];
    if (has_class(partners, first->box_class)) {
      add_searches(own, own, searches);
    }

    for (auto second = first + 1; second != boxes.buckets.end(); ++second) {
      if (has_class(partners, second->box_class)) {
        plan_pair(own, {&boxes, &*second}, searches);
      }
    }
  }
}

void plan_between(const SortedBoxes& first, const SortedBoxes& second, const ClassMatrix& pairing,
                  std::vector<Search>& searches) {
  searches.clear();
  for (const Bucket& own : first.buckets) {
    for (const Bucket& other : second.buckets) {
      if (has_class(pairing[own.box_class], other.box_class)) {
        plan_pair({&first, &own, PairOrder::seeker_first},
                  {&second, &other, PairOrder::seeker_second}, searches);
      }
    }
  }
}

}  // namespace foretick::detail
