#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "broadphase/grid.hpp"

namespace foretick::detail {

inline constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();
inline constexpr ClassMask all_classes = ~ClassMask{0};

inline ClassMatrix all_classes_pair() {
  ClassMatrix pairing;
  pairing.fill(all_classes);
  return pairing;
}

/// For a box whose edges floats hold exactly.
inline FloatBox as_floats(const Aabb& box) {
  return {static_cast<float>(box.min.x), static_cast<float>(box.min.y),
          static_cast<float>(box.max.x), static_cast<float>(box.max.y)};
}

/// The input of a grid, kept beside the exact boxes that it was rounded from.
struct BoxScene {
  Vec2 origin{};
  std::vector<Aabb> exact{};
  std::vector<FloatBox> boxes{};
  std::vector<std::uint8_t> classes{};
  std::vector<std::uint32_t> items{};

  /// Adds a box of class 0 that is an item of its own.
  void add(Vec2 corner, Vec2 size) {
    exact.push_back({corner, corner + size});
    boxes.push_back(round_outward(exact.back(), origin));
    classes.push_back(0);
    items.push_back(static_cast<std::uint32_t>(items.size()));
  }

  [[nodiscard]] GridInput input() const { return {origin, boxes, classes, items}; }

  [[nodiscard]] Grid grid() const {
    Grid built;
    GridScratch scratch;
    built.rebuild(input(), scratch);
    return built;
  }
};

/// Fails the test if the grid refuses.
inline Buffer<ItemPair> pairs_of(const Grid& grid, const ClassMatrix& pairing) {
  GridScratch scratch;
  Buffer<ItemPair> pairs;
  EXPECT_TRUE(grid.find_pairs(pairing, no_limit, scratch, pairs));
  return pairs;
}

inline Buffer<ItemPair> pairs_of(const Grid& grid, const Grid& other, const ClassMatrix& pairing) {
  GridScratch scratch;
  Buffer<ItemPair> pairs;
  EXPECT_TRUE(grid.find_pairs_with(other, pairing, no_limit, scratch, pairs));
  return pairs;
}

inline bool boxes_meet(const FloatBox& a, const FloatBox& b) {
  return !(a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y);
}

/// Tests every box of `first` against every box of `second`. Within one scene, pairs ascend.
inline Buffer<ItemPair> brute_force_pairs(const BoxScene& first, const BoxScene& second,
                                          const ClassMatrix& pairing) {
  Buffer<ItemPair> pairs;
  const FloatBox* others = second.boxes.data();
  const std::size_t other_count = second.boxes.size();

  for (std::size_t i = 0; i < first.boxes.size(); ++i) {
    const FloatBox box = first.boxes[i];
    for (std::size_t j = 0; j < other_count; ++j) {
      if (boxes_meet(box, others[j]) && has_class(pairing[first.classes[i]], second.classes[j]) &&
          (&first != &second || first.items[i] < second.items[j])) {
        pairs.push_back({first.items[i], second.items[j]});
      }
    }
  }

  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

}  // namespace foretick::detail
