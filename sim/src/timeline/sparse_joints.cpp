// The joints of a sparse tick. Each one that is enlisted is told again, and brings in its ends.

#include <algorithm>

#include "math/sort.hpp"
#include "timeline/sparse_tick.hpp"

namespace foretick::detail {

bool SparseTick::is_joined(EntityId id) const {
  bool found = false;
  rerun_->before.for_each_joint_of(id, [&](JointView /*view*/) { found = true; });
  rerun_->old_after.for_each_link_of(
      id, [&](const IdPair& link) { found = found || is_joint_key(link.b); });
  return found;
}

void SparseTick::enlist_partners_of_joint(std::uint64_t key) {
  for (const Frame* frame : {&rerun_->before, &rerun_->old_before}) {
    if (const JointView view = frame->find_joint(joint_id_of(key))) {
      enlist_ends(*view.joint);
    }
  }
  rerun_->old_after.for_each_link_of(key, [&](const IdPair& link) { enlist_new_end(link.a); });
  activate_writes_of(key);
}

void SparseTick::enlist_ends(const Joint& joint) {
  for (const EntityId id : joint.ends()) {
    enlist_end(id, &Member::is_dynamic);
  }
  // It moves neither, but it decides whether the two report meeting.
  if (joint.a != 0 && !member(joint.a)->active && !member(joint.b)->active) {
    activate(member(joint.b)->moves ? joint.b : joint.a);
  }
}

void SparseTick::enlist_end(EntityId id, bool Member::*is_affected) {
  if (id == 0) {
    return;
  }
  enlist(id);
  member(id)->involved = true;
  if (member(id)->*is_affected) {
    activate(id);
  }
}

std::vector<JointRow> SparseTick::rows_of_joints(FunctionRef<JointView(JointId)> find) const {
  std::vector<JointRow> rows;
  rows.reserve(joint_keys_.size());
  for (const std::uint64_t key : joint_keys_) {
    rows.push_back({joint_id_of(key), find(joint_id_of(key))});
  }
  unstable_sort(rows, {}, &JointRow::id);
  return rows;
}

void SparseTick::tell_joints(const TickResult& result, Patch& patch) const {
  if (joint_keys_.empty()) {
    return;
  }
  const std::vector<JointRow> rows =
      rows_of_joints([&](JointId id) { return result.state.joints.find(id); });
  for (const JointRow& row : rows) {
    patch.ids.add(joint_key(row.id));
  }
  patch.joints = JointTable().with_rows(rows);
}

void SparseTick::compare_joints(Patch& patch, RerunResult& result) const {
  const Frame& old = rerun_->old_after;
  for (const std::uint64_t key : patch.joint_keys()) {
    const JointId id = joint_id_of(key);
    old.for_each_event_of_joint(id,
                                [&](const Event& event) { result.old_events.push_back(event); });
    const JointView old_joint = old.find_joint(id);
    if (!identical(old_joint, patch.joints.find(id))) {
      result.differing.push_back(key);
    }
    patch.totals.joints -= old_joint ? 1U : 0U;
  }
  patch.totals.joints += patch.joints.size();
  check_joint_total(patch.totals.joints, rerun_->context.options.limits);
}

}  // namespace foretick::detail
