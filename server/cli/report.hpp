#pragma once

// Entities and events as every subcommand prints them.

#include <cstdint>
#include <span>
#include <string>

#include "cli/roster.hpp"
#include "output/json_writer.hpp"

namespace foretick::server {

/// Each writes one member of the open object: "entities" or "events".
void write_entities(JsonWriter& json, std::span<const Prediction> entities, const Roster& roster);
void write_events(JsonWriter& json, std::span<const Event> events);

/// Each prints a table, after a blank line.
void print_entities(std::span<const Prediction> entities, const Roster& roster);
void print_events(std::span<const Event> events);

/// One row for each point of each path.
void print_paths_as_csv(std::span<const Prediction> entities, const Roster& roster);

}  // namespace foretick::server
