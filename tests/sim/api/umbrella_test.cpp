// In a program of its own: the engine's private headers have other arithmetic on `Vec2`.

#include <foretick/foretick.hpp>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace foretick {
namespace {

TEST(Umbrella, IncludesEveryHeaderButEigensAndThePlumbing) {
  const std::filesystem::path folder = FORETICK_HEADERS;
  std::ostringstream text;
  text << std::ifstream(folder / "foretick.hpp").rdbuf();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const bool is_left_out = name == "foretick.hpp" || name == "eigen.hpp" || name == "export.hpp";
    EXPECT_NE(text.str().find('/' + name + '"') != std::string::npos, is_left_out) << name;
  }
}

TEST(Umbrella, SettingsAndCollisionsCanBeConstants) {
  constexpr Settings settings{.tick_rate = 30};
  constexpr Collision collision{.other = 7};
  EXPECT_EQ(World(settings).settings().tick_rate, 30);
  EXPECT_FALSE(collision.other_layer);
}

TEST(Vec2Math, DoesSchoolArithmetic) {
  static_assert(Vec2{1, 2} + Vec2{3, 5} - Vec2{1, 1} == Vec2{3, 6});
  static_assert(-(2 * Vec2{1, 2} * 3) / 4 == Vec2{-1.5, -3});
  static_assert(dot({1, 2}, {3, 5}) == 13 && cross({1, 2}, {3, 5}) == -1);
  static_assert(perpendicular({1, 2}) == Vec2{-2, 1});
  static_assert(lerp({0, 8}, {4, 0}, 0.25) == Vec2{1, 6});

  Vec2 sum{1, 1};
  sum += {6, 8};
  sum -= {1, 1};
  sum *= 2;
  sum /= 4;
  EXPECT_EQ(length(sum), 5);
  EXPECT_EQ(distance(sum, {3, -3}), 7);
  EXPECT_EQ(normalized(sum), (Vec2{0.6, 0.8}));
  EXPECT_EQ(normalized({}), Vec2{});
}

}  // namespace
}  // namespace foretick
