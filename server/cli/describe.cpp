#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/roster.hpp"
#include "cli/scene_request.hpp"
#include "cli/subcommands.hpp"
#include "foretick/outlook.hpp"
#include "output/json_writer.hpp"
#include "output/standard_output.hpp"
#include "output/table.hpp"
#include "output/text.hpp"

namespace foretick::server {
namespace {

struct DescribeRequest {
  SceneRequest scene;
  Milliseconds ahead{};
  std::vector<std::string> entities;
};

struct Description {
  EntityId id = 0;
  std::string name;
  MassData mass_data;
  Area bounds;
  std::vector<Collision> contacts;
};

std::vector<Description> describe(const World& world, std::span<const std::string> words) {
  const Roster roster(world.snapshot());
  std::vector<EntityId> ids = find_entities("--entity", words, std::span(&roster, 1));
  if (words.empty()) {
    std::ranges::transform(world.states(), std::back_inserter(ids), &EntityState::id);
  }

  std::vector<Description> descriptions;
  descriptions.reserve(ids.size());
  for (const EntityId id : ids) {
    descriptions.push_back(
        {id, roster.name(id), world.mass_data(id), world.bounds(id), world.contacts(id)});
  }
  return descriptions;
}

void write_description(JsonWriter& json, const Description& entity) {
  json.member("id", entity.id);
  if (!entity.name.empty()) {
    json.member("name", entity.name);
  }
  json.key("mass_data").object([&] {
    json.member("mass", entity.mass_data.mass);
    json.member("inertia", entity.mass_data.inertia);
    json.member("center", entity.mass_data.center);
  });
  json.key("bounds").object([&] {
    json.member("min", entity.bounds.min);
    json.member("max", entity.bounds.max);
  });
  json.key("contacts").objects(entity.contacts, [&](const Collision& contact) {
    json.member("other", contact.other);
    json.member("point", contact.point);
    json.member("normal", contact.normal);
    json.member("impulse", contact.impulse);
    json.member("part", contact.part);
    json.member("other_part", contact.other_part);
    json.member("other_layer", contact.other_layer.value_or(""));
    json.member("sensed", contact.sensed);
    json.member("other_user_data", contact.other_user_data);
  });
}

void print_measures(std::span<const Description> entities) {
  Table table({{"id"},
               {"name", Align::left},
               {"mass"},
               {"inertia"},
               {"centre x"},
               {"centre y"},
               {"min x"},
               {"min y"},
               {"max x"},
               {"max y"}});
  for (const Description& entity : entities) {
    const auto& [mass, inertia, center] = entity.mass_data;
    const auto& [min, max] = entity.bounds;
    table.add({std::to_string(entity.id), entity.name, rounded(mass), rounded(inertia),
               rounded(center.x), rounded(center.y), rounded(min.x), rounded(min.y), rounded(max.x),
               rounded(max.y)});
  }
  print_paragraph(entities.empty() ? "No entities.\n" : table.text());
}

void print_contacts(std::span<const Description> entities) {
  Table table({{"id"},
               {"part"},
               {"touches"},
               {"part"},
               {"layer", Align::left},
               {"x"},
               {"y"},
               {"normal x"},
               {"normal y"},
               {"impulse"}});
  for (const Description& entity : entities) {
    for (const Collision& contact : entity.contacts) {
      table.add({std::to_string(entity.id), std::to_string(contact.part),
                 contact.other != 0 ? std::to_string(contact.other) : "bounds",
                 std::to_string(contact.other_part), contact.other_layer.value_or(""),
                 rounded(contact.point.x), rounded(contact.point.y), rounded(contact.normal.x),
                 rounded(contact.normal.y), rounded(contact.impulse)});
    }
  }
  const std::string text = table.text();
  print_paragraph(text.empty() ? "No contacts.\n" : text);
}

ExitStatus describe_scene(const World& present, const DescribeRequest& request) {
  const World world = present.outlook().world(request.ahead);
  const std::vector<Description> entities = describe(world, request.entities);
  if (request.scene.json) {
    JsonWriter json(print);
    json.object([&] {
      json.member("tick", world.tick());
      json.key("entities").objects(entities, [&](const Description& entity) {
        write_description(json, entity);
      });
    });
  } else {
    print(fmt::format("Tick {}\n", world.tick()));
    print_measures(entities);
    print_contacts(entities);
  }
  return ExitStatus::success;
}

}  // namespace

Subcommand describe_subcommand() {
  const auto request = std::make_shared<DescribeRequest>();
  const std::vector<Argument> arguments{
      milliseconds("Look at the last whole tick within this many (default 0)", request->ahead),
      entity_words("Only this entity, or those of this name; may be repeated", request->entities),
  };

  return {.name = "describe",
          .summary = "Print entities' mass, bounds and contacts",
          .example = "foretick describe examples/slingshot.json --ms 500",
          .arguments = scene_arguments(request->scene, arguments),
          .run = [request] {
            return with_scene(request->scene, [&](io::Scene& scene) {
              return describe_scene(scene.world, *request);
            });
          }};
}

}  // namespace foretick::server
