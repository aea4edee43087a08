#include <CLI/CLI.hpp>
#include <sys/resource.h>

#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "load/trial.hpp"

namespace foretick::bench {
namespace {

struct LoadRequest {
  int worlds = 30;
  int watchers = 1000;
  int spectator_rate = 10;
  int seconds = 0;
  std::vector<std::string> stores{"memory", "sqlite"};
  std::string folder = FORETICK_BINARY_DIR;
  bool grpc_spectators = false;
  bool no_search = false;
  bool soak = false;
};

void declare_options(CLI::App& app, LoadRequest& request) {
  app.footer("Exits with 1 if --worlds do not hold, or if memory grows in a soak.");
  app.add_option("--worlds", request.worlds, "The worlds that must hold")
      ->check(CLI::Range(1, 256))
      ->capture_default_str();
  app.add_option("--watchers", request.watchers, "Over all worlds, each of which has at least one")
      ->check(CLI::Range(0, 1792))
      ->capture_default_str();
  app.add_option("--spectator-rate", request.spectator_rate, "Updates a second for each spectator")
      ->check(CLI::Range(1, 60))
      ->capture_default_str();
  app.add_flag("--grpc-spectators", request.grpc_spectators, "They use gRPC, and not HTTP");
  app.add_option("--seconds", request.seconds, "Of each trial (default 10), or of a soak (600)")
      ->check(CLI::Range(1, 86'400));
  app.add_option("--store", request.stores, "Where the server keeps its worlds (default: both)")
      ->check(CLI::IsMember(request.stores));
  app.add_option("--folder", request.folder, "On the disk to try (default: the build folder)")
      ->check(CLI::ExistingDirectory);
  app.add_flag("--no-search", request.no_search, "Do not look for the most worlds that hold");
  app.add_flag("--soak", request.soak, "Follow the server's memory instead");
}

// Each watcher takes a descriptor.
void raise_file_limit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

bool measure(const LoadRequest& request, const std::string& store) {
  const int default_seconds = request.soak ? 600 : 10;
  Setup setup{request.worlds, request.watchers, request.spectator_rate,
              std::chrono::seconds(request.seconds > 0 ? request.seconds : default_seconds)};
  setup.has_grpc_spectators = request.grpc_spectators;
  if (store == "sqlite") {
    setup.data_parent = request.folder;
  }
  if (request.soak) {
    return run_soak(setup);
  }

  print_trial_heading();
  const bool holds = run_trial(setup);
  if (!request.no_search) {
    const int most = most_worlds(setup, holds);
    std::cout << "The most worlds that hold: " << most << "\n\n";
  }
  return holds;
}

int run_load_program(int argc, char** argv) {
  CLI::App app("Starts a server on loopback, and loads it with running matches.");
  LoadRequest request;
  declare_options(app, request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  raise_file_limit();
  bool passed = true;
  for (const std::string& store : request.stores) {
    passed = measure(request, store) && passed;
  }
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace foretick::bench

int main(int argc, char** argv) {
  try {
    return foretick::bench::run_load_program(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "foretick_load: " << error.what() << '\n';
    return 2;
  }
}
