#include "geometry/decompose.hpp"

#include <gtest/gtest.h>

#include "foretick/error.hpp"
#include "geometry/random_shapes.hpp"
#include "math/pose.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t most_corners = 32;

double signed_area(const Ring& ring) {
  double sum = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    sum += cross(ring[i], ring[(i + 1) % ring.size()]);
  }
  return sum / 2;
}

/// By the parity of the edges that are to the right of the point.
bool encloses(const Ring& ring, Vec2 point) {
  bool inside = false;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    if ((a.y > point.y) != (b.y > point.y)) {
      inside = inside != (point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x));
    }
    a = b;
  }
  return inside;
}

bool is_convex(const Ring& ring) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 middle = ring[(i + 1) % ring.size()];
    if (cross(middle - ring[i], ring[(i + 2) % ring.size()] - middle) <= 0) {
      return false;
    }
  }
  return true;
}

void expect_tiled(const Ring& outline, RandomShapes& random) {
  const std::vector<Ring> pieces = decompose(outline, most_corners);
  double area = 0;
  for (const Ring& piece : pieces) {
    ASSERT_TRUE(is_convex(piece));
    ASSERT_LE(piece.size(), most_corners);
    area += signed_area(piece);
  }
  ASSERT_NEAR(area, std::abs(signed_area(outline)), 1e-10 * area);

  for (int sample = 0; sample < 40; ++sample) {
    const auto corner = static_cast<std::size_t>(random.below(static_cast<int>(outline.size())));
    const Vec2 point = outline[corner] + random.vector(0.5);
    ASSERT_EQ(
        std::ranges::count_if(pieces, [&](const Ring& piece) { return encloses(piece, point); }),
        encloses(outline, point) ? 1 : 0);
  }
}

/// Columns on a grid, full of corners that repeat or line up.
Ring skyline(RandomShapes& random, Rotation turn) {
  Ring ring;
  for (const int side : {-1, 1}) {
    for (int column = -6; column < 6; ++column) {
      const double y = side * (1 + random.below(3));
      ring.push_back(rotate(turn, {-1.0 * side * column, y}));
      ring.push_back(rotate(turn, {-1.0 * side * (column + 1), y}));
    }
  }
  return ring;
}

TEST(Decompose, PiecesTileRandomOutlines) {
  RandomShapes random(1);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    ASSERT_NO_FATAL_FAILURE(expect_tiled(random.star(3 + random.below(80), 0.1).points, random));
    ASSERT_NO_FATAL_FAILURE(expect_tiled(skyline(random, rotation_of(random.angle())), random));
  }
}

TEST(Decompose, PiecesTileTheLargestOutlines) {
  RandomShapes random(2);
  Ring spiral(4096);
  for (std::size_t i = 0; i < spiral.size() / 2; ++i) {
    const double angle = 0.05 * static_cast<double>(i);
    spiral[i] = rotate(rotation_of(angle), {2 + angle, 0});
    spiral[spiral.size() - 1 - i] = rotate(rotation_of(angle), {1 + angle, 0});
  }
  expect_tiled(spiral, random);
  expect_tiled(random.star(4096, 0.1).points, random);
  expect_tiled(random.star(4096, 1).points, random);
}

TEST(Decompose, PiecesAreFew) {
  const auto count = [](const Ring& ring) { return decompose(ring, most_corners).size(); };
  EXPECT_EQ(count({{0, 0}, {1, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 1}, {0, 0}}), 1U);
  EXPECT_EQ(count({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}), 2U);
  EXPECT_EQ(count({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}), 3U);
}

TEST(Decompose, AnOutlineThatMeetsItselfIsRefused) {
  const Ring pentagram{{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}};
  const Ring pinched{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}};
  EXPECT_THROW((void)decompose(pentagram, most_corners), Error);
  EXPECT_THROW((void)decompose(pinched, most_corners), Error);
}

}  // namespace
}  // namespace foretick::detail
