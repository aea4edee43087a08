#include "foretick/wire/lenient_reader.hpp"

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include <cmath>
#include <limits>

#include "foretick/v1/scene.pb.h"
#include "foretick/v1/snapshot.pb.h"
#include "proto/refusal.hpp"
#include "proto/saved_forms.hpp"

namespace foretick::io::detail {
namespace {

using testing::HasSubstr;

template <class Message = v1::Scene>
Message read(std::string_view json) {
  Message message;
  read_json(json, message);
  return message;
}

std::string refusal_of(const std::string& json) {
  return test::refusal([&] { return read(json); });
}

// Protobuf's own reader says what the canonical form means.
template <class Message = v1::Scene>
void expect_same(const std::string& lenient, const std::string& canonical) {
  Message expected;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(canonical, &expected).ok()) << canonical;
  EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(read<Message>(lenient), expected))
      << lenient;
}

TEST(LenientReader, ReadsCanonicalJsonAsProtobufDoes) {
  const std::string scene = R"({"settings": {"tickRate": 30, "seed": "18446744073709551615"},
    "kinds": {"a": {"motion": "MOTION_STATIC", "collidesWith": {"names": ["x"]}}, "b": {}},
    "entities": [{"id": "7", "position": {"y": 2}, "mass": null, "group": -3, "motion": 2}],
    "commands": [{"tick": "0", "withdraw": {}}]})";
  expect_same(scene, scene);

  const std::string snapshot = R"({"engineState": "AP/+/Xg="})";
  expect_same<v1::Snapshot>(snapshot, snapshot);
}

TEST(LenientReader, ReadsTheFormsThatPeopleWrite) {
  expect_same(R"(// A comment, with "a quote.
    {"settings": {"tick_rate": 3e1, "gravity": [" +1.5", -2,], /* ] */ "sleep": "False"},
     "entities": [{"name": "a\" // b,]", "motion": "Static", "collides_with": [],}, // last
    ],})",
              R"({"settings": {"tickRate": 30, "gravity": {"x": 1.5, "y": -2}, "sleep": false},
     "entities": [{"name": "a\" // b,]", "motion": "MOTION_STATIC", "collidesWith": {}}]})");
}

TEST(LenientReader, ReadsEachUnicodeFormInEitherOrderMarkedOrNot) {
  for (const std::string& file : test::saved_forms("{\"entities\": [{\"name\": \"é😀\"}]}\n")) {
    EXPECT_EQ(read(file).entities(0).name(), "é😀");
  }
  for (const std::string& file : test::saved_forms("{}")) {
    expect_same(file, "{}");
  }
}

TEST(LenientReader, EndsACommentAtAnyLineEnd) {
  for (const std::string& file : test::saved_forms("[1, // é\n2] // end\n")) {
    EXPECT_EQ(read<v1::Vec2>(file).y(), 2);
  }
}

TEST(LenientReader, RoundsEachNumberToTheNearestDouble) {
  const std::vector<std::pair<std::string, double>> numbers{
      {"0.30000000000000004", 0.1 + 0.2},
      {"-1.5E+3", -1500},
      {"9007199254740993.0000000001", 0x1p53 + 2},
      {"18446744073709551616", 0x1p64},
      {"-9223372036854775809", -0x1p63},
      {"1.7976931348623157e308", std::numeric_limits<double>::max()},
      {"5e-324", std::numeric_limits<double>::denorm_min()},
      {"1e-400", 0},
      {"0." + std::string(400, '0') + "1", 0}};
  for (const auto& [digits, number] : numbers) {
    EXPECT_EQ(read<v1::Vec2>("[" + digits + ", 0]").x(), number) << digits;
  }
}

TEST(LenientReader, KeepsTheSignOfZero) {
  for (const std::string zero : {"-0", "-0.0", "\"-0\""}) {
    EXPECT_TRUE(std::signbit(read<v1::Vec2>("[" + zero + ", 0]").x())) << zero;
  }
}

TEST(LenientReader, TakesProtobufsWordsForInfinity) {
  const auto vector = read<v1::Vec2>(R"(["Infinity", "-Infinity"])");
  EXPECT_EQ(vector.x(), HUGE_VAL);
  EXPECT_EQ(vector.y(), -HUGE_VAL);
}

TEST(LenientReader, NamesThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"entities": [{}, {"shape": {"circle": {"raduis": 1}}}]})",
       R"(entities[1].shape.circle: unknown key "raduis"; did you mean "radius"?)"},
      {R"({"settings": {"tick_rate": 1, "tickRate": 2}})", R"(settings: repeated key "tickRate")"},
      {R"({"kinds": {"a": {}, "a": {}}})", R"(kinds: repeated key "a")"},
      {R"({"kinds": {"a": {"motion": "statik"}}})",
       R"(kinds.a.motion: unknown value "statik"; did you mean "static"?)"},
      {R"({"entities": [{"shape": {"box": {}, "circle": {}}}]})", "entities[0].shape: holds both"},
      {R"({"settings": {"gravity": [1]}})", "settings.gravity: must hold two numbers"},
      {R"({"settings": {"gravity": [1, 2, 3]}})", "settings.gravity: must hold two numbers"},
      {R"({"settings": {"gravity": [0, "inf"]}})", "settings.gravity[1]: must be a finite number"},
      {R"({"settings": {"gravity": ["1,5", 0]}})", R"(must be a number, such as 1.5, not "1,5")"},
      {R"({"settings": {"tick_rate": 59.9}})", "settings.tick_rate: must be a whole number"},
      {R"({"settings": {"tick_rate": 4294967356}})", "to 2147483647"},
      {R"({"entities": [{"id": -1}]})", "entities[0].id: must be a whole number from 0"},
      {R"({"entities": [null]})", "entities[0]: must be an object"},
      {R"({"entities": {}})", "entities: must be a list"},
      {"{\n \"settings\": {\"seed\": 1 x}}", "line 2, column 25"},
      {R"({"entities": [,]})", "line 1, column 15"},
      {"{} /* ", "line 1, column 4: this comment is never closed"},
      {"/* a */ {\n/* b /* c }", "line 2, column 1: this comment is never closed"},
      {R"({"entities": [{"id": 1)", "column 23, in entities[0]: the text ends too early"},
      {"{entities: []}", "line 1, column 2: unexpected 'entities'; expected a key in straight"},
      {R"({"entities": [{"name": “a”}]})", "column 24, in entities[0].name: unexpected '“a”'"},
      {R"({"entities": [{"name": "C:\art"}]})", "column 27, in entities[0].name: unknown escape"},
      {"{\"entities\": [{\"name\": \"a\n}]}", "column 26, in entities[0].name: a quote is not"},
      {R"({"entities": [{"name": "\ud83d"}]})", "half of a surrogate pair"},
      {R"({"entities": [{"name": "\ude00"}]})", "half of a surrogate pair"},
      {R"({"settings": {"gravity": [0, 1e999]}})", "settings.gravity: this number is too large"},
      {R"({"settings": {"gravity": [0, 2e308]}})", "settings.gravity[1]: must be a finite number"},
      {"{}\n{}", "line 2, column 1: unexpected '{'; expected nothing more"},
      {"{\"kinds\": {\"caf\xE9\": {}}}", "line 1, column 16: this is not UTF-8"},
      {std::string("{  }\0{}", 7), "zero byte"},
      {std::string("{  }\0", 5), "zero byte"},
      {" \n", "is empty"},
      {"\xEF\xBB\xBF", "is empty"},
      {"\xFF\xFE", "is empty"},
      {std::string(1'000'000, '['), "must be an object"},
  };
  for (const auto& [json, message] : faults) {
    EXPECT_THAT(refusal_of(json), HasSubstr(message));
  }
}

TEST(LenientReader, CapsTheDepthOfRecursiveMessages) {
  std::string json = R"({"entities": [)";
  for (int level = 0; level < 10'000; ++level) {
    json += R"({"shape": {"compound": [)";
  }
  EXPECT_THAT(refusal_of(json), HasSubstr("nested more than 64 levels deep"));
}

}  // namespace
}  // namespace foretick::io::detail
