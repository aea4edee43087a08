#include "load/server_process.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <vector>

namespace foretick::bench {
namespace {

constexpr double bytes_in_mib = 1 << 20;

std::filesystem::path new_folder_in(const std::filesystem::path& parent) {
  std::string name = parent / "foretick-load-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), parent.string());
  }
  return name;
}

/// Gives 0 if it cannot be started.
pid_t spawn(std::vector<std::string> words, int output) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

  // No environment, so that no FORETICK_ variable leads it to a real server's data.
  std::array<char*, 1> environment{};
  pid_t process = 0;
  const int failure =
      posix_spawn(&process, arguments[0], &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  return failure == 0 ? process : 0;
}

std::string read_object(int input) {
  std::string text;
  for (char letter = 0; letter != '}' && read(input, &letter, 1) == 1;) {
    text += letter;
  }
  return text;
}

}  // namespace

ServerProcess::ServerProcess(const std::optional<std::filesystem::path>& data_parent) {
  std::vector<std::string> words{FORETICK_PROGRAM, "serve",   "--grpc",
                                 "127.0.0.1:0",    "--http",  "127.0.0.1:0",
                                 "--log-level",    "warning", "--json"};
  if (data_parent) {
    data_ = new_folder_in(*data_parent);
    words.insert(words.end(), {"--data", data_->string()});
  }

  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) == 0) {
    process_ = spawn(words, ends[1]);
  }
  close(ends[1]);
  const std::string announcement = read_object(ends[0]);
  close(ends[0]);

  const auto addresses = nlohmann::json::parse(announcement, nullptr, false);
  if (!addresses.is_object()) {
    stop();
    throw std::runtime_error(words.front() + " did not start to serve");
  }
  grpc_address_ = addresses.at("grpc");
  http_address_ = addresses.at("http");
}

ServerProcess::~ServerProcess() { stop(); }

void ServerProcess::stop() {
  if (process_ != 0) {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
  }
  if (data_) {
    std::error_code ignored;
    std::filesystem::remove_all(*data_, ignored);
  }
}

double ServerProcess::cpu_seconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the server's processor time cannot be read");
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double ServerProcess::resident_mib() const {
  long pages = 0;
  long resident_pages = 0;
  if (!(std::ifstream("/proc/" + std::to_string(process_) + "/statm") >> pages >> resident_pages)) {
    throw std::runtime_error("the server's memory cannot be read");
  }
  return static_cast<double>(resident_pages * sysconf(_SC_PAGESIZE)) / bytes_in_mib;
}

long ServerProcess::threads() const {
  const std::filesystem::directory_iterator tasks("/proc/" + std::to_string(process_) + "/task");
  return std::distance(begin(tasks), end(tasks));
}

double ServerProcess::stored_mib() const {
  std::uintmax_t bytes = 0;
  if (data_) {
    for (const auto& file : std::filesystem::directory_iterator(*data_)) {
      bytes += file.file_size();
    }
  }
  return static_cast<double>(bytes) / bytes_in_mib;
}

}  // namespace foretick::bench
