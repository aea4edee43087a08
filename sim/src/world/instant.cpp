#include "world/instant.hpp"

#include <algorithm>

#include "math/sort.hpp"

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

bool Instant::visit(EntityId id, FunctionRef<void(EntityView)> visitor) const {
  if (!after) {
    const EntityView entity = before.find(id);
    if (entity) {
      visitor(entity);
    }
    return static_cast<bool>(entity);
  }
  const Track track = after.track(id, before, rules);
  const std::optional<Kinetics> kinetics = track.kinetics_at(fraction);
  if (kinetics) {
    visitor({track.opening().identity, &*kinetics});
  }
  return kinetics.has_value();
}

void Instant::for_each_entity(FunctionRef<void(EntityView)> visitor) const {
  const State start = before.state();
  if (!after) {
    start.for_each_entity(visitor);
    return;
  }

  std::vector<EntityId> ids;
  start.for_each_entity([&](EntityView entity) { ids.push_back(entity.identity->id); });
  for (const Event& event : after.events()) {
    if (event.type == EventType::spawn) {
      ids.push_back(event.a);
    }
  }
  sort_and_unique(ids);
  for (const EntityId id : ids) {
    visit(id, visitor);
  }
}

std::optional<EntityState> Instant::state_of(EntityId id) const {
  std::optional<EntityState> state;
  visit(id, [&](EntityView entity) { state = detail::state_of(entity); });
  return state;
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
  sort_and_unique(ids);

  std::vector<PlacedJoint> all;
  all.reserve(ids.size());
  for (const JointId id : ids) {
    if (const std::optional<PlacedJoint> placed = joint(id)) {
      all.push_back(*placed);
    }
  }
  return all;
}

std::vector<JointId> Instant::joints_of(EntityId id) const {
  std::vector<JointId> ids;
  const auto add = [&](JointView view) { ids.push_back(view->id); };
  before.for_each_joint_of(id, add);
  if (after) {
    after.for_each_joint_of(id, add);
  }
  sort_and_unique(ids);
  std::erase_if(ids, [&](JointId each) {
    const std::optional<PlacedJoint> placed = joint(each);
    return !placed || std::ranges::count(placed->view->ends(), id) == 0;
  });
  return ids;
}

}  // namespace foretick::detail
