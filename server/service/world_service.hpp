#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "foretick/io/scene.hpp"
#include "service/service.hpp"
#include "service/service_options.hpp"

namespace foretick::server {

/// What the service holds now, and has done since it started.
struct ServiceStats {
  std::size_t worlds = 0;  ///< Without those that are still loading.
  std::size_t loading_worlds = 0;
  std::size_t running_worlds = 0;
  std::size_t failed_worlds = 0;  ///< Paused by a failure, or damaged in the store.
  std::size_t entities = 0;
  std::size_t joints = 0;
  std::size_t memory_bytes = 0;
  std::size_t streams = 0;

  std::uint64_t ticks = 0;  ///< By the clock.
  std::uint64_t late_ticks = 0;
  std::uint64_t dropped_ticks = 0;
  std::uint64_t commands = 0;
  std::uint64_t skipped_watchers = 0;  ///< Times that a slow reader was skipped ahead.
  std::uint64_t store_commits = 0;
  std::uint64_t store_failures = 0;
};

/// `foretick.v1.WorldService`, whatever carries it.
class WorldService final : public Service {
 public:
  /// Opens the data folder, and starts to load its worlds. A call waits for its world.
  /// Throws `Error` if the folder cannot be used, as when another server has it.
  explicit WorldService(const ServiceOptions& options);
  ~WorldService() override;

  /// Adds a paused world, as `CreateWorld` would, and keeps its scene for `RestartWorld`.
  void add(const std::string& name, const io::Scene& scene, const Window& window = {});

  [[nodiscard]] Credentials identify(std::string_view token) override;
  [[nodiscard]] std::unique_ptr<Handler> open(const google::protobuf::MethodDescriptor& method,
                                              const Credentials& credentials,
                                              Exchange& exchange) override;

  /// Ends the calls that are at work with `unavailable`, refuses new ones, stops the clocks and
  /// stores each world's present. Streams that wait for their callers are for their
  /// transport to end. It takes 3 s at most, and does not wait for a slow behaviour, as the
  /// destructor does. Returns false if something could not be stored, which it logs.
  bool stop();

  /// `ok` once every stored world has had its turn to load, and while the store takes writes.
  [[nodiscard]] Status readiness() const;

  [[nodiscard]] ServiceStats stats() const;

 private:
  struct Parts;
  class RoutedCall;

  std::unique_ptr<Parts> parts_;
};

}  // namespace foretick::server
