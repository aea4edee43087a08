#pragma once

// The questions that follow entities along their paths. `Outlook` states their contracts.

#include "foretick/outlook.hpp"
#include "world/history.hpp"

namespace foretick::detail {

[[nodiscard]] std::optional<Event> find_next_hit(const History& history, EntityId id,
                                                 Duration within);

[[nodiscard]] std::optional<Approach> find_closest_approach(const History& history, EntityId a,
                                                            EntityId b, Duration within);

[[nodiscard]] std::optional<Aim> find_aim(const History& history, Vec2 from, double speed,
                                          EntityId target, Duration within);

}  // namespace foretick::detail
