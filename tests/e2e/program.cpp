#include "e2e/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scratch_folder.hpp"

namespace foretick::test {

Outcome run_program(std::vector<std::string> arguments, const std::string& output_file) {
  arguments.insert(arguments.begin(), FORETICK_PROGRAM);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    argv[index] = arguments[index].data();
  }

  const ScratchFolder folder;
  const std::string output = output_file.empty() ? folder.path("output") : output_file;
  const std::string errors = folder.path("errors");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);

  pid_t child = 0;
  const int failure = posix_spawn(&child, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run " FORETICK_PROGRAM);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, folder.read("output"),
          folder.read("errors")};
}

Json run_for_json(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_program(std::move(arguments));
  if (outcome.status != 0) {
    throw std::runtime_error("exit " + std::to_string(outcome.status) + ": " + outcome.errors);
  }
  return Json::parse(outcome.output);
}

std::string example(const std::string& name) {
  return FORETICK_SOURCE_DIR "/examples/" + name + ".json";
}

}  // namespace foretick::test
