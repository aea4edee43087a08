// The calls of `World` that concern joints.

#include "math/float_mode.hpp"
#include "state/joint_action.hpp"
#include "state/joint_making.hpp"
#include "world/world_data.hpp"

namespace foretick {

using namespace detail;

namespace {

JointState joint_state_in(const WorldData& data, JointView view) {
  return state_of(
      view, [&](EntityId id) { return data.draft().find(id); }, data.context.rules->torus);
}

}  // namespace

JointId World::add_joint(const JointSpec& joint) {
  const StandardFloatMode mode;
  Context& context = data_->context;
  const JointId unused =
      unused_id(context.next_joint_id, [this](JointId id) { return contains_joint(id); });
  const CheckedAction action =
      check_action(AddJoint{joint}, unused, *context.rules, data_->profiles);
  check_joint_total(joint_count() + 1, context.options.limits);

  perform_on_joint(action, *context.rules, data_->edit());
  count_id(joint_id_of(action.target), context.next_joint_id);
  return joint_id_of(action.target);
}

void World::remove_joint(JointId id) { apply(RemoveJoint{id}); }

std::size_t World::joint_count() const { return data_->draft().joint_count(); }

bool World::contains_joint(JointId id) const {
  return static_cast<bool>(data_->draft().find_joint(id));
}

JointState World::joint_state(JointId id) const {
  const StandardFloatMode mode;
  return joint_state_in(*data_, existing_joint(data_->draft(), id));
}

JointSpec World::joint(JointId id) const {
  return spec_of(*existing_joint(data_->draft(), id).joint);
}

std::vector<JointSpec> World::joints() const {
  std::vector<JointSpec> specs;
  specs.reserve(joint_count());
  for (const JointView view : data_->state().joints.all()) {
    specs.push_back(spec_of(*view.joint));
  }
  return specs;
}

std::vector<JointState> World::joint_states() const {
  const StandardFloatMode mode;
  std::vector<JointState> states;
  states.reserve(joint_count());
  for (const JointView view : data_->state().joints.all()) {
    states.push_back(joint_state_in(*data_, view));
  }
  return states;
}

std::vector<JointId> World::joints_named(std::string_view name) const {
  std::vector<JointId> ids;
  for (const JointView view : data_->state().joints.all()) {
    if (view.definition().name == name) {
      ids.push_back(view->id);
    }
  }
  return ids;
}

std::vector<JointId> World::joints_of(EntityId id) const {
  if (!contains(id)) {
    throw_no_such_entity(id);
  }
  std::vector<JointId> ids;
  std::ranges::transform(data_->draft().joints_of(id), std::back_inserter(ids), id_of_joint);
  return ids;
}

}  // namespace foretick
