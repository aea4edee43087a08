#include <gmock/gmock.h>

#include "program.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {

TEST(DrawCommand, WritesTheFormatThatTheNameAsksFor) {
  const ScratchFolder folder;
  const Json report = run_for_json({"draw", example("red_blue"), "--size", "500", "--ms", "100",
                                    "--output", folder.path("a.svg")});
  run_for_json({"draw", example("platformer"), "--output", folder.path("b.PNG")});

  // 500 by 350 units, in 475 pixels and a margin.
  EXPECT_EQ(report["width"], 500);
  EXPECT_NEAR(report["height"], 357.5, 0.5);
  EXPECT_EQ(report["entities"], 24);
  EXPECT_EQ(report["paths"], 24);
  EXPECT_THAT(folder.read("a.svg"), testing::HasSubstr("width=\"500px\""));
  EXPECT_THAT(folder.read("a.svg"), testing::EndsWith("</svg>\n"));
  EXPECT_THAT(folder.read("b.PNG"), testing::StartsWith("\x89PNG"));
}

TEST(DrawCommand, MarksTheHitsThatPredictLists) {
  const ScratchFolder folder;
  const Json report = run_for_json({"draw", example("pool"), "--ms", "400", "--entity", "cue",
                                    "--output", folder.path("a.png")});
  const Json events = run_for_json(
      {"predict", example("pool"), "--ms", "400", "--entity", "cue", "--events"})["events"];

  const auto is_hit = [](const Json& event) {
    return event["type"] == "begin" || event["type"] == "edge";
  };
  EXPECT_EQ(report["paths"], 1);
  EXPECT_GT(report["hits"], 0);
  EXPECT_EQ(report["hits"], std::count_if(events.begin(), events.end(), is_hit));
}

TEST(DrawCommand, DrawsAnEmptyScene) {
  const ScratchFolder folder;
  const Json report =
      run_for_json({"draw", folder.write("empty.json", "{}"), "--output", folder.path("a.png")});

  EXPECT_EQ(report["entities"], 0);
}

TEST(DrawCommand, ARefusalNamesItsCauseAndKeepsTheOldFile) {
  const ScratchFolder folder;
  const std::string old = folder.write("old.png", "old");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--output", folder.path("a.jpg")}, "must end in .svg or .png"},
      {{"--output", folder.path("missing/a.png")}, "missing/a.png"},
      {{"--output", old, "--entity", "nobody"}, "nobody"},
      {{"--output", old, "--size", "100000"}, "--size"}};

  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.begin(), {"draw", example("pool")});
    const Outcome outcome = run_program(arguments);

    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, testing::HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("old.png"), "old");
}

}  // namespace foretick::test
