#pragma once

#include <vector>

#include "behavior/lookout.hpp"
#include "foretick/command.hpp"
#include "state/draft.hpp"

namespace foretick::detail {

/// What a blast gives one entity.
struct Shove {
  EntityId id = 0;
  Vec2 impulse{};
  double moment = 0;  ///< Of that, about its centre of mass.
};

/// For a command: pushes the entities where the draft has them.
void set_off(const Blast& blast, const Rules& rules, Draft& draft);

/// For a behaviour: what the entities that it sees are to get, in id order.
[[nodiscard]] std::vector<Shove> shoves_of(const Blast& blast, const Rules& rules,
                                           Lookout& lookout);

/// Does nothing if the entity is gone, or can no longer be pushed.
void give_shove(const Shove& shove, const Rules& rules, Draft& draft);

}  // namespace foretick::detail
