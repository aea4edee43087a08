#include "convert/scene.hpp"

#include <charconv>
#include <unordered_set>

#include "convert/command.hpp"
#include "convert/entity.hpp"
#include "convert/joint.hpp"
#include "convert/kind_use.hpp"
#include "convert/kinds.hpp"
#include "convert/numbering.hpp"
#include "convert/settings.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

// `action` is `spawn` or `add_joint`.
std::unordered_set<std::uint64_t> ids_given_by(const v1::Scene& scene, auto action) {
  std::unordered_set<std::uint64_t> ids;
  for (const v1::Command& command : scene.commands()) {
    ids.insert((command.*action)().id());
  }
  return ids;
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
  KindUse use(scene.kinds);
  for (const v1::Entity& entity : message.entities()) {
    within("entities", [&] { use.count(entity); });
  }

  Placement previous;
  for (const Placement placement :
       in_id_order(message.entities(), ids_given_by(message, &v1::Command::spawn))) {
    const v1::Entity& written = message.entities(placement.index);
    try {
      EntitySpec entity = from_message(written, scene.kinds, masks);
      entity.id = placement.id;
      check_distinct(placement, previous, "entities");
      scene.world.spawn(entity);
    } catch (const Error& error) {
      throw blame(error, written, placement.path_in("entities"), message);
    }
    previous = placement;
  }
}

void add_joints(const v1::Scene& message, World& world) {
  Placement previous;
  for (const Placement placement :
       in_id_order(message.joints(), ids_given_by(message, &v1::Command::add_joint))) {
    within(placement.path_in("joints"), [&] {
      JointSpec joint = from_message(message.joints(placement.index));
      joint.id = placement.id;
      check_distinct(placement, previous, "joints");
      world.add_joint(joint);
    });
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
  add_joints(message, scene.world);
  try {
    scene.world.schedule(from_message(message.commands(), scene.kinds, masks));
  } catch (const Error& error) {
    throw blame_command(error, message);
  }
  return scene;
}

}  // namespace foretick::io::detail
