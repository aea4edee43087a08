#pragma once

// Custom behaviours that sleep, and that give commands. Each keeps the world's unit of length as
// its first number.

#include "foretick/behavior_context.hpp"
#include "workloads/random_actions.hpp"

namespace foretick::workloads::custom {

inline RandomParts draws_for(BehaviorContext& context) {
  return {static_cast<std::uint64_t>(1e9 * context.random()), 1, context.state().at(0)};
}

/// Sleeps for good, or for up to two seconds.
inline void nap(BehaviorContext& context) {
  if (context.random() < 0.4) {
    context.sleep();
  } else {
    context.sleep_until(context.tick() + static_cast<Tick>(2 * context.random() / context.dt()));
  }
}

/// Tells of each turn that it gets.
inline void dozer(BehaviorContext& context) {
  context.state().at(1) += 1;
  for (const Message& message : context.messages()) {
    context.state().at(1) += message.tag;
  }
  context.report(2, context.gravity().y);
  nap(context);
}

/// Often goes off when it is woken.
inline void mine(BehaviorContext& context) {
  if (context.random() < 0.5) {
    RandomParts draw = draws_for(context);
    context.apply(random_blast(draw, context.self().position));
  }
  nap(context);
}

/// Does anything at all to itself.
inline void shifter(BehaviorContext& context) {
  RandomParts draw = draws_for(context);
  const Landmarks none;
  while (draw.chance(0.4)) {
    context.apply(RandomActions(draw, none, 0).for_itself(context.self().position));
  }
  context.report(3, context.spec().friction);
  if (draw.chance(0.7)) {
    nap(context);
  }
}

}  // namespace foretick::workloads::custom
