#include <cairo.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <memory>
#include <random>
#include <set>

#include "draw/mask_contours.hpp"
#include "draw/palette.hpp"
#include "draw/render.hpp"

namespace foretick::server {
namespace {

using namespace std::chrono_literals;

/// A picture as a PNG, read back.
class Drawing {
 public:
  explicit Drawing(const Picture& picture) : framing(picture, 240) {
    const std::string bytes = render_picture(picture, framing, ImageFormat::png);
    std::string_view rest = bytes;
    const auto read = [](void* source, unsigned char* data, unsigned length) {
      auto& unread = *static_cast<std::string_view*>(source);
      unread.remove_prefix(unread.copy(reinterpret_cast<char*>(data), length));
      return CAIRO_STATUS_SUCCESS;
    };
    image_.reset(cairo_image_surface_create_from_png_stream(read, &rest), cairo_surface_destroy);
  }

  /// The sum of the channels at a point of the world. The floor's is under 100.
  [[nodiscard]] int brightness(Vec2 point) const {
    const Vec2 pixel = framing.to_image(point);
    const unsigned char* bgr =
        cairo_image_surface_get_data(image_.get()) +
        static_cast<std::ptrdiff_t>(pixel.y) * cairo_image_surface_get_stride(image_.get()) +
        static_cast<std::ptrdiff_t>(pixel.x) * 4;
    return bgr[0] + bgr[1] + bgr[2];
  }

  Framing framing;

 private:
  std::shared_ptr<cairo_surface_t> image_;
};

std::vector<Shape> one_of_each_solid_shape() {
  return {Circle{4},
          Box{7, 3},
          Radial{9, 5},
          Ellipse{9, 4},
          Capsule{{-3, -1}, {2, 2}, 1.5},
          Polygon{{{-4, -3}, {4, -3}, {0, 0}, {4, 3}, {-4, 3}}},
          Compound{{{Box{6, 2}, {1, 0}, 0.5}, {Polygon{{{0, 0}, {0, 4}, {3, 0}}}, {-1, -1}}}},
          Mask{Bitmap::from_text({"####.", "#..#.", "###.#"}), 1.5, Vec2{1, 2}}};
}

/// Compares a lattice of points with the engine's own answers, away from any outline.
void expect_drawn_where_solid(const World& world) {
  const Drawing drawing(compose_picture(world, 0ms));
  const Space space = world.space();
  const double blur = 2.5 * drawing.framing.resolution();

  int solid_points = 0;
  for (int row = -30; row <= 30; ++row) {
    for (int column = -30; column <= 30; ++column) {
      const Vec2 point{0.3 * column, 0.3 * row};
      const auto is_solid = [&](double x, double y) {
        return !space.at({point.x + x * blur, point.y + y * blur}).empty();
      };
      const std::set around{is_solid(0, 0),  is_solid(-1, -1), is_solid(-1, 1),
                            is_solid(1, -1), is_solid(1, 1),   is_solid(0, -1),
                            is_solid(0, 1),  is_solid(-1, 0),  is_solid(1, 0)};
      if (around.size() == 1) {
        ASSERT_EQ(drawing.brightness(point) > 300, is_solid(0, 0)) << point.x << ", " << point.y;
        solid_points += is_solid(0, 0) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(solid_points, 50);
}

double signed_area(const std::vector<std::vector<Vec2>>& contours) {
  double area = 0;
  for (const std::vector<Vec2>& corners : contours) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 next = corners[(i + 1) % corners.size()];
      area += (corners[i].x * next.y - next.x * corners[i].y) / 2;
    }
  }
  return area;
}

TEST(Draw, EachShapeIsDrawnWhereTheEngineFindsItSolid) {
  for (const Shape& shape : one_of_each_solid_shape()) {
    SCOPED_TRACE(shape.index());
    World world({.bounds = Bounds{{-10, -10}, {10, 10}, Edge::destroy}});
    world.spawn({.shape = shape, .position = {1, -2}, .angle = 0.7, .motion = Motion::kinematic});
    expect_drawn_where_solid(world);
  }
}

TEST(Draw, ASensorPartIsHollowAndHitsNothing) {
  World world({.bounds = Bounds{{-10, -10}, {10, 10}, Edge::destroy}});
  world.spawn({.shape = Compound{{{.shape = Circle{2}, .position = {-5, 0}},
                                  {.shape = Circle{2}, .sensor = true}}}});
  world.spawn({.shape = Circle{1}, .position = {0, 8}, .velocity = {0, -6}});

  const Drawing drawing(compose_picture(world, 0ms));
  EXPECT_GT(drawing.brightness({-5, 0}), 300);
  EXPECT_LT(drawing.brightness({0, 0}), 150);
  EXPECT_TRUE(world.predict(1, 1s).events.at(0).sensed);
  EXPECT_THAT(compose_picture(world, 1s).hits, testing::IsEmpty());
}

TEST(Draw, AShapeOnASeamShowsOnEverySide) {
  World world({.bounds = Bounds{{-10, -10}, {10, 10}, Edge::wrap}});
  world.spawn({.shape = Circle{5}, .position = {9, -9}});
  expect_drawn_where_solid(world);
}

TEST(Draw, AChainIsALineAndIsNotFilled) {
  World world;
  world.spawn({.shape = Chain{{{0, 0}, {10, 0}, {10, 10}}}, .motion = Motion::fixed});
  const Drawing drawing(compose_picture(world, 0ms));

  EXPECT_GT(drawing.brightness({5, 0}), 200);
  EXPECT_LT(drawing.brightness({7, 3}), 100);
  EXPECT_LT(drawing.brightness({5, 5}), 100);
}

TEST(Draw, ABounceLeavesAPathAHitAndAGhost) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}}});
  world.spawn({.shape = Circle{1},
               .position = {5, 2},
               .velocity = {8, 4},
               .restitution = 1,
               .friction = 0});
  world.spawn({.shape = Circle{1}, .position = {2, 8}});

  const Picture picture = compose_picture(world, 1s);

  ASSERT_EQ(picture.ghosts.size(), 1);
  EXPECT_NEAR(picture.ghosts[0].position.x, 5, 1e-6);
  EXPECT_NEAR(picture.ghosts[0].position.y, 6, 1e-6);
  const Drawing drawing(picture);
  EXPECT_GT(drawing.brightness({10, 4}), 600);   // The hit.
  EXPECT_GT(drawing.brightness({7, 5}), 150);    // The way back from it.
  EXPECT_GT(drawing.brightness({4.5, 6}), 100);  // The ghost.
  EXPECT_LT(drawing.brightness({7, 4}), 100);
}

TEST(Draw, APulleysRopeRunsOverItsPointsWhichAreInTheFrame) {
  World world;
  world.spawn({.shape = Circle{0.5}});
  world.spawn({.shape = Circle{0.5}, .position = {10, 0}});
  world.add_joint({.a = 1, .b = 2, .kind = Pulley{Vec2{0, 10}, Vec2{10, 10}}});
  const Drawing drawing(compose_picture(world, 0ms));

  // It is dashed.
  const auto brightest_near = [&](double x, double y) {
    int brightest = 0;
    for (const double step : {-0.2, -0.1, 0.0, 0.1, 0.2}) {
      brightest = std::max(
          {brightest, drawing.brightness({x + step, y}), drawing.brightness({x, y + step})});
    }
    return brightest;
  };
  ASSERT_EQ(drawing.framing.width(), 240);
  ASSERT_GT(drawing.framing.height(), 220);
  EXPECT_GT(brightest_near(0, 5), 400);
  EXPECT_GT(brightest_near(5, 10), 400);
  EXPECT_LT(brightest_near(5, 0), 100);
}

TEST(Draw, ARodGoesTheShortWayOverASeam) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}});
  world.spawn({.shape = Circle{0.2}, .position = {2, 5}});
  world.spawn({.shape = Circle{0.2}, .position = {8, 5}});
  world.add_joint({.a = 1, .b = 2, .kind = Distance{}});
  const Drawing drawing(compose_picture(world, 0ms));

  EXPECT_GT(drawing.brightness({1, 5}), 400);
  EXPECT_GT(drawing.brightness({9, 5}), 400);
  EXPECT_LT(drawing.brightness({5, 5}), 100);
}

TEST(Draw, AJointThatMovesHasAGhostAndOneThatStaysHasNone) {
  World world;
  world.spawn({.shape = Circle{1}, .velocity = {3, 0}});
  world.spawn({.shape = Circle{1}, .position = {0, 4}, .velocity = {3, 0}});
  world.spawn({.shape = Circle{1}, .position = {0, 9}});
  world.add_joint({.a = 1, .b = 2, .kind = Distance{}});
  world.add_joint({.b = 3, .kind = Revolute{}});

  const Picture picture = compose_picture(world, 1s);

  ASSERT_EQ(picture.ghost_joints.size(), 1);
  EXPECT_GT(Drawing(picture).brightness({3, 2}), 200);
}

TEST(Draw, APathIsBrokenWhereItWraps) {
  World world({.bounds = Bounds{{0, 0}, {10, 10}, Edge::wrap}});
  world.spawn({.shape = Circle{0.2}, .position = {8, 5}, .velocity = {4, 0}});
  const Picture picture = compose_picture(world, 1s);
  const Drawing drawing(picture);

  EXPECT_THAT(picture.hits, testing::IsEmpty());
  EXPECT_GT(drawing.brightness({1, 5}), 150);
  EXPECT_LT(drawing.brightness({5, 5}), 100);
}

TEST(Draw, WhatIsSpawnedOnTheWayHasAGhostInItsOwnLayer) {
  World world;
  world.schedule(
      {.tick = 1, .action = Spawn{{.shape = Box{1, 2}, .velocity = {60, 0}, .layer = "shot"}}});

  const Picture picture = compose_picture(world, Ticks{1, 0.5});

  ASSERT_EQ(picture.ghosts.size(), 1);
  EXPECT_EQ(picture.ghosts[0].shape, Shape(Box{1, 2}));
  EXPECT_EQ(picture.ghosts[0].layer, "shot");
  EXPECT_NEAR(picture.ghosts[0].position.x, 0.5, 1e-9);
}

TEST(Draw, GravityPointsDownTheImage) {
  for (const double gravity : {-10.0, 10.0}) {
    World world({.gravity = {0, gravity}});
    world.spawn({.shape = Circle{1}});
    const Framing framing(compose_picture(world, 1s), 700);

    EXPECT_GT(framing.to_image({0, gravity}).y, framing.to_image({}).y);
    EXPECT_EQ(framing.height(), 700);
  }
}

TEST(Draw, ContoursEncloseJustTheSolidPixels) {
  std::mt19937 random(7);
  for (int round = 0; round < 50; ++round) {
    const std::size_t width = 1 + random() % 20;
    std::vector<std::uint8_t> pixels(width * 12);
    std::ranges::generate(pixels, [&] { return random() % 2; });
    const Bitmap bitmap = Bitmap::from_bytes(width, 12, pixels);

    EXPECT_EQ(signed_area(mask_contours(bitmap, 1)), std::ranges::count(pixels, 1));
  }
}

TEST(Draw, AThinLineOfAMaskSurvivesShrinking) {
  const Bitmap bitmap = Bitmap::from_text({"......", "......", "######", "......", "......"});

  EXPECT_EQ(signed_area(mask_contours(bitmap, 4)), 6 * 4);
}

TEST(Draw, LayersGetDifferentColoursAndRedIsRed) {
  Palette palette;
  std::set<Rgb> colours;
  for (const char* layer : {"red", "default", "a", "b", "c", "d", "e", "f", "g", "h", "a"}) {
    colours.insert(palette.colour_of(layer));
  }

  EXPECT_EQ(colours.size(), 10);
  EXPECT_EQ(palette.colour_of("red") >> 16U, 0xFF);
}

}  // namespace
}  // namespace foretick::server
