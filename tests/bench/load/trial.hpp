#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>

namespace foretick::bench {

struct Setup {
  int worlds = 30;
  int least_watchers = 1000;
  std::chrono::seconds length{10};
  std::optional<std::filesystem::path> data_parent{};  ///< Without it, nothing is stored.

  /// Each world has at least its own client.
  [[nodiscard]] int watchers() const { return std::max(worlds, least_watchers); }
};

/// Times a load after it has warmed up, and prints a row of the table. True if it held.
bool run_trial(const Setup& setup);
void print_trial_heading();

/// The most worlds that hold, to within a twentieth. `holds` is the result for `setup` itself.
[[nodiscard]] int most_worlds(Setup setup, bool holds);

/// Prints the server's memory under a load as time passes. True if it stayed flat.
[[nodiscard]] bool run_soak(const Setup& setup);

}  // namespace foretick::bench
