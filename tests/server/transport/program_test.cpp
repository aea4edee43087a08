#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "live_server.hpp"

namespace foretick::server::transport {
namespace {

using testing::HasSubstr;

const std::string one_ball = R"({"entities": [{"shape": {"circle": {"radius": 1}}}]})";

// The real program, with nothing but `variables` for its environment.
class Program {
 public:
  explicit Program(std::vector<std::string> words, std::vector<std::string> variables = {}) {
    words.insert(words.begin(), FORETICK_PROGRAM);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    const std::string output = folder_.write("output", "");
    const std::string errors = folder_.write("errors", "");
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY, 0);
    const int fault = posix_spawn(&id_, FORETICK_PROGRAM, &files, nullptr, pointers(words).data(),
                                  pointers(variables).data());
    posix_spawn_file_actions_destroy(&files);
    if (fault != 0) {
      throw std::system_error(fault, std::generic_category());
    }
  }

  ~Program() {
    if (id_ > 0) {
      exit_status(SIGKILL);
    }
  }

  nlohmann::json announcement() {
    EXPECT_TRUE(eventually([&] { return folder_.read("output").ends_with('\n'); })) << errors();
    return nlohmann::json::parse(folder_.read("output"));
  }

  /// -1 if the signal ended it.
  int exit_status(int signal = 0) {
    int status = 0;
    kill(id_, signal);
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  [[nodiscard]] std::string errors() const { return folder_.read("errors"); }

 private:
  static std::vector<char*> pointers(std::vector<std::string>& texts) {
    std::vector<char*> list(texts.size() + 1);
    std::ranges::transform(texts, list.begin(), [](std::string& text) { return text.data(); });
    return list;
  }

  test::ScratchFolder folder_;
  pid_t id_ = 0;
};

nlohmann::json reply_to(const std::string& address, const std::string& call,
                        const std::string& request, const std::string& fields = "") {
  RawClient client(parse_address(address), post(call, request, fields + "Connection: close\r\n"));
  return nlohmann::json::parse(responses_in(client.until_closed()).at(0).body);
}

TEST(Serve, AnswersWhereItSaysAndStopsCleanlyUnderAWatcher) {
  Program server({"serve", "--grpc", "0", "--json"},
                 {"FORETICK_HTTP=0", "FORETICK_TOKEN=secret", "FORETICK_LOG_FORMAT=json",
                  "FORETICK_LOG_LEVEL=debug"});
  const std::string http = server.announcement().at("http");
  const std::string token = "Authorization: Bearer secret\r\n";
  const std::string create = R"({"world": "w", "scene": )" + one_ball + "}";
  EXPECT_EQ(reply_to(http, "CreateWorld", create).at("code"), "unauthenticated");
  EXPECT_TRUE(reply_to(http, "CreateWorld", create, token).contains("hash"));
  EXPECT_THAT(RawClient(parse_address(http), get("/metrics", token)).until("\nforetick_worlds 1\n"),
              HasSubstr("\nforetick_worlds 1\n"));

  RawClient watcher(parse_address(http),
                    post_stream("Watch", enveloped(R"({"world":"w"})"), token));
  EXPECT_THAT(watcher.until("entities"), HasSubstr("entities"));
  EXPECT_EQ(server.exit_status(SIGTERM), 0);

  std::istringstream log(server.errors());
  std::vector<std::string> messages;
  for (std::string line; std::getline(log, line);) {
    messages.push_back(nlohmann::json::parse(line).at("message"));
  }
  EXPECT_THAT(messages, testing::IsSupersetOf({"listening", "call", "stopping", "stopped"}));
  EXPECT_THAT(server.errors(), HasSubstr(R"("method":"Watch","code":"unavailable")"));
  EXPECT_THAT(server.errors(), testing::Not(HasSubstr("secret")));
}

TEST(Serve, RefusesATakenPortBeforeItTouchesItsData) {
  const LiveServer first;
  const test::ScratchFolder folder;
  Program second(
      {"serve", "--grpc", first.grpc().text(), "--http", "0", "--data", folder.path("d")});
  EXPECT_EQ(second.exit_status(), 2);
  EXPECT_THAT(second.errors(), HasSubstr("already in use"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("d")));
}

TEST(Health, TellsAServerThatIsStopping) {
  LiveServer live;
  const std::string variable = "FORETICK_HTTP=0.0.0.0:" + std::to_string(live.http().port);
  EXPECT_EQ(Program({"health"}, {variable}).exit_status(), 0);
  live.server.close();
  EXPECT_EQ(Program({"health"}, {variable}).exit_status(), 1);
}

TEST(View, ServesTheSceneUnderItsFilesName) {
  const test::ScratchFolder folder;
  Program viewer({"view", folder.write("my scene&1.json", one_ball), "--port", "0", "--json"});
  const std::string http = viewer.announcement().at("http");
  EXPECT_EQ(viewer.announcement().at("url"), "http://" + http + "/?world=my_scene_1");
  EXPECT_EQ(reply_to(http, "GetWorld", R"({"world": "my_scene_1"})").at("window"),
            (nlohmann::json{{"pastMs", 5000}, {"futureMs", 3000}}));
  EXPECT_EQ(viewer.exit_status(SIGINT), 0);
}

}  // namespace
}  // namespace foretick::server::transport
