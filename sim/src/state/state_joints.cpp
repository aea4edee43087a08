// How a state's joints follow its entities.

#include <algorithm>

#include "state/state.hpp"

namespace foretick::detail {
namespace {

JointTable Joints::*home_of(const Joint& joint, const Table& awake) {
  const bool is_live = std::ranges::any_of(joint.ends(), [&](EntityId end) {
    const EntityView entity = end != 0 ? awake.find(end) : EntityView{};
    return entity && entity.profile().motion == Motion::dynamic;
  });
  return is_live ? &Joints::live : &Joints::dormant;
}

/// The revision's rows, and those of the joints whose entities have woken or fallen asleep.
std::vector<JointRow> rows_to_place(const Joints& joints, const Revision& revision) {
  std::vector<JointRow> rows(revision.joints.begin(), revision.joints.end());
  for (const Change& change : revision.entities) {
    if (change.entity && change.entity->identity.profile->motion == Motion::dynamic) {
      const JointTable& left = change.entity->kinetics.dormant ? joints.live : joints.dormant;
      left.for_each_of(change.id, [&](JointView view) { rows.push_back({view->id, view}); });
    }
  }
  if (rows.size() > revision.joints.size()) {
    std::ranges::stable_sort(rows, {}, &JointRow::id);
    rows.erase(std::ranges::unique(rows, {}, &JointRow::id).begin(), rows.end());
  }
  return rows;
}

}  // namespace

Joints placed_joints(const Joints& joints, std::span<const JointRow> rows, const Table& awake) {
  Joints placed;
  std::vector<JointRow> own;
  for (const auto table : joint_tables) {
    own.clear();
    for (const JointRow& row : rows) {
      const bool belongs = row.view && home_of(*row.view.joint, awake) == table;
      own.push_back({row.id, belongs ? row.view : JointView{}});
    }
    placed.*table = (joints.*table).with_rows(own);
  }
  return placed;
}

Joints revised_joints(const Joints& joints, const Revision& revision, const Table& awake) {
  return placed_joints(joints, rows_to_place(joints, revision), awake);
}

}  // namespace foretick::detail
