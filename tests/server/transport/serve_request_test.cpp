#include "cli/serve_request.hpp"

#include "cli/environment.hpp"
#include "live_server.hpp"

namespace foretick::server::transport {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using Variables = std::map<std::string, std::string>;

// What `foretick serve` would be told. Its token and TLS files are in `server`.
ServeRequest serve_request_for(std::vector<const char*> words, const Variables& variables = {}) {
  const std::shared_ptr<void> cleanup(nullptr, [&](void* /*nothing*/) {
    for (const auto& [name, value] : variables) {
      unsetenv(name.c_str());
    }
  });
  for (const auto& [name, value] : variables) {
    setenv(name.c_str(), value.c_str(), 1);
  }

  ServeRequest request;
  const auto run = [&] {
    request.server = server_options(request);
    return ExitStatus::success;
  };
  words.insert(words.begin(), {"foretick", "serve"});
  (void)run_command_line(
      static_cast<int>(words.size()), words.data(),
      {with_environment({.name = "serve", .arguments = serve_arguments(request), .run = run})});
  return request;
}

TEST(ServeRequest, DefaultsToLoopbackWithoutAToken) {
  const ServerOptions options = serve_request_for({}, {{"FORETICK_TOKEN", ""}}).server;
  EXPECT_EQ(options.grpc.value().text(), "127.0.0.1:50051");
  EXPECT_EQ(options.http.value().text(), "127.0.0.1:8080");
  EXPECT_FALSE(options.access.token || options.access.no_auth || options.tls);
}

TEST(ServeRequest, TakesFromTheEnvironmentWhatNoFlagGives) {
  const ServeRequest request =
      serve_request_for({"--max-worlds", "3", "--allow-origin", "https://flag.example"},
                        {{"FORETICK_MAX_WORLDS", "4"},
                         {"FORETICK_MAX_HORIZON", "5"},
                         {"FORETICK_GRPC", "off"},
                         {"FORETICK_NO_AUTH", "False"},
                         {"FORETICK_LOG_FORMAT", "json"},
                         {"FORETICK_ALLOW_HOST", "a.example, b.example"},
                         {"FORETICK_ALLOW_ORIGIN", "https://variable.example"}});
  EXPECT_EQ(request.service.limits.max_worlds, 3U);
  EXPECT_EQ(request.service.limits.world.max_horizon, 5);
  EXPECT_FALSE(request.server.grpc);
  EXPECT_FALSE(request.server.access.no_auth);
  EXPECT_EQ(request.log_format, LogFormat::json);
  EXPECT_THAT(request.server.access.hosts, testing::ElementsAre("a.example", "b.example"));
  EXPECT_THAT(request.server.access.origins, testing::ElementsAre("https://flag.example"));
}

TEST(ServeRequest, NamesTheOptionOrVariableThatIsWrong) {
  const auto refusal = [](const std::vector<const char*>& words, const Variables& variables) {
    return refusal_of([&] { serve_request_for(words, variables); });
  };
  EXPECT_THAT(refusal({}, {{"FORETICK_NO_AUTH", "nope"}}), HasSubstr("FORETICK_NO_AUTH: must be"));
  EXPECT_THAT(refusal({"--max-message-mib", "2048"}, {}), HasSubstr("--max-message-mib: must be"));
  EXPECT_THAT(refusal({"--log-level", "warnign"}, {}), HasSubstr("\"warning\""));
  EXPECT_THAT(refusal({"--tls-key", "key"}, {}), HasSubstr("both --tls-cert and --tls-key"));
  EXPECT_THAT(refusal({"--no-auth"}, {{"FORETICK_TOKEN", "abc"}}), HasSubstr("--no-auth"));
}

TEST(ServeRequest, ReadsATokenAsEditorsSaveIt) {
  const test::ScratchFolder folder;
  const auto token_in = [&](const std::string& content) {
    const std::string file = folder.write("token", content);
    return serve_request_for({"--token-file", file.c_str()}, {{"FORETICK_TOKEN", "other"}})
        .server.access.token;
  };
  for (const std::string& content :
       {"xyz"s, " xyz\n\n"s, "\xEF\xBB\xBFxyz\r\n"s, "\xFF\xFEx\0y\0z\0\r\0\n\0"s}) {
    EXPECT_EQ(token_in(content), "xyz");
  }

  EXPECT_THAT(refusal_of([&] { token_in("\n"); }), HasSubstr("token: holds no token"));
  EXPECT_THAT(refusal_of([&] { token_in("xyz\nxyz"); }),
              testing::AllOf(HasSubstr("one token"), testing::Not(HasSubstr("xyz"))));
}

}  // namespace
}  // namespace foretick::server::transport
