#include "output/log.hpp"

#include <nlohmann/json.hpp>

#include "in_memory.hpp"
#include "output/text.hpp"

namespace foretick::server::transport {
namespace {

using testing::HasSubstr;

std::string log_of(LogFormat format, LogLevel level, const std::function<void()>& work) {
  start_server_log(format, level);
  testing::internal::CaptureStderr();
  work();
  start_server_log(LogFormat::text, LogLevel::info);
  return testing::internal::GetCapturedStderr();
}

TEST(Log, KeepsAUsersTextInsideItsField) {
  const auto write = [] {
    log_event(LogLevel::warning, "a\nb", {{"one", "x\" two=\r\n\xff"}, {"none", ""}, {"n", "1"}});
  };
  const std::string text = log_of(LogFormat::text, LogLevel::info, write);
  EXPECT_EQ(text.substr(text.find(' ')),
            " warning a\\u000ab one=\"x\\\" two=\\u000d\\u000a\uFFFD\" n=1\n");

  const std::string line = log_of(LogFormat::json, LogLevel::info, write);
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  nlohmann::json entry = nlohmann::json::parse(line);
  EXPECT_THAT(entry.at("time").get<std::string>(), testing::MatchesRegex("20..-..-..T.{12}Z"));
  entry.erase("time");
  EXPECT_EQ(
      entry,
      (nlohmann::json{
          {"level", "warning"}, {"message", "a\nb"}, {"one", "x\" two=\r\n\uFFFD"}, {"n", "1"}}));
}

TEST(Log, TellsOfCallsOnlyWhenAskedAndNeverOfTokens) {
  const auto call = [] {
    InMemory({.token = "secret"})
        .exchange(post("GetWorld", "{}", "Authorization: Bearer secret\r\n") +
                  post("GetWorld", "{}", "Authorization: Bearer secret2\r\n"));
  };
  EXPECT_EQ(log_of(LogFormat::text, LogLevel::info, call), "");

  const std::string text = log_of(LogFormat::text, LogLevel::debug, call);
  EXPECT_THAT(text, HasSubstr("debug call method=GetWorld code=ok "));
  EXPECT_THAT(text, HasSubstr("code=unauthenticated"));
  EXPECT_THAT(text, testing::Not(HasSubstr("secret")));
}

TEST(Log, ReplacesOnlyWhatIsNotUtf8) {
  EXPECT_EQ(well_formed("aé€😀\U0010FFFF"), "aé€😀\U0010FFFF");
  for (const std::string_view bad :
       {"\x80", "\xc0\xaf", "\xe2\x82", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_EQ(well_formed(bad).size(), bad.size() * std::string_view("\uFFFD").size());
  }
}

}  // namespace
}  // namespace foretick::server::transport
