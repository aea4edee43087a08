// What differs between systems in reading and replacing a file. `./dev windows` runs these too.

#include "foretick/wire/whole_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "proto/refusal.hpp"
#include "scratch_folder.hpp"

namespace foretick::io {
namespace {

namespace fs = std::filesystem;

class WholeFile : public testing::Test {
 protected:
  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }

  const test::ScratchFolder folder;
};

TEST_F(WholeFile, KeepsLineEndsAndEveryOtherByte) {
  std::string bytes(200'000, '\0');
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
  bytes += "\r\n";

  replace_file(folder.path("written"), bytes);

  EXPECT_TRUE(folder.read("written") == bytes);
  EXPECT_TRUE(read_file(folder.write("read", bytes)) == bytes);
}

TEST_F(WholeFile, ReplacesALongerOneAndLeavesNothingElse) {
  replace_file(folder.write("save", "the old content"), "new");

  EXPECT_EQ(folder.read("save"), "new");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(WholeFile, LeavesNothingWhenItCannotBeNamed) {
  const std::string too_long(300, 'n');

  EXPECT_THAT(test::refusal([&] { replace_file(folder.path(too_long), "new"); }),
              testing::StartsWith("cannot be written: "));
  EXPECT_EQ(file_count(), 0);
}

TEST_F(WholeFile, SaysThatOneIsMissing) {
  EXPECT_EQ(test::refusal([&] { return read_file(folder.path("absent")); }),
            "cannot be read: No such file or directory");
}

TEST_F(WholeFile, HasItsNameInUtf8) {
  const std::string name = "\xC3\xA9\xE5\x9C\xB0\xF0\x9F\x8E\xB1";
  const fs::path expected = U"\u00E9\u5730\U0001F3B1";

  replace_file(referred_file(folder.path(), name), "content");

  EXPECT_EQ(fs::directory_iterator(folder.path())->path().filename(), expected);
  EXPECT_EQ(read_file(folder.path() / expected), "content");
  EXPECT_EQ(test::refusal([&] { within_file(expected, [] { refuse("", "is wrong"); }); }),
            name + ": is wrong");
}

TEST_F(WholeFile, MayHaveAnyBytesAsItsNameExceptOnWindows) {
#if defined(_WIN32)
  EXPECT_EQ(test::refusal([] { return path_from_utf8("caf\xE9.json"); }),
            "a file's name must be UTF-8");
#else
  EXPECT_EQ(utf8_name_of(path_from_utf8("caf\xE9.json")), "caf\xE9.json");
#endif
}

TEST_F(WholeFile, IsReferredToOnlyWithinTheRoot) {
  const fs::path root = folder.path("root");
  fs::create_directories(root / "maps");
  folder.write("root/tiles", "inside");

  EXPECT_EQ(read_file(referred_file(root / "maps", "..\\tiles", root)), "inside");
  for (const std::string& outside : {std::string("../../secret"), folder.write("secret", "")}) {
    EXPECT_THAT(test::refusal([&] { return referred_file(root / "maps", outside, root); }),
                testing::HasSubstr("is outside the folder"));
  }
}

}  // namespace
}  // namespace foretick::io
