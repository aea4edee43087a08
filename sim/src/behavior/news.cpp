#include "behavior/news.hpp"

namespace foretick::detail {

Herald::Herald(const State& start) : start_(start) {
  for (const Departed& departed : start.departed) {
    departed_layers_.emplace(std::pair(departed.id, departed.sensor_part), &departed.layer);
  }
}

void Herald::tell(const Event& event, EntityId id, ContactNews& news) const {
  const bool is_a = id == event.a;
  const bool is_end = event.type == EventType::end;
  const EntityId other = partner_in(event, id);
  std::vector<Collision>& list =
      is_end ? news.ends : (event.type == EventType::begin ? news.hits : news.impacts);
  list.push_back({.other = other,
                  .point = event.point,
                  .normal = is_a || is_end ? event.normal : -event.normal,
                  .impulse = event.impulse,
                  .speed = event.value,
                  .part = is_a ? event.part_a : event.part_b,
                  .other_part = is_a ? event.part_b : event.part_a,
                  .other_user_data = is_a ? event.user_data_b : event.user_data_a,
                  .other_layer = layer_of(other, event),
                  .sensed = event.sensed});
}

// An id may have been given to a new entity since.
std::optional<std::string> Herald::layer_of(EntityId id, const Event& event) const {
  const bool names_part = event.type != EventType::end || (event.sensed && id == event.a);
  const std::uint16_t part = id == event.a ? event.part_a : event.part_b;

  const auto departed = departed_layers_.find({id, names_part ? part : no_index});
  if (departed != departed_layers_.end() && event.type == EventType::end && event.fraction == 0) {
    return *departed->second;
  }
  const EntityView entity = start_.find(id);
  if (!entity) {
    return std::nullopt;
  }
  return names_part ? entity.profile().layer_name_of(part) : entity.profile().layer_name;
}

}  // namespace foretick::detail
