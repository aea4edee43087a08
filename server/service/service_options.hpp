#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "foretick/settings.hpp"
#include "plugins/plugin.hpp"

namespace foretick::server {

/// A call that would pass one of these ends with `resource_exhausted`, and changes nothing.
struct ServiceLimits {
  std::size_t max_worlds = 256;
  std::size_t max_streams = 2048;  ///< `Watch`, `Follow` and `SubmitStream` calls at once.

  std::size_t max_plans = 256;          ///< In one call.
  std::size_t max_commands = 10'000;    ///< In one batch or plan.
  std::size_t max_questions = 100'000;  ///< In one `Query`.
  std::size_t max_window_ms = 10'000;   ///< Of past, and of future.

  /// MiB for all worlds' frames and commands, and for one world's.
  std::size_t max_memory_mib = 4096;
  std::size_t max_world_memory_mib = 1024;

  /// MiB of one reply, over all its pages.
  std::size_t max_reply_mib = 256;

  /// For each world. The horizon also bounds one `Step`.
  Limits world{.max_entities = 1'000'000,
               .max_contacts = 1'000'000,
               .max_candidates = 16'000'000,
               .max_horizon = 36'000,
               .max_path_points = 1'000'000,
               .max_events = 1'000'000,
               .max_joints = 250'000};
};

struct RuleOptions {
  std::vector<Plugin> plugins{};
  std::vector<std::string> accepted{};  ///< Names whose stored worlds load even if they changed.
};

struct ServiceOptions {
  ServiceLimits limits{};
  std::optional<std::filesystem::path> data{};  ///< Without it, worlds live in memory alone.
  RuleOptions rules{};
  std::optional<std::string> operator_token{};  ///< Without it, no player gets a token.
};

}  // namespace foretick::server
