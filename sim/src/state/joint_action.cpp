#include "state/joint_action.hpp"

#include "foretick/error.hpp"
#include "state/joint_making.hpp"

namespace foretick::detail {
namespace {

/// Notes the entities that a new joint depends on, and returns one that is missing, or 0.
EntityId link_ends(std::uint64_t key, const JointSpec& spec, Draft& draft) {
  EntityId missing = 0;
  for (const EntityId end : ends_of(spec)) {
    if (end != 0) {
      draft.link_to_joint(end, key);
      missing = missing == 0 && !draft.find(end) ? end : missing;
    }
  }
  return missing;
}

}  // namespace

JointView existing_joint(const Draft& draft, JointId id) {
  const JointView view = draft.find_joint(id);
  if (!view) {
    throw Error(ErrorCode::not_found, "id", "there is no joint " + std::to_string(id));
  }
  return view;
}

void perform_on_joint(const CheckedAction& checked, const Rules& rules, Draft& draft) {
  const JointId id = joint_id_of(checked.target);
  const auto find = [&](EntityId end) { return draft.find(end); };

  if (const auto* adding = std::get_if<AddJoint>(&checked.action)) {
    if (draft.find_joint(id)) {
      throw Error(ErrorCode::already_exists, "id",
                  "there is already a joint " + std::to_string(id));
    }
    draft.put_joint(make_joint(id, adding->joint, find, rules.torus));
    return;
  }

  const Joint& old = *existing_joint(draft, id).joint;
  if (const auto* change = std::get_if<SetJoint>(&checked.action)) {
    Joint joint = changed_joint(old, *change, find, rules.torus);
    if (!identical(joint, old)) {
      draft.put_joint(std::move(joint));
    }
  } else {
    draft.remove_joint(id);
  }
}

void perform_on_joint_or_skip(const CheckedAction& checked, const Rules& rules, Draft& draft) {
  const JointId id = joint_id_of(checked.target);
  const auto skip = [&](Cause cause, EntityId entity) {
    draft.notify({.type = EventType::skipped, .cause = cause, .a = entity, .joint = id});
  };

  const auto* adding = std::get_if<AddJoint>(&checked.action);
  const EntityId missing = adding != nullptr ? link_ends(checked.target, adding->joint, draft) : 0;
  if (static_cast<bool>(draft.find_joint(id)) == (adding != nullptr)) {
    skip(adding != nullptr ? Cause::id_taken : Cause::target_missing, 0);
  } else if (missing != 0) {
    skip(Cause::target_missing, missing);
  } else {
    try {
      perform_on_joint(checked, rules, draft);
    } catch (const Error&) {
      skip(Cause::unsuitable, 0);
    }
  }
}

}  // namespace foretick::detail
