#include "state/setback.hpp"

#include <algorithm>

#include "math/sort.hpp"
#include "math/upright.hpp"
#include "state/gait_actions.hpp"

namespace foretick::detail {

void take_setbacks(std::span<const Setback> setbacks, const Rules& rules, Draft& next) {
  for (const Setback& setback : setbacks) {
    std::optional<Entity> entity = next.find(setback.character).copy();
    if (!entity) {
      continue;
    }

    LogicState logic = logic_state_of(entity->identity);
    Gait& gait = logic.gait;
    const Upright upright(gravity_on(*entity->identity.profile, rules));
    gait.steering -= part_of(upright.level_of(setback.lost), gait.steering);
    gait.skid -= part_of(upright.level_of(setback.lost), gait.skid);

    gait.waded.insert(gait.waded.end(), setback.jammed.begin(), setback.jammed.end());
    sort_and_unique(gait.waded);

    set_logic_state(entity->identity, std::move(logic));
    next.put_quietly(std::move(*entity));
  }
}

}  // namespace foretick::detail
