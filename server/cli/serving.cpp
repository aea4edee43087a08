#include "cli/serving.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "output/log.hpp"
#include "output/standard_output.hpp"
#include "transport/library_logs.hpp"

namespace foretick::server {
namespace {

/// Worlds that load this soon are there when the addresses are printed.
constexpr std::chrono::milliseconds longest_wait_to_announce(500);

/// From the signal. The rest of the five seconds that are promised is for freeing memory.
constexpr std::chrono::milliseconds longest_stop(4000);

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
      {"foretick_loading_worlds", "Stored worlds that are still to load.", stats.loading_worlds},
      {"foretick_running_worlds", "Worlds on the server's clock.", stats.running_worlds},
      {"foretick_failed_worlds", "Worlds paused by a failure, or damaged.", stats.failed_worlds},
      {"foretick_entities", "Entities in all worlds.", stats.entities},
      {"foretick_joints", "Joints in all worlds.", stats.joints},
      {"foretick_world_memory_bytes", "An estimate for all worlds.", stats.memory_bytes},
      {"foretick_streams", "Open Watch, Follow and SubmitStream calls.", stats.streams},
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

/// Keeps the server's health checks in step with the service. Gives the signal that ends that.
int watch_until_signalled(transport::Server& server, const WorldService& service,
                          std::function<void()> announce) {
  const sigset_t signals = stop_signals();
  for (const auto latest = std::chrono::steady_clock::now() + longest_wait_to_announce;;) {
    const Status readiness = service.readiness();
    server.set_readiness(readiness);
    if (announce && (readiness.code == Code::ok || std::chrono::steady_clock::now() > latest)) {
      std::exchange(announce, {})();
      flush_output();
    }

    const timespec pause{0, announce ? 2'000'000 : 100'000'000};
    if (const int received = sigtimedwait(&signals, nullptr, &pause); received > 0) {
      return received;
    }
  }
}

/// Ends the process if it is still there after `longest_stop`, since nothing else can end a turn of
/// a behaviour. That is as safe for the store as a kill. It exits with what the result then holds.
std::shared_ptr<std::atomic<ExitStatus>> limit_stop() {
  auto status = std::make_shared<std::atomic<ExitStatus>>(ExitStatus::refused);
  std::thread([status] {
    std::this_thread::sleep_for(longest_stop);
    alarm(1);  // The log may be a pipe that nobody reads.
    log_warning("exiting without waiting for the work that is still under way");
    std::_Exit(static_cast<int>(status->load()));
  }).detach();
  return status;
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
  const auto stop = [&](const std::shared_ptr<std::atomic<ExitStatus>>& status) {
    server.close();
    *status = service.stop() ? ExitStatus::success : ExitStatus::refused;
    if (*status != ExitStatus::success) {
      log_error("not everything could be stored");
    }
    server.stop();
    return status->load();
  };

  int received = 0;
  try {
    server.set_readiness(service.readiness());
    server.start(service, [&service] { return samples_of(service.stats()); });
    received = watch_until_signalled(server, service, announce);
  } catch (const std::exception&) {
    stop(limit_stop());
    throw;
  }

  const auto limited = limit_stop();
  log_event(LogLevel::info, "stopping", {{"signal", received == SIGINT ? "SIGINT" : "SIGTERM"}});
  const ExitStatus status = stop(limited);
  log_note("stopped");
  return status;
}

}  // namespace foretick::server
