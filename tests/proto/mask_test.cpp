#include <gmock/gmock.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>

#include "foretick/io/png.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/io/snapshot.hpp"
#include "proto/outside_facts.hpp"
#include "proto/png_maker.hpp"
#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::io {
namespace {

using namespace std::string_literals;
using test::Colours;
using testing::HasSubstr;
using testing::StartsWith;

// Its rows, each ended by "/".
std::string picture(const Bitmap& bitmap) {
  std::string text;
  for (std::size_t row = 0; row < bitmap.height(); ++row) {
    for (std::size_t column = 0; column < bitmap.width(); ++column) {
      text += bitmap.is_solid(column, row) ? '#' : '.';
    }
    text += '/';
  }
  return text;
}

std::string picture(const test::Png& png) { return picture(decode_png(encode(png))); }

TEST(Png, SolidIsAlphaOfAtLeastHalf) {
  EXPECT_EQ(
      picture({.width = 2, .colours = Colours::rgba, .rows = {{0, 0, 0, 127, 255, 255, 255, 128}}}),
      ".#/");
  EXPECT_EQ(picture({.width = 2,
                     .colours = Colours::grey_alpha,
                     .depth = 16,
                     .rows = {{0, 0, 0x7F, 0xFF, 0, 0, 0x80, 0}}}),
            ".#/");
  EXPECT_EQ(picture({.width = 3,
                     .colours = Colours::palette,
                     .chunks = test::chunk("PLTE", std::string(9, '\xFF')) +
                               test::chunk("tRNS", "\x7F\x80"),
                     .rows = {{0, 1, 2}}}),
            ".##/");
  EXPECT_EQ(picture({.width = 2,
                     .depth = 16,
                     .chunks = test::chunk("tRNS", "\0\1"s),
                     .rows = {{0, 1, 0, 2}}}),
            ".#/");
}

TEST(Png, WithoutAlphaSolidIsDarkerThanHalf) {
  EXPECT_EQ(picture({.width = 2, .rows = {{127, 128}}}), "#./");
  EXPECT_EQ(picture({.width = 2, .depth = 16, .rows = {{0x7F, 0xFF, 0x80, 0}}}), "#./");
  EXPECT_EQ(picture({.width = 9, .height = 2, .depth = 1, .rows = {{0x7F, 0x80}, {0xFF, 0}}}),
            "#......../........#/");
  EXPECT_EQ(
      picture({.width = 3, .colours = Colours::rgb, .rows = {{255, 0, 0, 0, 255, 0, 0, 0, 255}}}),
      "#.#/");
}

TEST(Png, InterlacedPixelsLandInTheirPlaces) {
  // Of a 3 by 3 image, Adam7 sends a, c, g and i, b, h, and then d, e and f.
  EXPECT_EQ(picture({.width = 3,
                     .height = 3,
                     .interlaced = true,
                     .rows = {{0}, {255}, {255, 0}, {0}, {255}, {255, 255, 0}}}),
            "##./..#/..#/");
}

TEST(Png, RefusesALargeImageByItsHeaderAlone) {
  const auto refusal_of = [](std::uint32_t width, std::uint32_t height) {
    return test::refusal([&] { return picture({.width = width, .height = height, .rows = {}}); });
  };
  EXPECT_THAT(refusal_of(20'000, 20'000), StartsWith("is 20000 by 20000 pixels; the limits"));
  EXPECT_THAT(refusal_of(2'000'000'000, 1), StartsWith("is 2000000000 by 1 pixels"));

  const std::string two = encode(test::Png{.width = 2, .rows = {{0, 0}}});
  EXPECT_EQ(decode_png(two, 2).solid_count(), 2U);
  EXPECT_THROW((void)decode_png(two, 1), Error);
}

TEST(Png, RefusesEveryCutAndEveryChangedByte) {
  const std::string whole =
      encode(test::Png{.chunks = test::chunk("tRNS", "\0\1"s), .rows = {{1}}});
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    EXPECT_THROW((void)decode_png(changed), Error) << at;
    EXPECT_THROW((void)decode_png(whole.substr(0, at)), Error) << at;
  }
}

TEST(Png, AgreesWithTheFactsOfPngSuite) {
  const auto folder = test::outside_folder("png");
  if (!exists(folder)) {
    GTEST_SKIP() << folder << " is absent";
  }

  const nlohmann::json all = test::facts_in(folder);
  ASSERT_FALSE(all.empty());
  for (const auto& file : all.items()) {
    SCOPED_TRACE(file.key());
    const nlohmann::json& facts = file.value();
    const Bitmap bitmap = load_png(folder / file.key());
    EXPECT_EQ(bitmap.width(), facts.at("width").get<std::size_t>());
    EXPECT_EQ(bitmap.height(), facts.at("height").get<std::size_t>());

    // The facts count by alpha, and say nothing of darkness.
    if (facts.at("tRNS").get<bool>() || facts.at("colour_type") >= 4) {
      EXPECT_EQ(bitmap.solid_count(), facts.at("alpha_at_least_half").get<std::size_t>());
    }
    if (file.key().starts_with("basi")) {
      const auto plain_twin = folder / ("basn" + file.key().substr(4));
      EXPECT_TRUE(!exists(plain_twin) || load_png(plain_twin) == bitmap);
    }
  }
}

std::string entity_with(const std::string& mask) {
  return R"({"motion": "static", "shape": {"mask": )" + mask + "}}";
}

std::string scene_with(const std::string& mask) {
  return R"({"entities": [)" + entity_with(mask) + "]}";
}

Mask mask_of(const World& world) { return std::get<Mask>(world.spec(1).shape); }

class MaskFile : public testing::Test {
 protected:
  test::ScratchFolder folder;
  std::string image =
      folder.write("rock.png", encode(test::Png{.width = 3, .rows = {{0, 255, 0}}}));
};

TEST_F(MaskFile, IsFoundBesideTheSceneAndNotNeededByASnapshot) {
  const std::string scene = folder.write(
      "scene.json", scene_with(R"({"image": "rock.png", "pixel_size": 2, "origin": [0, 1]})"));
  const std::string saved = encode_snapshot(load_scene(scene).world.snapshot());
  std::filesystem::remove(image);

  EXPECT_EQ(mask_of(parse_scene(saved).world), (Mask{Bitmap::from_text({"#.#"}), 2, Vec2{0, 1}}));
  EXPECT_EQ(test::refusal([&] { return load_scene(scene); }),
            scene + ": entities[0].shape.mask.image: " + image +
                ": cannot be read: No such file or directory");
}

TEST_F(MaskFile, IsOpenedOnceHoweverItIsSpelled) {
  const int watch = inotify_init1(IN_NONBLOCK);
  // Closes are watched too, since equal events in a row are merged.
  ASSERT_GE(inotify_add_watch(watch, image.c_str(), IN_OPEN | IN_CLOSE), 0);

  const std::string scene = R"({"entities": [)" + entity_with(R"({"image": "rock.png"})") + "," +
                            entity_with(R"({"image": ".\\rock.png"})") +
                            R"(], "commands": [{"spawn": )" +
                            entity_with(R"({"image": "./rock.png"})") + "}]}";
  EXPECT_EQ(parse_scene(scene, {}, {.folder = folder.path()}).world.size(), 2U);

  std::array<char, 256> events{};
  EXPECT_EQ(read(watch, events.data(), events.size()),
            static_cast<ssize_t>(2 * sizeof(inotify_event)));
  close(watch);
}

TEST_F(MaskFile, IsForbiddenWithoutAFolder) {
  EXPECT_THAT(
      test::refusal([&] { return parse_scene(scene_with(R"({"image": ")" + image + "\"}")); }),
      StartsWith("entities[0].shape.mask.image: no file may be named here"));
}

TEST(MaskShape, IsCarvedAndFilledByCommands) {
  World world = parse_scene(R"({"entities": [)" +
                            entity_with(R"({"rows": ["###.."], "origin": [0, 0]})") + R"(],
    "commands": [{"carve": {"id": 1, "center": [1.5, 0.5], "radius": 0.6}},
                 {"fill": {"id": 1, "center": [4.5, 0.5], "radius": 0.6}}]})")
                    .world;
  world.step();
  EXPECT_EQ(picture(mask_of(world).bitmap), "#.#.#/");
}

TEST(MaskShape, RefusalsNameTheField) {
  const auto refusal_of = [](const std::string& mask) {
    return test::refusal([&] { return parse_scene(scene_with(mask)); });
  };
  EXPECT_THAT(refusal_of("{}"), HasSubstr("shape.mask: needs exactly one of"));
  EXPECT_THAT(refusal_of(R"({"rows": ["#"], "image": "a.png"})"), HasSubstr("exactly one of"));
  EXPECT_THAT(refusal_of(R"({"rows": ["##", "#"]})"), HasSubstr("shape.mask.rows[1]: "));
  EXPECT_THAT(refusal_of(R"({"rows": ["·#"]})"), HasSubstr("shape.mask.rows[0]: must be ASCII"));
  EXPECT_THAT(refusal_of(R"({"rows": ["#"], "pixel_size": 0})"), HasSubstr("mask.pixel_size: "));
  EXPECT_THAT(refusal_of(R"({"packed": {"width": 9, "height": 1, "rows": "AA=="}})"),
              HasSubstr("shape.mask.packed.rows: "));
}

}  // namespace
}  // namespace foretick::io
