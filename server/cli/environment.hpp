#pragma once

#include <optional>
#include <string>

#include "cli/command_line.hpp"

namespace foretick::server {

/// The variable's value, unless it is missing or empty.
[[nodiscard]] std::optional<std::string> environment_value(const std::string& name);

/// The same subcommand, where an option that is not given, such as --max-worlds, is taken from
/// its variable, FORETICK_MAX_WORLDS. Commas part the values of one that repeats.
[[nodiscard]] Subcommand with_environment(Subcommand subcommand);

}  // namespace foretick::server
