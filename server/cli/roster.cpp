#include "cli/roster.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace foretick::server {
namespace {

JointLabel label_of(const JointSpec& joint) {
  constexpr std::array kinds{"revolute", "prismatic", "wheel",  "distance",
                             "weld",     "drive",     "pulley", "gear"};
  static_assert(kinds.size() == std::variant_size_v<JointKind>);
  return {joint.name, kinds.at(joint.kind.index())};
}

}  // namespace

Roster::Roster(const Snapshot& snapshot) {
  for (const EntitySpec& entity : snapshot.entities) {
    add(entity.id, entity.name);
  }
  for (const JointSpec& joint : snapshot.joints) {
    add(joint.id, joint);
  }
}

void Roster::add(EntityId id, const std::string& name) {
  if (!contains(id) || this->name(id) != name) {
    names_.insert_or_assign(id, name);
  }
}

void Roster::add(JointId id, const JointSpec& joint) {
  if (const JointLabel label = label_of(joint); this->joint(id) != label) {
    joints_.insert_or_assign(id, label);
  }
}

bool Roster::contains(EntityId id) const {
  return names_.contains(id) || (earlier_ != nullptr && earlier_->contains(id));
}

std::string Roster::name(EntityId id) const {
  if (const auto found = names_.find(id); found != names_.end()) {
    return found->second;
  }
  return earlier_ != nullptr ? earlier_->name(id) : "";
}

JointLabel Roster::joint(JointId id) const {
  if (const auto found = joints_.find(id); found != joints_.end()) {
    return found->second;
  }
  return earlier_ != nullptr ? earlier_->joint(id) : JointLabel();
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

EntityId id_in(const std::string& word) {
  EntityId id = 0;
  const char* const end = word.data() + word.size();
  return std::from_chars(word.data(), end, id).ptr == end ? id : 0;
}

std::vector<EntityId> meaning_of(const std::string& word, std::span<const Roster> rosters) {
  const EntityId id = id_in(word);
  if (std::ranges::any_of(rosters, [&](const Roster& roster) { return roster.contains(id); })) {
    return {id};
  }

  std::vector<EntityId> ids;
  for (const Roster& roster : rosters) {
    std::ranges::copy(roster.named(word), std::back_inserter(ids));
  }
  return ids;
}

std::vector<EntityId> find_entities(const char* flag, std::span<const std::string> words,
                                    std::span<const Roster> rosters) {
  std::set<EntityId> ids;
  for (const std::string& word : words) {
    const std::vector<EntityId> meant = meaning_of(word, rosters);
    if (meant.empty()) {
      throw Error(ErrorCode::not_found, flag,
                  "no entity has the id or name \"" + word + "\" by that time");
    }
    ids.insert(meant.begin(), meant.end());
  }
  return {ids.begin(), ids.end()};
}

}  // namespace foretick::server
