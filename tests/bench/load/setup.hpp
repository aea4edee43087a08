#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>

namespace foretick::bench {

struct Setup {
  int worlds = 30;
  int watchers = 1000;
  int spectator_rate = 10;
  std::chrono::seconds length{10};
  std::optional<std::filesystem::path> data_parent{};  ///< Without it, nothing is stored.
  bool has_grpc_spectators = false;                    ///< Otherwise they use HTTP.

  /// The watchers besides each world's own client.
  [[nodiscard]] int spectators() const { return std::max(watchers - worlds, 0); }
};

}  // namespace foretick::bench
