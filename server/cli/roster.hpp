#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "foretick/world.hpp"

namespace foretick::server {

/// The ids and names of the entities that a world has, or has commands to spawn.
class Roster {
 public:
  explicit Roster(const World& world);

  /// Empty for an entity without a name, or one that is not listed.
  [[nodiscard]] std::string name(EntityId id) const;

  /// The entities that `words` mean, in id order. A word is an id if there is such an entity, and
  /// otherwise means all of that name. Throws Error{not_found} for one that means none.
  [[nodiscard]] std::vector<EntityId> find(const std::vector<std::string>& words) const;

 private:
  std::unordered_map<EntityId, std::string> names_;
};

}  // namespace foretick::server
