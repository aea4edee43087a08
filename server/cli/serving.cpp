#include "cli/serving.hpp"

#include <sys/resource.h>

#include <csignal>

#include "output/log.hpp"
#include "output/standard_output.hpp"
#include "transport/library_logs.hpp"

namespace foretick::server {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  return signals;
}

std::vector<transport::Sample> samples_of(const ServiceStats& stats) {
  return {
      {"foretick_worlds", "Worlds held.", stats.worlds},
      {"foretick_running_worlds", "Worlds on the server's clock.", stats.running_worlds},
      {"foretick_failed_worlds", "Worlds paused by a failure, or damaged.", stats.failed_worlds},
      {"foretick_entities", "Entities in all worlds.", stats.entities},
      {"foretick_joints", "Joints in all worlds.", stats.joints},
      {"foretick_world_memory_bytes", "An estimate for all worlds.", stats.memory_bytes},
      {"foretick_streams", "Open Watch and SubmitStream calls.", stats.streams},
      {"foretick_ticks_total", "Ticks stepped by the clock.", stats.ticks},
      {"foretick_late_ticks_total", "Ticks that ended after the next was due.", stats.late_ticks},
      {"foretick_dropped_ticks_total", "Ticks' worth of time given up.", stats.dropped_ticks},
      {"foretick_commands_total", "Commands filed.", stats.commands},
      {"foretick_watcher_skips_total", "Times that a slow reader was skipped ahead.",
       stats.skipped_watchers},
      {"foretick_store_commits_total", "Commits to the data folder.", stats.store_commits},
      {"foretick_store_failures_total", "Commits that failed.", stats.store_failures},
  };
}

}  // namespace

void prepare_to_serve() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  // A log whose reader has gone, or a file at its size limit, is an error and not the end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  transport::capture_library_logs();
}

ExitStatus serve_until_stopped(transport::Server& server, WorldService& service,
                               const std::function<void()>& announce) {
  // The service may be destroyed before the server, so no handler may outlast this function.
  const auto stop = [&] {
    server.close();
    const bool stored = service.stop();
    server.stop();
    return stored;
  };

  try {
    server.start(service, [&service] { return samples_of(service.stats()); });
    announce();
    flush_output();
  } catch (const std::exception&) {
    stop();
    throw;
  }

  const sigset_t signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
  log_event(LogLevel::info, "stopping", {{"signal", received == SIGINT ? "SIGINT" : "SIGTERM"}});
  if (!stop()) {
    log_error("stopped, but not everything could be stored");
    return ExitStatus::refused;
  }
  log_note("stopped");
  return ExitStatus::success;
}

}  // namespace foretick::server
