#include "cli/report.hpp"

#include <fmt/core.h>

#include "output/standard_output.hpp"
#include "output/table.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

std::string word_for(EventType type) { return event_words.at(static_cast<std::size_t>(type)); }

std::string word_for(Cause cause) {
  switch (cause) {
    case Cause::none:
      return "";
    case Cause::command:
      return "command";
    case Cause::hit:
      return "hit";
    case Cause::bounds:
      return "bounds";
    case Cause::out_of_range:
      return "out_of_range";
    case Cause::target_missing:
      return "target_missing";
    case Cause::id_taken:
      return "id_taken";
    case Cause::unsuitable:
      return "unsuitable";
    case Cause::lifetime:
      return "lifetime";
    case Cause::behavior:
      return "behavior";
    case Cause::message:
      return "message";
  }
  return "unknown";
}

std::string word_for(const EntityState& state) {
  if (state.grounded) {
    return *state.grounded ? "grounded" : "airborne";
  }
  return state.asleep ? "asleep" : "";
}

std::string id_text(std::uint64_t id) { return id != 0 ? std::to_string(id) : ""; }

std::string cause_text(const Event& event) {
  if (event.type == EventType::broken) {
    return "force " + rounded(event.value);
  }
  if (event.type == EventType::impact) {
    return "speed " + rounded(event.value);
  }
  if (event.sensed) {
    return fmt::format("sensed by part {}", event.part_a);
  }
  return event.type == EventType::custom
             ? fmt::format("code {}, value {}", event.code, rounded(event.value))
             : word_for(event.cause);
}

bool has_point(const Event& event) {
  return event.type != EventType::end && event.type != EventType::skipped;
}

bool has_impulse(const Event& event) {
  return event.type == EventType::begin || event.type == EventType::edge ||
         event.type == EventType::impact;
}

void write_unless_zero(JsonWriter& json, std::string_view name, std::uint64_t number) {
  if (number != 0) {
    json.member(name, number);
  }
}

void write_labels(JsonWriter& json, const Event& event) {
  write_unless_zero(json, "user_data_a", event.user_data_a);
  write_unless_zero(json, "user_data_b", event.user_data_b);
  write_unless_zero(json, "part_a", event.part_a);
  write_unless_zero(json, "part_b", event.part_b);
  if (event.sensed) {
    json.member("sensed", true);
  }
}

void write_path(JsonWriter& json, std::span<const PathPoint> path) {
  json.key("path").objects(path, [&](const PathPoint& point) {
    json.member("time_ms", point.time_ms);
    json.member("position", point.position);
    json.member("velocity", point.velocity);
    json.member("angle", point.angle);
    json.member("jump", point.jump);
  });
}

}  // namespace

void write_entities(JsonWriter& json, std::span<const Prediction> entities, const Roster& roster) {
  json.key("entities").objects(entities, [&](const Prediction& entity) {
    json.member("id", entity.id);
    if (const std::string name = roster.name(entity.id); !name.empty()) {
      json.member("name", name);
    }
    json.member("alive", entity.state.has_value());

    if (entity.state) {
      json.member("position", entity.state->position);
      json.member("velocity", entity.state->velocity);
      json.member("angle", entity.state->angle);
      json.member("angular_velocity", entity.state->angular_velocity);
      json.member("asleep", entity.state->asleep);
      if (const std::optional<bool> grounded = entity.state->grounded) {
        json.member("grounded", *grounded);
      }
      write_unless_zero(json, "user_data", entity.state->user_data);
    }
    if (!entity.path.empty()) {
      write_path(json, entity.path);
    }
  });
}

void write_events(JsonWriter& json, std::span<const Event> events) {
  json.key("events").objects(events, [&](const Event& event) {
    json.member("type", word_for(event.type));
    json.member("a", event.a);
    write_unless_zero(json, "b", event.b);
    write_unless_zero(json, "joint", event.joint);
    json.member("time_ms", event.time_ms);
    json.member("tick", event.tick);
    json.member("key", event.key);

    if (event.cause != Cause::none) {
      json.member("cause", word_for(event.cause));
    }
    if (has_point(event)) {
      json.member("point", event.point);
    }
    if (has_impulse(event)) {
      json.member("normal", event.normal);
      json.member("impulse", event.impulse);
      json.member("speed", event.value);
    }
    if (event.type == EventType::custom) {
      json.member("code", event.code);
      json.member("value", event.value);
    }
    if (event.type == EventType::broken) {
      json.member("force", event.value);
    }
    write_labels(json, event);
  });
}

void print_entities(std::span<const Prediction> entities, const Roster& roster) {
  Table table({{"id"},
               {"name", Align::left},
               {"x"},
               {"y"},
               {"vx"},
               {"vy"},
               {"angle"},
               {"state", Align::left}});
  for (const Prediction& entity : entities) {
    std::vector<std::string> row{std::to_string(entity.id), roster.name(entity.id)};
    if (const auto& state = entity.state) {
      row.insert(row.end(), {rounded(state->position.x), rounded(state->position.y),
                             rounded(state->velocity.x), rounded(state->velocity.y),
                             rounded(state->angle), word_for(*state)});
    } else {
      row.insert(row.end(), {"", "", "", "", "", "gone"});
    }
    table.add(std::move(row));
  }
  print_paragraph(entities.empty() ? "No entities.\n" : table.text());
}

void print_events(std::span<const Event> events) {
  Table table({{"time ms"},
               {"event", Align::left},
               {"a"},
               {"b"},
               {"joint"},
               {"x"},
               {"y"},
               {"impulse"},
               {"cause", Align::left}});
  for (const Event& event : events) {
    table.add({rounded(event.time_ms), word_for(event.type), id_text(event.a), id_text(event.b),
               id_text(event.joint), has_point(event) ? rounded(event.point.x) : "",
               has_point(event) ? rounded(event.point.y) : "",
               has_impulse(event) ? rounded(event.impulse) : "", cause_text(event)});
  }
  print_paragraph(events.empty() ? "No events.\n" : table.text());
}

void print_paths_as_csv(std::span<const Prediction> entities, const Roster& roster) {
  print("id,name,time_ms,x,y,vx,vy,angle,jump\n");
  for (const Prediction& entity : entities) {
    const std::string name = csv_cell(roster.name(entity.id));
    for (const PathPoint& point : entity.path) {
      print(fmt::format("{},{},{},{},{},{},{},{},{:d}\n", entity.id, name, point.time_ms,
                        point.position.x, point.position.y, point.velocity.x, point.velocity.y,
                        point.angle, point.jump));
    }
  }
}

}  // namespace foretick::server
