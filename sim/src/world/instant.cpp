#include "world/instant.hpp"

#include <algorithm>

namespace foretick::detail {
namespace {

/// For a joint that does not last the step: whether it broke, or lost an entity, only after the
/// instant. If neither happened, a command or a behaviour removed it as the step began.
bool goes_later(const Joint& joint, const Instant& instant) {
  std::optional<double> end;
  const auto note = [&](const Event& event) { end = std::min(end.value_or(1), event.fraction); };
  instant.after.for_each_event_of_joint(joint.id, [&](const Event& event) {
    if (event.type == EventType::broken) {
      note(event);
    }
  });
  for (const EntityId id : joint.ends()) {
    if (id != 0) {
      instant.after.for_each_event_of(id, [&](const Event& event) {
        if (event.type == EventType::destroy && event.a == id) {
          note(event);
        }
      });
    }
  }
  return end > instant.fraction;
}

JointView view_at(const Instant& instant, JointId id) {
  if (!instant.after) {
    return instant.before.find_joint(id);
  }
  if (const JointView lasting = instant.after.find_joint(id)) {
    return lasting;
  }
  const JointView going = instant.before.find_joint(id);
  return going && goes_later(*going.joint, instant) ? going : JointView{};
}

}  // namespace

std::optional<EntityState> Instant::state_of(EntityId id) const {
  if (after) {
    return after.track(id, before, rules).state_at(fraction);
  }
  const EntityView entity = before.find(id);
  return entity ? std::optional(detail::state_of(entity)) : std::nullopt;
}

std::optional<PlacedJoint> Instant::joint(JointId id) const {
  const JointView view = view_at(*this, id);
  if (!view) {
    return std::nullopt;
  }
  bool is_whole = true;
  const auto stance_of = [&](EntityId end) {
    const std::optional<EntityState> state = end != 0 ? state_of(end) : EntityState{};
    is_whole = is_whole && state;
    return state ? Stance{state->position, state->angle} : Stance{};
  };
  const Stances stances{stance_of(view->a), stance_of(view->b), stance_of(view->carrier)};
  return is_whole ? std::optional(PlacedJoint{view, stances}) : std::nullopt;
}

std::optional<JointState> Instant::joint_state(JointId id) const {
  const std::optional<PlacedJoint> placed = joint(id);
  if (!placed) {
    return std::nullopt;
  }
  return detail::state_of(placed->view, placed->stances, rules.torus);
}

std::vector<PlacedJoint> Instant::joints() const {
  std::vector<JointId> ids;
  const auto add = [&](JointView view) { ids.push_back(view->id); };
  before.for_each_joint_since({}, add);
  if (after) {
    after.for_each_joint_since(before, add);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());

  std::vector<PlacedJoint> all;
  all.reserve(ids.size());
  for (const JointId id : ids) {
    if (const std::optional<PlacedJoint> placed = joint(id)) {
      all.push_back(*placed);
    }
  }
  return all;
}

}  // namespace foretick::detail
