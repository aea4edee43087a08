#include "load/load.hpp"

#include <ctime>

namespace foretick::bench {

Load::Load(const Setup& setup) : server_(setup.data_parent), connection_(server_.grpc_address()) {
  for (int index = 0; index < setup.worlds; ++index) {
    matches_.push_back(std::make_unique<Match>(server_.grpc_address(), index, traffic_));
  }
  for (const auto& match : matches_) {
    match->start(queue_);
  }
  seat_spectators(setup);
  driver_ = std::jthread([this](const std::stop_token& stop) { drive(stop); });
  while (traffic_.seated < setup.spectators()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

Load::~Load() {
  driver_.request_stop();
  driver_.join();
  for (const auto& match : matches_) {
    match->cancel();
  }
  for (const auto& spectator : spectators_) {
    spectator->cancel();
  }

  queue_.Shutdown();
  void* tag = nullptr;
  for (bool succeeded = false; queue_.Next(&tag, &succeeded);) {
  }
}

void Load::seat_spectators(const Setup& setup) {
  std::vector<v1::WatchRequest> requests;
  requests.reserve(static_cast<std::size_t>(setup.spectators()));
  for (int index = 0; index < setup.spectators(); ++index) {
    requests.push_back(watch_request(index % setup.worlds, setup.spectator_rate));
  }
  if (!setup.has_grpc_spectators) {
    http_spectators_.emplace(server_.http_address(), requests, traffic_);
    return;
  }
  for (const v1::WatchRequest& request : requests) {
    spectators_.push_back(
        std::make_unique<Spectator>(server_.grpc_address(), request, traffic_, queue_));
  }
}

Reading Load::read() {
  Reading reading{.time = std::chrono::steady_clock::now().time_since_epoch(),
                  .receipts = static_cast<double>(traffic_.receipts),
                  .updates = static_cast<double>(traffic_.updates),
                  .faults = static_cast<double>(traffic_.faults),
                  .server_cpu_seconds = server_.cpu_seconds(),
                  .client_cpu_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
                  .input_to_update = traffic_.input_to_update.take()};

  v1::GetWorldRequest request;
  for (int index = 0; index < std::ssize(matches_); ++index) {
    request.set_world(match_name(index));
    const auto world = connection_.ask<v1::GetWorldResponse>(request);
    reading.ticks += static_cast<double>(world.clock().ticks());
    reading.late_ticks += static_cast<double>(world.clock().late_ticks());
    reading.dropped_ticks += static_cast<double>(world.clock().dropped_ticks());
    reading.faults += world.running() ? 0 : 1;
  }
  return reading;
}

// Inputs leave on a schedule, whatever the server does, so a slow server gets no less work.
void Load::drive(const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  const Seconds between_inputs(1.0 / match_tick_rate / static_cast<double>(matches_.size()));

  for (std::size_t sent = 0; !stop.stop_requested();) {
    const Instant due = start + std::chrono::round<Instant::duration>(sent * between_inputs);
    const Seconds wait = due - std::chrono::steady_clock::now();
    if (wait <= Seconds::zero()) {
      matches_[sent++ % matches_.size()]->send_input(due);
      continue;
    }

    void* tag = nullptr;
    bool succeeded = false;
    const auto deadline =
        std::chrono::system_clock::now() + std::chrono::ceil<std::chrono::microseconds>(wait);
    if (queue_.AsyncNext(&tag, &succeeded, deadline) == grpc::CompletionQueue::GOT_EVENT) {
      (*static_cast<Completion*>(tag))(succeeded);
    }
  }
}

}  // namespace foretick::bench
