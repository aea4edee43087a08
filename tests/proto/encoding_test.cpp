#include "foretick/wire/encoding.hpp"

#include <gmock/gmock.h>

#include "proto/refusal.hpp"

namespace foretick::io {
namespace {

// The examples of RFC 4648, and the two digits in which its alphabets differ.
TEST(Base64, ReadsEitherAlphabetPaddedOrNot) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", ""},           {"Zg==", "f"},          {"Zg", "f"},
      {"Zm8=", "fo"},     {"Zm8", "fo"},          {"Zm9v", "foo"},
      {"Zm9vYg", "foob"}, {"Zm9vYmFy", "foobar"}, {"+/8=", "\xFB\xFF"},
      {"-_8", "\xFB\xFF"}};
  for (const auto& [text, bytes] : cases) {
    EXPECT_EQ(from_base64(text), bytes) << text;
  }
}

TEST(Base64, RefusesAnythingElse) {
  for (const char* text : {"Z", "Zm9vY", "Zg==Zg==", "Zm 9", "Zm9!", "Z!", "Zm!", "Zmé"}) {
    EXPECT_EQ(from_base64(text), std::nullopt) << text;
  }
}

TEST(Utf8, IsOnlyWhatUnicodeAllows) {
  EXPECT_TRUE(is_utf8(std::string_view("a\0é€\uFFFD😀\U0010FFFF", 18)));
  for (const char* text :
       {"\x80", "\xC0\xAF", "\xE2\x82", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(text));
  }
}

TEST(Utf16, IsRefusedWhereItBreaks) {
  const std::string half_a_pair("\xFF\xFE\n\0a\0\x3D\xD8z\0", 10);
  EXPECT_EQ(test::refusal([&] { return to_utf8(half_a_pair); }),
            "line 2, column 2: this is not UTF-16LE text; save the file as UTF-8");
}

}  // namespace
}  // namespace foretick::io
