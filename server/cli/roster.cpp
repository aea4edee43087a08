#include "cli/roster.hpp"

#include <charconv>
#include <set>

namespace foretick::server {

Roster::Roster(const World& world) {
  const Snapshot snapshot = world.snapshot();
  for (const EntitySpec& entity : snapshot.entities) {
    names_.emplace(entity.id, entity.name);
  }

  for (const Command& command : snapshot.commands) {
    if (const auto* spawn = std::get_if<Spawn>(&command.action)) {
      const EntityId given = spawn->entity.id;
      names_.emplace(given != 0 ? given : spawned_id(command.source, command.sequence.value()),
                     spawn->entity.name);
    }
  }
}

std::string Roster::name(EntityId id) const {
  const auto found = names_.find(id);
  return found != names_.end() ? found->second : "";
}

std::vector<EntityId> Roster::find(const std::vector<std::string>& words) const {
  std::set<EntityId> ids;
  for (const std::string& word : words) {
    EntityId id = 0;
    const char* const end = word.data() + word.size();
    if (std::from_chars(word.data(), end, id).ptr == end && names_.contains(id)) {
      ids.insert(id);
      continue;
    }

    bool known = false;
    for (const auto& entry : names_) {
      if (!word.empty() && entry.second == word) {
        ids.insert(entry.first);
        known = true;
      }
    }
    if (!known) {
      throw Error(ErrorCode::not_found, "--entity", "no entity has the id or name \"" + word + '"');
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace foretick::server
