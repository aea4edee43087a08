#pragma once

// Each is defined in the file of its name, and listed in main.cpp.

#include "cli/command_line.hpp"

namespace foretick::server {

[[nodiscard]] Subcommand run_subcommand();
[[nodiscard]] Subcommand predict_subcommand();
[[nodiscard]] Subcommand describe_subcommand();
[[nodiscard]] Subcommand overlaps_subcommand();
[[nodiscard]] Subcommand verify_subcommand();
[[nodiscard]] Subcommand import_subcommand();
[[nodiscard]] Subcommand draw_subcommand();
[[nodiscard]] Subcommand serve_subcommand();
[[nodiscard]] Subcommand view_subcommand();
[[nodiscard]] Subcommand health_subcommand();
[[nodiscard]] Subcommand backup_subcommand();

}  // namespace foretick::server
