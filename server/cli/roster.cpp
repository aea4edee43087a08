#include "cli/roster.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace foretick::server {
namespace {

bool may_spawn(const EntitySpec& entity) {
  return !entity.behaviors.empty() || entity.on_hit.spawn.get() != nullptr;
}

JointLabel label_of(const JointSpec& joint) {
  constexpr std::array kinds{"revolute", "prismatic", "wheel",  "distance",
                             "weld",     "drive",     "pulley", "gear"};
  static_assert(kinds.size() == std::variant_size_v<JointKind>);
  return {joint.name, kinds.at(joint.kind.index())};
}

std::vector<EntityId> meaning_of(const std::string& word, std::span<const Roster> rosters) {
  EntityId id = 0;
  const char* const end = word.data() + word.size();
  if (std::from_chars(word.data(), end, id).ptr == end &&
      std::ranges::any_of(rosters, [&](const Roster& roster) { return roster.contains(id); })) {
    return {id};
  }

  std::vector<EntityId> ids;
  for (const Roster& roster : rosters) {
    std::ranges::copy(roster.named(word), std::back_inserter(ids));
  }
  return ids;
}

}  // namespace

Roster::Roster(const World& world) { add_present(world.snapshot()); }

Roster::Roster(const Outlook& source, Duration ahead) {
  const Snapshot present = source.world().snapshot();
  const Ticks span = ahead.in_ticks(source.settings().tick_rate);
  add_present(present);
  add_spawns(present, span);
  if (present.commands.empty() && std::ranges::none_of(present.entities, may_spawn)) {
    return;
  }

  World later = source.world(ahead);
  add_present(later.snapshot());
  if (span.fraction > 0) {
    later.step();
    add_present(later.snapshot());
  }
}

void Roster::add_present(const Snapshot& snapshot) {
  for (const EntitySpec& entity : snapshot.entities) {
    names_.insert_or_assign(entity.id, entity.name);
  }
  for (const JointSpec& joint : snapshot.joints) {
    joints_.insert_or_assign(joint.id, label_of(joint));
  }
}

void Roster::add_spawns(const Snapshot& snapshot, Ticks ahead) {
  for (const Command& command : snapshot.commands) {
    if (!(Ticks{command.tick.value() - snapshot.tick} < ahead)) {
      continue;
    }
    const auto id_from = [&](std::uint64_t given) {
      return given != 0 ? given : spawned_id(command.source, command.sequence.value());
    };
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) {
      names_.emplace(id_from(spawn->entity.id), spawn->entity.name);
    } else if (const auto* add = std::get_if<AddJoint>(&command.action)) {
      joints_.emplace(id_from(add->joint.id), label_of(add->joint));
    }
  }
}

std::string Roster::name(EntityId id) const {
  const auto found = names_.find(id);
  return found != names_.end() ? found->second : "";
}

JointLabel Roster::joint(JointId id) const {
  const auto found = joints_.find(id);
  return found != joints_.end() ? found->second : JointLabel();
}

std::vector<EntityId> Roster::named(const std::string& name) const {
  std::vector<EntityId> ids;
  for (const auto& entry : names_) {
    if (!name.empty() && entry.second == name) {
      ids.push_back(entry.first);
    }
  }
  return ids;
}

std::vector<EntityId> find_entities(std::span<const std::string> words,
                                    std::span<const Roster> rosters) {
  std::set<EntityId> ids;
  for (const std::string& word : words) {
    const std::vector<EntityId> meant = meaning_of(word, rosters);
    if (meant.empty()) {
      throw Error(ErrorCode::not_found, "--entity",
                  "no entity has the id or name \"" + word + "\" by that time");
    }
    ids.insert(meant.begin(), meant.end());
  }
  return {ids.begin(), ids.end()};
}

}  // namespace foretick::server
