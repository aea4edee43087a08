#include "state/action.hpp"

#include "foretick/error.hpp"

namespace foretick::detail {

void replace_entity(Entity entity, Draft& draft) {
  const EntityId id = entity.identity.id;
  const Profile& old = draft.find(id).profile();
  const Profile& profile = *entity.identity.profile;
  if (profile.motion != old.motion || profile.sensor != old.sensor) {
    for (const Event& end : draft.detach(id)) {
      draft.notify(end);
    }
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
  const EntityView entity = draft.find(id);
  const std::uint64_t user_data = entity.identity->user_data;
  report({.type = EventType::destroy,
          .cause = cause,
          .a = id,
          .point = entity.kinetics->position,
          .user_data_a = user_data});
  for (Event& end : draft.remove(id)) {
    (end.a == id ? end.user_data_a : end.user_data_b) = user_data;
    label(end, draft);
    report(end);
  }
}

void destroy_now(EntityId id, Cause cause, Draft& draft, std::vector<Load>& loads) {
  const std::shared_ptr<const Profile> profile = draft.find(id).identity->profile;
  bool ends_contacts = false;
  remove_and_report(id, cause, draft, [&](const Event& event) {
    ends_contacts = ends_contacts || event.type == EventType::end;
    if (event.sensed && event.a == id) {
      draft.note_departure({id, profile->layer_name_of(event.part_a), event.part_a});
    }
    draft.notify(event);
  });
  if (ends_contacts) {
    draft.note_departure({id, profile->layer_name});
  }
  std::erase_if(loads, [&](const Load& load) { return load.id == id; });
}

void throw_no_such_entity(EntityId id) {
  throw Error(ErrorCode::not_found, "id", "there is no entity " + std::to_string(id));
}

}  // namespace foretick::detail
