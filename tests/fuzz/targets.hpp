#pragma once

// What libFuzzer drives, and what the tests replay its seeds and past findings through.

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "foretick/world.hpp"

namespace foretick::fuzz {

/// Inputs by name.
using Inputs = std::map<std::string, std::string>;

struct Target {
  std::string_view name;

  /// Returns whether the product accepted the input. A refusal is no fault; an exception is.
  bool (*run)(std::string_view input);

  /// Each of them is accepted.
  Inputs (*seeds)();

  bool is_text = false;
};

[[nodiscard]] Target scene_target();
[[nodiscard]] Target snapshot_target();
[[nodiscard]] Target map_target();
[[nodiscard]] Target commands_target();
[[nodiscard]] Target http_target();
[[nodiscard]] Target c_target();

/// Those that succeed at least once.
[[nodiscard]] std::set<std::string_view> c_functions_that_seeds_reach();

[[nodiscard]] std::span<const Target> targets();

/// The files of a folder in the source tree whose names end so. None if there is no such folder.
[[nodiscard]] Inputs files_in(const std::string& folder, std::string_view ending = "");

/// Throws std::logic_error, which no target takes for a refusal.
void require(bool holds, const std::string& law);

/// Whether `call` returns. If it throws `Error`, that must give a reason of a readable length.
bool is_accepted(const std::function<void()>& call);

/// Small enough that no input is slow by its size alone.
[[nodiscard]] Options small_options();

/// Steps a world a few times, and holds it to the laws that any world must keep.
void exercise(World world);

}  // namespace foretick::fuzz
