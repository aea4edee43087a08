#include "state/action.hpp"

#include "foretick/error.hpp"

namespace foretick::detail {
namespace {

void report_ends(std::span<const IdPair> pairs, FunctionRef<void(const Event&)> report) {
  for (const IdPair ended : pairs) {
    if (!is_wall(ended.b)) {
      report({.type = EventType::end, .a = ended.a, .b = ended.b});
    }
  }
}

}  // namespace

void replace_entity(Entity entity, Draft& draft) {
  const EntityId id = entity.identity.id;
  const Profile& old = draft.find(id).profile();
  const Profile& profile = *entity.identity.profile;
  if (profile.motion != old.motion || profile.sensor != old.sensor) {
    report_ends(draft.detach(id), [&](const Event& event) { draft.notify(event); });
    entity.kinetics.resting = false;
    entity.kinetics.company = Company::none;
    // This also has each joint put in the table that it now belongs in.
    for (const JointView view : draft.joints_of(id)) {
      draft.set_stress(view->id, {});
    }
  }
  draft.put(std::move(entity));
}

void remove_and_report(EntityId id, Cause cause, Draft& draft,
                       FunctionRef<void(const Event&)> report) {
  const Vec2 position = draft.find(id).kinetics->position;
  report({.type = EventType::destroy, .cause = cause, .a = id, .point = position});
  report_ends(draft.remove(id), report);
}

void destroy_now(EntityId id, Cause cause, Draft& draft, std::vector<Load>& loads) {
  remove_and_report(id, cause, draft, [&](const Event& event) { draft.notify(event); });
  std::erase_if(loads, [&](const Load& load) { return load.id == id; });
}

void throw_no_such_entity(EntityId id) {
  throw Error(ErrorCode::not_found, "id", "there is no entity " + std::to_string(id));
}

}  // namespace foretick::detail
