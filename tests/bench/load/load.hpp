#pragma once

#include <chrono>
#include <thread>
#include <vector>

#include "load/http_spectators.hpp"
#include "load/server_process.hpp"
#include "load/setup.hpp"
#include "load/spectator.hpp"

namespace foretick::bench {

/// Totals at one moment.
struct Reading {
  Seconds time{};
  double ticks = 0;
  double late_ticks = 0;
  double dropped_ticks = 0;
  double receipts = 0;
  double updates = 0;
  double faults = 0;
  double server_cpu_seconds = 0;
  double client_cpu_seconds = 0;
  Percentiles input_to_update{};  ///< Since the last reading.
};

/// Matches that run on a server of their own, for as long as this lives.
class Load {
 public:
  /// Returns once all watchers are connected.
  explicit Load(const Setup& setup);
  ~Load();

  [[nodiscard]] const ServerProcess& server() const { return server_; }
  [[nodiscard]] Reading read();

 private:
  void seat_spectators(const Setup& setup);
  void drive(const std::stop_token& stop);

  ServerProcess server_;
  Connection connection_;
  Traffic traffic_;
  grpc::CompletionQueue queue_;
  std::vector<std::unique_ptr<Match>> matches_;
  std::vector<std::unique_ptr<Spectator>> spectators_;
  std::optional<HttpSpectators> http_spectators_;
  std::jthread driver_;
};

}  // namespace foretick::bench
