// The questions that a `World` answers as an `Outlook` that keeps no future.

#include "foretick/outlook.hpp"
#include "world/world_data.hpp"

namespace foretick {

Outlook World::outlook() const {
  return Outlook(std::make_shared<const detail::History>(data_->context, data_->state()));
}

std::vector<Event> World::events(Duration from, Duration to) const {
  return outlook().events(from, to);
}

std::optional<Event> World::next_hit(EntityId id, Duration within) const {
  return outlook().next_hit(id, within);
}

std::optional<Approach> World::closest_approach(EntityId a, EntityId b, Duration within) const {
  return outlook().closest_approach(a, b, within);
}

std::optional<Aim> World::aim(Vec2 from, double speed, EntityId target, Duration within) const {
  return outlook().aim(from, speed, target, within);
}

}  // namespace foretick
