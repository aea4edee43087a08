// The part of a frame that holds joints.

#include "math/sort.hpp"
#include "world/frame.hpp"

namespace foretick::detail {

JointView Frame::find_joint(JointId id) const {
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    if (patch->covers(joint_key(id))) {
      return patch->joints.find(id);
    }
  }
  return base_->result.state.joints.find(id);
}

void Frame::for_each_joint_of(EntityId id, FunctionRef<void(JointView)> visit) const {
  if (totals().joints == 0) {
    return;
  }
  const Patch* layer = top_.get();
  const auto visit_showing = [&](JointView view) {
    if (!is_hidden(joint_key(view->id), layer)) {
      visit(view);
    }
  };
  for (; layer != nullptr; layer = layer->below.get()) {
    layer->joints.for_each_of(id, visit_showing);
  }
  base_->result.state.joints.for_each_of(id, visit_showing);
}

void Frame::for_each_joint_since(const Frame& earlier, FunctionRef<void(JointView)> visit) const {
  const auto visit_layer = [&](const JointTable& table, const Patch* layer) {
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (!is_hidden(joint_key(table[row]->id), layer)) {
        visit(table[row]);
      }
    }
  };
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    visit_layer(patch->joints, patch);
  }

  const bool shows_base = earlier && earlier.patched_joints().empty();
  for (const auto table : joint_tables) {
    const JointTable& own = base_->result.state.joints.*table;
    if (!shows_base || !own.shares_joints_with(earlier.base_->result.state.joints.*table)) {
      visit_layer(own, nullptr);
    }
  }
}

void Frame::for_each_event_of_joint(JointId id, FunctionRef<void(const Event&)> visit) const {
  const Patch* patch = top_.get();
  while (patch != nullptr && !patch->covers(joint_key(id))) {
    patch = patch->below.get();
  }
  (patch != nullptr ? patch->story : base_->result.story).for_each_event_of_joint(id, visit);
}

std::vector<JointRow> Frame::patched_joints() const {
  std::vector<JointRow> rows;
  for (const Patch* patch = top_.get(); patch != nullptr; patch = patch->below.get()) {
    for (const std::uint64_t key : patch->joint_keys()) {
      if (!is_hidden(key, patch)) {
        rows.push_back({joint_id_of(key), patch->joints.find(joint_id_of(key))});
      }
    }
  }
  unstable_sort(rows, {}, &JointRow::id);
  return rows;
}

}  // namespace foretick::detail
