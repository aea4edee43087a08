#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "foretick/world.hpp"

namespace foretick::server {

struct JointLabel {
  std::string name{};
  std::string_view kind{};  ///< Its key in a scene, such as "revolute".

  friend bool operator==(const JointLabel&, const JointLabel&) = default;
};

/// The ids and names of entities and of joints.
class Roster {
 public:
  /// Those of a snapshot's present.
  explicit Roster(const Snapshot& snapshot);

  /// For a future of `earlier`, which must outlive it. It lists only what that lacks.
  explicit Roster(const Roster* earlier) : earlier_(earlier) {}

  /// Each takes the place of what had that id.
  void add(EntityId id, const std::string& name);
  void add(JointId id, const JointSpec& joint);

  // These ask the earlier roster too. A name or a label is empty for what is not listed.
  [[nodiscard]] bool contains(EntityId id) const;
  [[nodiscard]] bool contains_joint(JointId id) const { return !joint(id).kind.empty(); }
  [[nodiscard]] std::string name(EntityId id) const;
  [[nodiscard]] JointLabel joint(JointId id) const;

  /// Without those of the earlier roster.
  [[nodiscard]] std::vector<EntityId> named(const std::string& name) const;

 private:
  const Roster* earlier_ = nullptr;
  std::unordered_map<EntityId, std::string> names_;
  std::unordered_map<JointId, JointLabel> joints_;
};

/// 0 unless the word is a whole number.
[[nodiscard]] EntityId id_in(const std::string& word);

/// A word is an id if a roster has such an entity, and otherwise means all of that name.
[[nodiscard]] std::vector<EntityId> meaning_of(const std::string& word,
                                               std::span<const Roster> rosters);

/// The entities that `words` mean, in id order. Throws Error{not_found}, which names `flag`, for a
/// word that means none.
[[nodiscard]] std::vector<EntityId> find_entities(const char* flag,
                                                  std::span<const std::string> words,
                                                  std::span<const Roster> rosters);

}  // namespace foretick::server
