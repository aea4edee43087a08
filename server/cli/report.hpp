#pragma once

// Entities and events as every subcommand prints them.

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "cli/roster.hpp"
#include "output/json_writer.hpp"

namespace foretick::server {

/// What the program calls each `EventType`, in their order.
inline constexpr std::array event_words{"begin",   "end",    "spawn", "destroy", "edge",
                                        "skipped", "custom", "break", "impact"};

/// Each writes one member of the open object: "entities" or "events".
void write_entities(JsonWriter& json, std::span<const Prediction> entities, const Roster& roster);
void write_events(JsonWriter& json, std::span<const Event> events);

/// Each prints a table, after a blank line.
void print_entities(std::span<const Prediction> entities, const Roster& roster);
void print_events(std::span<const Event> events);

/// One row for each point of each path.
void print_paths_as_csv(std::span<const Prediction> entities, const Roster& roster);

}  // namespace foretick::server
