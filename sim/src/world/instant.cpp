#include "world/instant.hpp"

#include <algorithm>

namespace foretick::detail {
namespace {

/// Whether it was removed as the step began, or has broken since.
bool has_gone(JointId id, const Instant& instant) {
  bool gone = false;
  instant.after.for_each_link_of(joint_key(id),
                                 [&](const IdPair& link) { gone = gone || link.a == 0; });
  instant.after.for_each_event_of_joint(id, [&](const Event& event) {
    gone = gone || (event.type == EventType::broken && event.fraction <= instant.fraction);
  });
  return gone;
}

/// It may have lost an entity by then.
JointView view_at(const Instant& instant, JointId id) {
  if (!instant.after) {
    return instant.before.find_joint(id);
  }
  if (const JointView lasting = instant.after.find_joint(id)) {
    return lasting;
  }
  const JointView going = instant.before.find_joint(id);
  return going && !has_gone(id, instant) ? going : JointView{};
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
