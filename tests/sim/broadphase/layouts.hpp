#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "broadphase/box_scene.hpp"
#include "workloads/random.hpp"

namespace foretick::detail {

using workloads::Random;

/// A way to lay out boxes. `add` adds box i to a scene whose crowd is about `side` wide.
struct Layout {
  const char* name;
  void (*add)(BoxScene& scene, Random& random, double i, double side);
};

inline constexpr std::array layouts{
    Layout{"Crowd",
           [](BoxScene& scene, Random& random, double /*i*/, double side) {
             scene.add(random.point(-side, side), random.point(0.8, 1.2));
           }},
    Layout{"MixedSizes",
           [](BoxScene& scene, Random& random, double /*i*/, double side) {
             const double size = 0.3 / std::sqrt(random.uniform(1e-5, 1));
             scene.add(random.point(-side, side), {size, size * random.uniform(0.1, 1)});
           }},
    Layout{"SizesElevenOrdersApart",
           [](BoxScene& scene, Random& random, double /*i*/, double /*side*/) {
             const double size = std::pow(10, random.uniform(-3, 8));
             scene.add(random.point(-9 * size, 9 * size), {size, size});
           }},
    Layout{"SizesBeyondTheLevels",
           [](BoxScene& scene, Random& random, double /*i*/, double /*side*/) {
             const double size = std::pow(10, random.uniform(-24, 34));
             scene.add(random.point(-9 * size, 9 * size), {size, size});
           }},
    Layout{"Outliers",
           [](BoxScene& scene, Random& random, double i, double side) {
             if (i == 1) {
               scene.add({1e9, -1e9}, {1, 1});
             } else if (i == 2) {
               scene.add({-5e8, 0}, {1e9, 3});
             } else {
               scene.add(random.point(-side, side), {1, 1});
             }
           }},
    Layout{"FarClusters",
           [](BoxScene& scene, Random& random, double i, double side) {
             const Vec2 plot{std::fmod(i, 5), std::fmod(std::floor(i / 5), 5)};
             scene.add(1e4 * plot + random.point(0, side / 3), {1, 1});
           }},
    Layout{"WhereFloatsAreCoarse",
           [](BoxScene& scene, Random& random, double /*i*/, double side) {
             scene.add(Vec2{3e9, -1e7} + random.point(0, 50 * side), {1, 1});
           }},
    Layout{"Row",
           [](BoxScene& scene, Random& random, double i, double /*side*/) {
             scene.add({i + random.uniform(-1, 1), 0}, {1, 1});
           }},
    Layout{"Column",
           [](BoxScene& scene, Random& random, double i, double /*side*/) {
             scene.add({0, i + random.uniform(-1, 1)}, {1, 1});
           }},
    Layout{"TouchingTiles",
           [](BoxScene& scene, Random& /*random*/, double i, double /*side*/) {
             scene.add({std::fmod(i, 32) - 16, std::floor(i / 32) - 4}, {1, 1});
             scene.boxes.back() = as_floats(shifted(scene.exact.back(), Vec2{} - scene.origin));
           }},
    Layout{"Points",
           [](BoxScene& scene, Random& random, double /*i*/, double side) {
             const auto [x, y] = random.point(-side / 2, side / 2);
             scene.add({std::floor(x), std::floor(y)}, {0, 0});
             scene.boxes.back() = as_floats(shifted(scene.exact.back(), Vec2{} - scene.origin));
           }},
    Layout{"Planks",
           [](BoxScene& scene, Random& random, double /*i*/, double side) {
             const Vec2 size = random.below(2) == 0 ? Vec2{9, 0.01} : Vec2{0.01, 9};
             scene.add(random.point(-2 * side, 2 * side), size);
           }},
};

/// Boxes of `class_count` classes, the highest there are. Some items have several boxes.
inline BoxScene make_scene(const Layout& layout, Random& random, std::size_t count,
                           std::size_t class_count, Vec2 origin = {}) {
  BoxScene scene{origin};
  const double side = std::sqrt(static_cast<double>(count));

  for (std::size_t i = 0; i < count; ++i) {
    layout.add(scene, random, static_cast<double>(i), side);
    scene.classes[i] = static_cast<std::uint8_t>(max_box_classes - 1 - random.below(class_count));
    if (random.below(8) == 0) {
      scene.items[i] = scene.items[i - random.below(std::min<std::size_t>(i + 1, 4))];
    }
  }
  return scene;
}

/// A symmetric matrix in which most classes pair, and the last pairs with itself.
inline ClassMatrix random_pairing(Random& random) {
  ClassMatrix pairing{};
  for (std::size_t i = 0; i < max_box_classes; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      if (j + 1 == max_box_classes || random.below(4) != 0) {
        pairing[i] |= ClassMask{1} << j;
        pairing[j] |= ClassMask{1} << i;
      }
    }
  }
  return pairing;
}

}  // namespace foretick::detail
