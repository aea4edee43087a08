#include <gtest/gtest.h>

#include <map>

#include "foretick/error.hpp"
#include "geometry/boxes.hpp"
#include "geometry/pixel_pieces.hpp"
#include "geometry/random_masks.hpp"

namespace foretick::detail {
namespace {

TextRows text_of(const Bitmap& bitmap) {
  return drawn(static_cast<int>(bitmap.width()), static_cast<int>(bitmap.height()),
               [&](int x, int y) { return bitmap.is_solid(std::size_t(x), std::size_t(y)); });
}

std::uint64_t pixel_digest(const Bitmap& bitmap) {
  return BitmapAccess::tree_of(bitmap).summary().digest;
}

template <class Call>
std::string field_refused_by(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.field();
  }
  return "nothing";
}

/// The pieces in a region, checked to come in rising order.
std::map<std::uint32_t, Aabb> pieces_in(const Geometry& geometry, const Region& region) {
  std::map<std::uint32_t, Aabb> pieces;
  geometry.for_each_piece(region, [&](std::uint32_t piece, const Aabb& box) {
    EXPECT_TRUE(pieces.empty() || pieces.rbegin()->first < piece);
    pieces[piece] = box;
  });
  return pieces;
}

TEST(Bitmap, PacksTheFirstColumnIntoTheLowestBit) {
  const Bitmap bitmap = Bitmap::from_text({"#.......##", ".#x .....#"});
  EXPECT_EQ(bitmap.packed(), (std::vector<std::uint8_t>{1, 3, 2, 2}));
  EXPECT_EQ(bitmap.solid_count(), 5);
  EXPECT_FALSE(bitmap.is_solid(10, 0));
  EXPECT_EQ(Bitmap::from_packed(10, 2, std::vector<std::uint8_t>{1, 0xff, 2, 0xfe}), bitmap);
  EXPECT_EQ(Bitmap::from_bytes(2, 2, std::vector<std::uint8_t>{0, 1, 255, 0}),
            Bitmap::from_text({".#", "#."}));
  EXPECT_NE(Bitmap::from_text({"#."}), Bitmap::from_text({"#.."}));
  EXPECT_NE(Bitmap::from_text({"#."}), Bitmap::from_text({".#"}));
  EXPECT_NE(Bitmap::from_text({"."}), Bitmap());
}

TEST(Bitmap, GivesBackWhatItWasMadeFrom) {
  RandomShapes random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const TextRows rows = random_level(random, 1 + random.below(300), 1 + random.below(300));
    const Bitmap bitmap = Bitmap::from_text(rows);
    ASSERT_EQ(text_of(bitmap), rows);
    ASSERT_EQ(Bitmap::from_packed(bitmap.width(), bitmap.height(), bitmap.packed()), bitmap);
  }
}

TEST(Bitmap, BadInputIsRefusedByName) {
  const std::vector<std::uint8_t> three(3);
  const Bitmap dot = Bitmap::from_text({"#"});
  EXPECT_EQ(field_refused_by([] { return Bitmap::from_text({}); }), "rows");
  EXPECT_EQ(field_refused_by([] { return Bitmap::from_text({""}); }), "rows");
  EXPECT_EQ(field_refused_by([] { return Bitmap::from_text({"##", "#"}); }), "rows[1]");
  EXPECT_EQ(field_refused_by([&] { return Bitmap::from_bytes(2, 2, three); }), "pixels");
  EXPECT_EQ(field_refused_by([&] { return Bitmap::from_packed(9, 3, three); }), "rows");
  EXPECT_EQ(field_refused_by([&] { return Bitmap::from_packed(1, 32'769, three); }), "height");
  EXPECT_EQ(field_refused_by([] { return Geometry(Mask{}); }), "mask.bitmap");
  EXPECT_EQ(field_refused_by([&] { return Geometry(Mask{dot, 0}); }), "mask.pixel_size");
  EXPECT_EQ(field_refused_by([&] {
              return Geometry(Mask{dot, 1, Vec2{0, infinity}});
            }),
            "mask.origin");
}

TEST(Bitmap, PaintingChangesThePixelsWhoseCentresAreInTheDisc) {
  RandomShapes random(2);
  TextRows rows = random_level(random, 200, 140);
  Mask mask{Bitmap::from_text(rows), 0.5, Vec2{10, -20}};
  for (int trial = 0; trial < 60; ++trial) {
    // Whole numbers of half pixels put many centres exactly on the rim.
    const int x = random.below(500) - 50;
    const int y = random.below(380) - 50;
    const int radius = random.below(trial % 4 == 0 ? 300 : 30);
    const bool solid = random.below(2) == 0;
    const Bitmap before = mask.bitmap;
    mask.bitmap = PixelGrid(mask).painted({x / 4.0 - 5, y / 4.0 + 10}, radius / 4.0, solid);
    ASSERT_EQ(before, Bitmap::from_text(rows));

    rows = drawn(200, 140, [&](int column, int row) {
      const int dx = 2 * column + 1 - x;
      const int dy = 2 * row + 1 - y;
      const char old = rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
      return dx * dx + dy * dy <= radius * radius ? solid : old == '#';
    });
    ASSERT_EQ(mask.bitmap, Bitmap::from_text(rows));
    ASSERT_EQ(pixel_digest(mask.bitmap), pixel_digest(Bitmap::from_text(rows)));
    ASSERT_EQ(pixel_digest(mask.bitmap) == pixel_digest(before), mask.bitmap == before);
  }
}

TEST(Bitmap, ACarveSharesEveryTileThatItLeavesAlone) {
  const Mask mask = mask_of(drawn(256, 256, [](int x, int y) { return (x + y) % 2 == 0; }));
  const Bitmap carved = PixelGrid(mask).painted({100, 100}, 9, false);
  for (int y = 0; y < 256; y += tile_side) {
    for (int x = 0; x < 256; x += tile_side) {
      const Tile* before = BitmapAccess::tree_of(mask.bitmap).leaf_at(x, y).tile;
      EXPECT_EQ(BitmapAccess::tree_of(carved).leaf_at(x, y).tile == before, x != 64 || y != 64);
    }
  }
}

TEST(MaskPieces, CoverEachSolidPixelOnce) {
  RandomShapes random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const TextRows rows = random_level(random, 270, 200);
    const Geometry geometry(mask_of(rows));
    TextRows covered(200, std::string(270, '.'));
    for (const auto& [piece, box] : pieces_in(geometry, everywhere)) {
      ASSERT_EQ(extent_along({&geometry}, piece, {1, 0}), box.max.x);
      ASSERT_EQ(extent_along({&geometry}, piece, {0, -1}), -box.min.y);
      for (auto y = static_cast<std::size_t>(box.min.y); y < std::size_t(box.max.y); ++y) {
        for (auto x = static_cast<std::size_t>(box.min.x); x < std::size_t(box.max.x); ++x) {
          covered[y][x] = covered[y][x] == '.' ? '#' : '2';
        }
      }
    }
    ASSERT_EQ(covered, rows);
  }
}

TEST(MaskPieces, DoNotDependOnTheRegion) {
  RandomShapes random(4);
  for (int trial = 0; trial < 10; ++trial) {
    const Geometry geometry(Mask{Bitmap::from_text(random_level(random, 270, 200)), 0.1});
    const auto all = pieces_in(geometry, everywhere);
    for (int search = 0; search < 50; ++search) {
      const Vec2 center{0.1 * (random.below(300) - 150), 0.1 * (random.below(220) - 110)};
      const Aabb box = box_around(center, {0.1 * random.below(50), 0.1 * random.below(50)});
      const auto found = pieces_in(geometry, box);
      for (const auto& [piece, own] : all) {
        ASSERT_EQ(found.contains(piece), overlaps(own, box));
      }
      for (const auto& [piece, own] : found) {
        ASSERT_TRUE(contains(own, all.at(piece)) && contains(all.at(piece), own));
      }
    }
  }
}

TEST(MaskPieces, AreFewForFloorsBlocksAndSlantingPaths) {
  const Geometry block(mask_of(drawn(256, 256, [](int /*x*/, int /*y*/) { return true; })));
  const Geometry floor(mask_of(drawn(256, 50, [](int /*x*/, int y) { return y > 20; })));
  const Geometry dots(mask_of(drawn(256, 256, [](int x, int y) { return (x + y) % 2 == 0; })));
  EXPECT_EQ(pieces_in(block, everywhere).size(), 1);
  EXPECT_EQ(pieces_in(floor, everywhere).size(), 4);
  EXPECT_EQ(pieces_in(dots, {everywhere, {1, -1}, {0, 0}}).size(), 256);
}

}  // namespace
}  // namespace foretick::detail
