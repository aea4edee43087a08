// Past a limit, and with the defaults, the program says which one without running out of memory.

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <filesystem>

#include "e2e/program.hpp"
#include "proto/png_maker.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& item, std::size_t count, const std::string& between = ",") {
  std::string text = item;
  for (std::size_t done = 1; done < count; ++done) {
    text.append(between).append(item);
  }
  return text;
}

std::string base64_of(const std::string& bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::string padded = bytes + '\0';
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(padded[at]); };
    text += digits[(byte(bit / 8) * 256U + byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED);
  return packed.substr(0, size);
}

class UnderTwoGigabytes : public testing::Test {
 protected:
  void SetUp() override {
    // No macro tells, since the tests are only linked with it.
    if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) {
      GTEST_SKIP() << "the address sanitizer reserves terabytes";
    }
  }

  /// What the program says, which must then exit with status 2.
  static std::string refusal_of(std::vector<std::string> arguments) {
    // Each thread reserves address space of its own, and a machine may have hundreds.
    arguments.insert(arguments.end(), {"--threads", "2"});
    rlimit usual{};
    getrlimit(RLIMIT_AS, &usual);
    const rlimit capped{std::min<rlim_t>(2'000'000'000, usual.rlim_cur), usual.rlim_max};
    EXPECT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
    const Outcome outcome = run_program(arguments);
    setrlimit(RLIMIT_AS, &usual);

    EXPECT_EQ(outcome.status, 2);
    return outcome.errors;
  }

  [[nodiscard]] std::string refusal_to_run(const std::string& scene) const {
    return refusal_of({"run", folder.write("scene", scene), "--ticks", "60", "--summary"});
  }

  [[nodiscard]] std::string refusal_to_import(const std::string& content) const {
    return refusal_of({"import", folder.write("map", R"(<map orientation="orthogonal"
      tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"/>)" +
                                                         content + "</map>")});
  }

  static std::string crowd_of(std::size_t count, const std::string& fields) {
    return R"({"kinds": {"k": {)" + fields + R"(}}, "entities": [)" +
           repeated(R"({"kind": "k"})", count) + "]}";
  }

  /// The fields of a ghost that fires `count` shots in every tick.
  [[nodiscard]] std::string emitter_of(int count, const std::string& shot) const {
    return ghost + R"(, "behaviors": [{"emit": {"pattern": "ring", "speed": 9, "interval_ms": 0,
      "count": )" +
           std::to_string(count) + R"(, "shot": {)" + shot + "}}}]";
  }

  static std::string zigzag(std::size_t points) {
    std::string list = "[0, 0]";
    for (std::size_t point = 1; point < points; ++point) {
      list += ",[" + std::to_string(point % 2 * points) + "," + std::to_string(point) + "]";
    }
    return R"("shape": {"chain": {"points": [)" + list + "]}}";
  }

  static std::string walls(int side, const std::string& compression, const std::string& data) {
    const std::string size = std::to_string(side);
    return "<layer name='Walls' width='" + size + "' height='" + size +
           "'><data encoding='base64' compression='" + compression + "'>" + base64_of(data) +
           "</data></layer>";
  }

  /// The fields of a static mask.
  [[nodiscard]] std::string mask_of(const std::string& name, const Png& png) const {
    folder.write(name, encode(png));
    return R"("motion": "static", "shape": {"mask": {"image": ")" + name + "\"}}";
  }

  static Png chessboard(std::uint32_t side) {
    Png png{.width = side, .height = side, .depth = 1, .rows = {}};
    for (std::uint32_t row = 0; row < side; ++row) {
      png.rows.emplace_back(side / 8, row % 2 == 0 ? 0xAA : 0x55);
    }
    return png;
  }

  const std::string disc = R"("shape": {"circle": {"radius": 1}})";
  const std::string ghost = disc + R"(, "motion": "kinematic", "collidable": false)";
  ScratchFolder folder;
};

TEST_F(UnderTwoGigabytes, AHundredThousandEntitiesOnOnePoint) {
  EXPECT_THAT(refusal_to_run(crowd_of(100'000, disc)),
              AllOf(HasSubstr("over 16000000 pairs of entities are near each other"),
                    HasSubstr("--max-candidates raises the limit")));
}

// 5,600 make 15.7 million pairs, which is just under the limit of candidates.
TEST_F(UnderTwoGigabytes, AsManyBodiesOnOnePointAsTheGridAllows) {
  EXPECT_THAT(refusal_to_run(crowd_of(5600, disc)),
              AllOf(HasSubstr("over 1000000 contacts"), HasSubstr("--max-contacts raises")));
}

TEST_F(UnderTwoGigabytes, AsManySensorsOnOnePointAsTheGridAllows) {
  EXPECT_THAT(refusal_to_run(crowd_of(5600, disc + R"(, "sensor": true)")),
              HasSubstr("over 1000000 contacts"));
}

TEST_F(UnderTwoGigabytes, AnEmitterOfEmitters) {
  EXPECT_THAT(refusal_to_run(crowd_of(1, emitter_of(4096, emitter_of(4096, ghost)))),
              AllOf(HasSubstr("past the limit of 2000000 entities"),
                    HasSubstr("--max-entities raises the limit")));
}

TEST_F(UnderTwoGigabytes, AnEmitterOfEmittersThatFirstFillsTheWorld) {
  EXPECT_THAT(refusal_to_run(crowd_of(1, emitter_of(1410, emitter_of(1410, ghost)))),
              HasSubstr("past the limit of 2000000 entities"));
}

TEST_F(UnderTwoGigabytes, HitsThatBreed) {
  const std::string sensor = disc + R"(, "sensor": true)";
  const auto parent_of = [&](const std::string& child) {
    return sensor + R"(, "on_hit": {"spawn": {)" + child + "}}";
  };
  EXPECT_THAT(refusal_to_run(crowd_of(60, parent_of(parent_of(sensor)))),
              HasSubstr("over 1000000 contacts"));
}

TEST_F(UnderTwoGigabytes, IntricateShapesInsideEachOther) {
  const std::string parts = repeated('{' + disc + '}', 4096);
  const std::string big_disc = R"({"shape": {"circle": {"radius": 2000}}})";
  for (const std::string& scene :
       {crowd_of(2, R"("shape": {"compound": {"parts": [)" + parts + "]}}"),
        R"({"entities": [{)" + mask_of("board", chessboard(2048)) + "}, " + big_disc + "]}",
        R"({"kinds": {"k": {"motion": "kinematic", )" + zigzag(10'000) + R"(}}, "entities": [
          {"kind": "k"}, {"kind": "k", "angle": 1.5, "position": [10000, 0]}]})"}) {
    EXPECT_THAT(refusal_to_run(scene),
                AllOf(HasSubstr("over 1000000 pairs of their pieces"), Not(HasSubstr("--max"))));
  }
}

TEST_F(UnderTwoGigabytes, AHugeChain) {
  EXPECT_THAT(refusal_to_run(crowd_of(1, R"("motion": "static", )" + zigzag(1'000'000))),
              AllOf(HasSubstr("kinds.k.shape.chain.points"), HasSubstr("100000")));
}

TEST_F(UnderTwoGigabytes, ALargeKindUsedTooOften) {
  const std::string kinds = R"({"kinds": {"k": {"motion": "static", )" + zigzag(100'000) + "}";
  const std::string use = R"({"kind": "k"})";
  const std::string shots = repeated(R"({"emit": {"shot": )" + use + "}}", 10'000);
  for (const std::string& uses :
       {R"(}, "entities": [)" + repeated(use, 10'000) + "]}",
        R"(}, "commands": [)" + repeated(R"({"spawn": )" + use + '}', 10'000) + "]}",
        R"(, "gun": {"behaviors": [)" + shots + "]}}}"}) {
    EXPECT_THAT(refusal_to_run(kinds + uses),
                HasSubstr("limit of 32000000 points and other list items taken from kinds"));
  }
}

TEST_F(UnderTwoGigabytes, AMillionNestedBrackets) {
  EXPECT_THAT(refusal_to_run(repeated("[", 1'000'000, "")), HasSubstr("not a list"));
  EXPECT_THAT(
      refusal_to_run(R"({"entities": [)" + repeated(R"({"on_hit": {"spawn": )", 1'000'000, "")),
      HasSubstr("is nested more than 64 levels deep"));
  EXPECT_THAT(
      refusal_to_import(repeated("<group>", 1'000'000, "") + repeated("</group>", 1'000'000, "")),
      HasSubstr("limit of 64 levels of nesting"));
  EXPECT_THAT(
      refusal_of({"import", folder.write("map", repeated(R"({"layers": [)", 1'000'000, ""))}),
      HasSubstr("limit of 64 levels of nesting"));
}

TEST_F(UnderTwoGigabytes, TenMillionEntities) {
  EXPECT_THAT(refusal_to_run(R"({"entities": [)" + repeated("{}", 10'000'000) + "]}"),
              AllOf(HasSubstr("entities: has more than the limit of 2000000 items"),
                    HasSubstr("--max-entities raises the limit")));
}

TEST_F(UnderTwoGigabytes, ASnapshotOfTenMillionEntities) {
  const auto little_endian = [](std::uint64_t number) {
    const std::string bytes = big_endian(number);
    return std::string(bytes.rbegin(), bytes.rend());
  };
  const std::string payload = repeated({'\x1A', '\0'}, 10'000'000, "");
  const std::string file = "\211FTK\r\n\032\n" + little_endian(1) + little_endian(1) +
                           little_endian(payload.size()) + little_endian(0) + payload;
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size());
  EXPECT_THAT(refusal_to_run(file + little_endian(checksum)),
              HasSubstr("holds 10000000 entities, and the limit is 2000000"));
}

TEST_F(UnderTwoGigabytes, AFileWithoutEnd) {
  EXPECT_THAT(refusal_of({"overlaps", "/dev/zero"}), HasSubstr("limit of 536870912 bytes"));

  std::filesystem::resize_file(folder.write("holes", ""), std::uintmax_t{3} << 30U);
  EXPECT_THAT(refusal_of({"overlaps", folder.path("holes")}),
              HasSubstr("limit of 2147483647 bytes"));
}

TEST_F(UnderTwoGigabytes, AnImageOfTenBillionPixels) {
  EXPECT_THAT(
      refusal_to_run(crowd_of(1, mask_of("a", {.width = 100'000, .height = 100'000, .rows = {}}))),
      HasSubstr("is 100000 by 100000 pixels; the limits are 32768 a side"));
}

TEST_F(UnderTwoGigabytes, ImagesThatAreTooLargeTogether) {
  const std::string first = mask_of("small", chessboard(8));
  const std::string second = mask_of("largest", chessboard(16'384));
  EXPECT_THAT(refusal_to_run(R"({"entities": [{)" + first + "}, {" + second + "}]}"),
              HasSubstr("largest: takes the scene's images past the limit of 268435456 pixels"));
}

TEST_F(UnderTwoGigabytes, AMapLayerThatInflatesToGigabytes) {
  // A zstd frame of blocks that each repeat one byte 131,072 times: 4 GiB in all.
  const std::string frame = std::string("\x28\xB5\x2F\xFD\x00\x58", 6) +
                            repeated({'\x02', '\0', '\x10', '\x01'}, 32'767, "") +
                            std::string{'\x03', '\0', '\x10', '\x01'};
  EXPECT_THAT(refusal_to_import(walls(32'768, "zstd", frame)),
              HasSubstr("limit of 32000000 cells"));
  EXPECT_THAT(refusal_to_import(walls(1000, "zstd", frame)),
              HasSubstr("holds more than 1000000 tiles"));
}

TEST_F(UnderTwoGigabytes, AMapWhoseCellsCannotBeMerged) {
  const std::string wall("\1\0\0\0", 4);
  const std::string gap(4, '\0');
  const std::string two_rows = repeated(wall + gap, 2800, "") + repeated(gap + wall, 2800, "");
  EXPECT_THAT(refusal_to_import(walls(5600, "zlib", deflated(repeated(two_rows, 2800, "")))),
              HasSubstr("limit of 8000000 points"));
}

TEST_F(UnderTwoGigabytes, AMapOfTooManyLayersOrElements) {
  EXPECT_THAT(refusal_to_import(repeated("<objectgroup/>", 100'000, "")),
              HasSubstr("limit of 10000 layers"));
  EXPECT_THAT(refusal_to_import(repeated(repeated("<a/>", 1000, ""), 30'000, "")),
              HasSubstr("limit of 4000000 elements"));
}

TEST_F(UnderTwoGigabytes, APredictionAYearAhead) {
  std::vector<std::string> arguments{"predict", example("pool"), "--ms", "31536000000"};
  const auto names_the_horizon =
      AllOf(HasSubstr("1892160000 ticks"), HasSubstr("--max-horizon raises the limit"));
  EXPECT_THAT(refusal_of(arguments), names_the_horizon);

  arguments.insert(arguments.end(), {"--what-if", folder.write("plans", R"({"plans": [{}]})")});
  EXPECT_THAT(refusal_of(arguments), names_the_horizon);
}

TEST_F(UnderTwoGigabytes, ACharacterThatLapsATorusAMillionTimesInATick) {
  const std::string scene = folder.write("scene", R"({
    "settings": {"gravity": [0, -10], "bounds": {"min": [0, 0], "max": [20, 20], "edge": "wrap"}},
    "entities": [{"shape": {"circle": {"radius": 1}}, "position": [5, 5], "motion": "static"},
                 {"shape": {"circle": {"radius": 1}}, "position": [5, 9], "motion": "character"}],
    "commands": [{"knock_back": {"id": 2, "velocity": [1e9, 1e9]}}]})");
  EXPECT_THAT(refusal_of({"run", scene, "--ticks", "1"}), HasSubstr("copies of its obstacles"));
}

TEST_F(UnderTwoGigabytes, AHundredThousandPlans) {
  const std::string plans =
      folder.write("plans", R"({"plans": [)" + repeated("{}", 100'000) + "]}");
  EXPECT_THAT(refusal_of({"predict", example("pool"), "--ms", "1000", "--what-if", plans}),
              HasSubstr("limit of 4096 plans"));
}

TEST_F(UnderTwoGigabytes, EventsAndPathsWithoutEnd) {
  const std::string scene = folder.write("scene", R"({
    "settings": {"bounds": {"min": [-9, -9], "max": [9, 9], "edge": "wrap"}},
    "entities": [)" + repeated('{' + ghost + R"(, "velocity": [50000, 0]})", 100) +
                                                      "]}");
  EXPECT_THAT(refusal_of({"predict", scene, "--ms", "1e7", "--events"}),
              HasSubstr("over 2000000 events"));
  EXPECT_THAT(refusal_of({"run", scene, "--ticks", "1000000", "--events"}),
              HasSubstr("over 2000000 events"));
  EXPECT_THAT(
      refusal_of({"predict", folder.write("still", crowd_of(1000, ghost)), "--ms", "1e7", "--csv"}),
      HasSubstr("over 10000000 points"));
}

}  // namespace
}  // namespace foretick::test
