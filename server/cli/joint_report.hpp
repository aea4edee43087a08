#pragma once

// Joints as every subcommand prints them.

#include <span>

#include "cli/roster.hpp"
#include "output/json_writer.hpp"

namespace foretick::server {

/// Writes the member "joints" of the open object.
void write_joints(JsonWriter& json, std::span<const JointPrediction> joints, const Roster& roster);

/// Prints a table, after a blank line. Prints nothing if there are no joints.
void print_joints(std::span<const JointPrediction> joints, const Roster& roster);

}  // namespace foretick::server
