#include "search/program_race.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "foretick/io/snapshot.hpp"
#include "plan_race.hpp"
#include "race.hpp"
#include "scenes.hpp"

namespace foretick::bench {
namespace {

/// Plain stepping costs the same for any plan, so only this many are timed.
constexpr std::size_t plans_stepped = 10;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "foretick-bench-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), name);
    }
    path_ = name;
  }

  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] std::string operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

void save_plans(const std::vector<Plan>& plans, const std::string& file) {
  nlohmann::json list;
  for (const Plan& plan : plans) {
    const auto& [id, velocity] = std::get<SetVelocity>(plan.commands.at(0).action);
    nlohmann::json entry;
    entry["commands"][0]["set_velocity"] = {{"id", id}, {"velocity", {velocity.x, velocity.y}}};
    list["plans"].push_back(entry);
  }
  std::ofstream(file) << list;
}

/// Returns the processor time that it took, in milliseconds.
double run_to_file(std::vector<std::string> words, const std::string& output) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  pid_t process = 0;
  int status = posix_spawn(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  rusage usage{};
  if (status != 0 || wait4(process, &status, 0, &usage) != process || status != 0) {
    throw std::runtime_error(words[0] + " failed");
  }
  return 1e3 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-3 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

std::optional<Row> race_program(const Search& search, int rounds) {
  const std::filesystem::path program = FORETICK_PROGRAM;
  if (program.empty()) {
    return std::nullopt;
  }
  const ScratchFolder folder;
  io::save_snapshot(search.world.snapshot(), folder / "world");
  save_plans(search.plans, folder / "plans");

  World copy;
  const auto copy_and_step = [&] {
    for (const Plan& plan : std::span(search.plans).last(plans_stepped)) {
      copy = search.world;
      copy.schedule(plan.commands);
      step_by(copy, one_second.whole);
    }
  };

  std::vector<double> program_ms;
  std::vector<double> plain_ms;
  for (int round = 0; round < rounds; ++round) {
    program_ms.push_back(
        run_to_file({program, "predict", folder / "world", "--ms", "1000", "--what-if",
                     folder / "plans", "--entity", "1", "--threads", "1", "--json"},
                    folder / "answer"));
    plain_ms.push_back(time_once(copy_and_step, Clock::thread) / plans_stepped);
  }

  const auto branches = nlohmann::json::parse(std::ifstream(folder / "answer")).at("branches");
  const std::string last_hash = branches.at(search.plans.size() - 1).at("hash");
  return Row{.name = case_name("predict --what-if: plans", search.plans.size()),
             .measured = median(program_ms),
             .baseline_name = "copying and stepping",
             .baseline = median(plain_ms) * static_cast<double>(search.plans.size()),
             .check = same_hash(std::stoull(last_hash, nullptr, 16), copy.hash())};
}

}  // namespace foretick::bench
