#include "world/snapshot_joints.hpp"

#include <algorithm>

#include "foretick/error.hpp"
#include "state/joint_making.hpp"

namespace foretick::detail {
namespace {

bool is_reachable(const JointStress& stress) {
  return stress.force >= 0 && stress.force < infinity && stress.torque >= 0 &&
         stress.torque < infinity &&
         std::ranges::all_of(stress.impulses, [](float impulse) { return std::isfinite(impulse); });
}

bool is_half_asleep(const Joint& joint, const State& state) {
  const auto has_dynamic_end = [&](const Table& table) {
    return std::ranges::any_of(joint.ends(), [&](EntityId id) {
      const EntityView entity = table.find(id);
      return entity && entity.profile().motion == Motion::dynamic;
    });
  };
  return has_dynamic_end(*state.awake) && has_dynamic_end(*state.asleep);
}

Joint restored_joint(const JointSpec& spec, JointId last_id, const State& state,
                     const Rules& rules) {
  require(spec.id > last_id && spec.id < id_limit, "id", "is out of order or out of range");
  Joint joint = make_joint(
      spec.id, spec, [&](EntityId id) { return state.find(id); }, rules.torus);
  require(!is_half_asleep(joint, state), "", "joins a sleeper to an entity that is awake");
  return joint;
}

}  // namespace

void save_joints(const State& state, Snapshot& snapshot, EngineState& engine) {
  snapshot.joints.reserve(state.joints.size());
  for (const JointView view : state.joints.all()) {
    snapshot.joints.push_back(spec_of(*view.joint));
    engine.stresses.push_back(*view.stress);
  }
}

Joints restored_joints(const Snapshot& snapshot, const EngineState& engine, const State& state,
                       const Rules& rules) {
  require(engine.stresses.size() == snapshot.joints.size(), "joints",
          "are not as many as the engine's state describes");
  require(std::ranges::all_of(engine.stresses, is_reachable), "engine_state",
          "has a joint's load that is out of range");

  std::vector<Joint> joints;
  joints.reserve(snapshot.joints.size());
  for (const JointSpec& spec : snapshot.joints) {
    try {
      joints.push_back(restored_joint(spec, joints.empty() ? 0 : joints.back().id, state, rules));
    } catch (const Error& error) {
      throw Error(ErrorCode::damaged_data, error.field(), error.reason())
          .within("joints[" + std::to_string(joints.size()) + "]");
    }
  }

  std::vector<JointRow> rows;
  rows.reserve(joints.size());
  for (std::size_t i = 0; i < joints.size(); ++i) {
    rows.push_back({joints[i].id, {&joints[i], &engine.stresses[i]}});
  }
  return placed_joints({}, rows, *state.awake);
}

}  // namespace foretick::detail
