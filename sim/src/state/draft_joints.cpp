// The part of a draft that holds joints.

#include <algorithm>

#include "math/assert.hpp"
#include "math/sort.hpp"
#include "state/draft.hpp"

namespace foretick::detail {

JointView Draft::find_joint(JointId id) const {
  const auto changed = joint_changes_.find(id);
  return changed != joint_changes_.end() ? changed->second.view() : base_.joints.find(id);
}

std::vector<JointView> Draft::joints_of(EntityId id) const {
  std::vector<JointView> views;
  base_.joints.for_each_of(id, [&](JointView view) {
    if (!joint_changes_.contains(view->id)) {
      views.push_back(view);
    }
  });
  for (auto end = changed_ends_.lower_bound({id, 0}); end != changed_ends_.end() && end->a == id;
       ++end) {
    views.push_back(find_joint(end->b));
  }
  unstable_sort(views, {}, id_of_joint);
  return views;
}

bool Draft::exempts(EntityId id, EntityId other) const {
  if (joint_changes_.empty()) {
    return base_.joints.exempts(id, other);
  }
  return std::ranges::any_of(joints_of(id), [&](JointView view) {
    return !view.definition().collide && view->carrier != id &&
           partner_in(*view.joint, id) == other;
  });
}

void Draft::put_joint(Joint joint) {
  const JointView old = find_joint(joint.id);
  FORETICK_ASSERT(!old || old->ends() == joint.ends());
  const JointId id = joint.id;
  const std::array<EntityId, 3> ends = joint.ends();
  change_joint({id, std::move(joint), old ? *old.stress : JointStress{}});
  wake_ends(ends);
}

void Draft::set_stress(JointId id, const JointStress& stress) {
  change_joint({id, *find_joint(id).joint, stress});
}

void Draft::remove_joint(JointId id) {
  const std::array<EntityId, 3> ends = find_joint(id)->ends();
  change_joint({id});
  link_to_joint(0, joint_key(id));
  wake_ends(ends);
}

void Draft::change_joint(JointChange change) {
  if (const JointView old = find_joint(change.id)) {
    --joint_count_;
    for (const EntityId end : old->ends()) {
      changed_ends_.erase({end, change.id});
    }
  }
  if (change.joint) {
    ++joint_count_;
    for (const EntityId end : change.joint->ends()) {
      if (end != 0) {
        changed_ends_.insert({end, change.id});
      }
    }
  }
  const JointId id = change.id;
  joint_changes_[id] = std::move(change);
}

// No other kind of entity is touched, so that its path never depends on its joints.
void Draft::wake_ends(const std::array<EntityId, 3>& ends) {
  for (const EntityId end : ends) {
    const EntityView entity = end != 0 ? find(end) : EntityView{};
    if (entity && entity.profile().motion == Motion::dynamic) {
      put(*entity.copy());
    }
  }
}

std::vector<JointRow> Draft::joint_rows() const {
  std::vector<JointRow> rows;
  rows.reserve(joint_changes_.size());
  for (const auto& [id, change] : joint_changes_) {
    rows.push_back({id, change.view()});
  }
  return rows;
}

}  // namespace foretick::detail
