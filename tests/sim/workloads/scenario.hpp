#pragma once

#include <vector>

#include "foretick/world.hpp"
#include "workloads/custom_behaviors.hpp"

namespace foretick::workloads {

struct Scenario {
  Settings settings{};
  std::vector<EntitySpec> entities{};
  std::vector<Command> commands{};
  std::vector<JointSpec> joints{};

  [[nodiscard]] World world(Options options = {}) const {
    options.behaviors.add(custom_behaviors());
    World made(settings, options);
    for (const EntitySpec& entity : entities) {
      made.spawn(entity);
    }
    for (const JointSpec& joint : joints) {
      made.add_joint(joint);
    }
    made.schedule(commands);
    return made;
  }
};

}  // namespace foretick::workloads
