#include <gmock/gmock.h>

#include "output/json_writer.hpp"
#include "output/progress_bar.hpp"
#include "output/table.hpp"
#include "output/text.hpp"
#include "scratch_folder.hpp"

namespace foretick::server {
namespace {

using namespace std::chrono_literals;

TEST(Text, CannotSteerATerminal) {
  EXPECT_EQ(printable("é😀\n\033[2J\u009b\u2028"), "é😀\\u000a\\u001b[2J\\u009b\\u2028");
}

TEST(Text, StaysTextInASpreadsheet) {
  EXPECT_EQ(csv_cell("cue, \"white\""), R"("cue, ""white""")");
  for (const std::string name : {"=1+1", "+1", "-1", "@A1", " =1", "007", "1/2", "MAR1", "True"}) {
    EXPECT_EQ(csv_cell(name), "\"'" + name + '"');
  }
}

TEST(JsonWriter, WritesExactNumbersAndEscapedText) {
  std::string text;
  JsonWriter json([&](std::string_view piece) { text += piece; });
  json.object([&] {
    json.member("at", Vec2{-0.0, 0.1 + 0.2});
    json.key("none").list([] {});
    json.member("name", std::string("\"\\\n"));
    json.member("id", 7);
  });
  EXPECT_EQ(text,
            R"({"at": [-0.0, 0.30000000000000004], "none": [], "name": "\"\\\u000a", "id": 7})"
            "\n");
}

TEST(Table, LinesUpCharactersAndDropsEmptyColumns) {
  Table table({{"name", Align::left}, {"unused"}, {"x"}});
  table.add({"été", "", "1"});
  table.add({"winter", "", "100"});
  EXPECT_EQ(table.text(), "name      x\nété       1\nwinter  100\n");
}

TEST(ProgressBar, AppearsOnlyInALongRunAndIsErased) {
  const test::ScratchFolder folder;
  std::FILE* terminal = std::fopen(folder.path("terminal").c_str(), "w");
  ASSERT_NE(terminal, nullptr);
  {
    const ProgressBar::Clock::time_point start;
    ProgressBar bar(30, terminal, start);
    bar.show(1, start + 400ms);
    bar.show(10, start + 4s);
    bar.show(11, start + 4010ms);
  }
  std::fclose(terminal);
  EXPECT_EQ(folder.read("terminal"),
            "\r\033[K[##########                    ] 10/30 ticks, 8 s left\r\033[K");
}

}  // namespace
}  // namespace foretick::server
