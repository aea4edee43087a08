// Follows the tutorial as a reader would. Each step must print what the page shows.

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "snippets/tutorial_1.inc"

namespace tutorial {
namespace {

#include "snippets/tutorial_2.inc"
#include "snippets/tutorial_4.inc"
#include "snippets/tutorial_6.inc"
#include "snippets/tutorial_8.inc"

// After the others, as on the page.
#include "snippets/tutorial_10.inc"

class Tutorial : public testing::Test {
 protected:
  Tutorial() { testing::internal::CaptureStdout(); }

  static void expect_the_page_shows_what_was_printed() {
    const std::string printed = testing::internal::GetCapturedStdout();
    std::ifstream file(FORETICK_SOURCE_DIR "/docs/tutorial.md");
    const std::string page(std::istreambuf_iterator<char>(file), {});
    EXPECT_TRUE(page.find("```text\n" + printed + "```") != std::string::npos) << printed;
  }
};

TEST_F(Tutorial, AWorld) {
#include "snippets/tutorial_3.inc"
  expect_the_page_shows_what_was_printed();
}

TEST_F(Tutorial, Joints) {
#include "snippets/tutorial_5.inc"
  expect_the_page_shows_what_was_printed();
}

TEST_F(Tutorial, ARule) {
#include "snippets/tutorial_7.inc"
  expect_the_page_shows_what_was_printed();
  EXPECT_FALSE(world.contains(pinata));
}

TEST_F(Tutorial, AForecast) {
#include "snippets/tutorial_9.inc"
  expect_the_page_shows_what_was_printed();
}

TEST_F(Tutorial, ARollback) {
#include "snippets/tutorial_11.inc"
  expect_the_page_shows_what_was_printed();
  EXPECT_EQ(std::get<Custom>(timeline.spec(pinata).behaviors.at(0)).state.at(0), 12);
}

}  // namespace
}  // namespace tutorial
