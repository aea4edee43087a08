#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "foretick/outlook.hpp"

namespace foretick::server {

struct JointLabel {
  std::string name{};
  std::string_view kind{};  ///< Its key in a scene, such as "revolute".
};

/// The ids and names of entities and of joints.
class Roster {
 public:
  /// Those that the world has now.
  explicit Roster(const World& world);

  /// Those of the present, those that commands spawn before `ahead`, and those that exist then.
  /// If anything can spawn, this simulates what the window does not hold.
  Roster(const Outlook& source, Duration ahead);

  /// Empty for an entity without a name, or one that is not listed.
  [[nodiscard]] std::string name(EntityId id) const;

  [[nodiscard]] bool contains(EntityId id) const { return names_.contains(id); }
  [[nodiscard]] std::vector<EntityId> named(const std::string& name) const;

  /// Empty for one that is not listed.
  [[nodiscard]] JointLabel joint(JointId id) const;

 private:
  void add_present(const Snapshot& snapshot);
  void add_spawns(const Snapshot& snapshot, Ticks ahead);

  std::unordered_map<EntityId, std::string> names_;
  std::unordered_map<JointId, JointLabel> joints_;
};

/// The entities that `words` mean, in id order. A word is an id if a roster has such an entity, and
/// otherwise means all of that name. Throws Error{not_found} for one that means none.
[[nodiscard]] std::vector<EntityId> find_entities(std::span<const std::string> words,
                                                  std::span<const Roster> rosters);

}  // namespace foretick::server
