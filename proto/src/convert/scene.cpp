#include "convert/scene.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "convert/command.hpp"
#include "convert/entity.hpp"
#include "convert/kind_use.hpp"
#include "convert/kinds.hpp"
#include "convert/settings.hpp"
#include "text/wording.hpp"

namespace foretick::io::detail {
namespace {

struct Placement {
  EntityId id = 0;
  int index = 0;  // In the scene's entities.

  friend bool operator<(Placement a, Placement b) {
    return a.id != b.id ? a.id < b.id : a.index < b.index;
  }
};

// An entity without an id takes the lowest that no entity or spawn command of the scene has.
std::vector<Placement> in_id_order(const v1::Scene& scene) {
  std::unordered_set<EntityId> taken;
  for (const v1::Entity& entity : scene.entities()) {
    taken.insert(entity.id());
  }
  for (const v1::Command& command : scene.commands()) {
    taken.insert(command.spawn().id());
  }

  EntityId last_assigned = 0;
  const auto next_free_id = [&] {
    do {
      ++last_assigned;
    } while (taken.contains(last_assigned));
    return last_assigned;
  };

  std::vector<Placement> placements;
  for (int index = 0; index < scene.entities_size(); ++index) {
    const v1::Entity& entity = scene.entities(index);
    placements.push_back({entity.has_id() ? entity.id() : next_free_id(), index});
  }
  std::sort(placements.begin(), placements.end());
  return placements;
}

// Whether `entity` gives the field that `path` starts with.
bool gives(const v1::Entity& entity, const std::string& path) {
  const std::string name = path.substr(0, path.find_first_of(".["));
  const auto* field = v1::Entity::descriptor()->FindFieldByName(name);
  if (field == nullptr) {
    return false;
  }
  const auto& reflection = *v1::Entity::GetReflection();
  return field->is_repeated() ? reflection.FieldSize(entity, field) > 0
                              : reflection.HasField(entity, field);
}

// Gives an error about the entity at `place` the path of the value as it stands in the scene.
Error blame(const Error& error, const v1::Entity& entity, const std::string& place,
            const v1::Scene& scene) {
  const auto kind = entity.has_kind() ? scene.kinds().find(entity.kind()) : scene.kinds().end();
  if (kind == scene.kinds().end() || gives(entity, error.field()) ||
      !gives(kind->second, error.field())) {
    return error.within(place);
  }
  return Error(error.code(), error.field(),
               error.reason() + " (" + place + " takes it from this kind)")
      .within("kinds." + shortened(entity.kind()));
}

// The same for an error about the scene's commands, which may be about an entity to spawn.
Error blame_command(const Error& error, const v1::Scene& scene) {
  constexpr std::string_view opening = "commands[";
  constexpr std::string_view closing = "].spawn.";
  const std::string& path = error.field();
  const std::size_t index_end = path.find(closing);
  if (!path.starts_with(opening) || index_end == std::string::npos) {
    return error;
  }

  int index = 0;
  std::from_chars(&path[opening.size()], &path[index_end], index);
  const std::size_t field_start = index_end + closing.size();
  return blame({error.code(), path.substr(field_start), error.reason()},
               scene.commands(index).spawn(), path.substr(0, field_start - 1), scene);
}

void spawn_entities(const v1::Scene& message, Scene& scene, MaskReader& masks) {
  const auto place = [](Placement placement) {
    return indexed("entities", static_cast<std::size_t>(placement.index));
  };

  KindUse use(scene.kinds);
  for (const v1::Entity& entity : message.entities()) {
    within("entities", [&] { use.count(entity); });
  }

  Placement previous;
  for (const Placement placement : in_id_order(message)) {
    const v1::Entity& written = message.entities(placement.index);
    try {
      EntitySpec entity = from_message(written, scene.kinds, masks);
      entity.id = placement.id;
      if (placement.id == previous.id) {
        throw Error(ErrorCode::already_exists, "id",
                    std::to_string(placement.id) + " is also the id of " + place(previous));
      }
      scene.world.spawn(entity);
    } catch (const Error& error) {
      throw blame(error, written, place(placement), message);
    }
    previous = placement;
  }
}

}  // namespace

Scene from_message(const v1::Scene& message, const Options& options, const ImageFiles& images) {
  MaskReader masks(images);

  // Options come from the caller, so a fault in them must not be put down to the settings.
  Scene scene{.world = World({}, options), .kinds = from_message(message.kinds(), masks)};
  scene.world =
      within("settings", [&] { return World(from_message(message.settings()), options); });

  spawn_entities(message, scene, masks);
  try {
    scene.world.schedule(from_message(message.commands(), scene.kinds, masks));
  } catch (const Error& error) {
    throw blame_command(error, message);
  }
  return scene;
}

}  // namespace foretick::io::detail
