// The custom behaviours of the random worlds, as a game's rules.

#include <foretick/plugin.hpp>

#include "workloads/custom_behaviors.hpp"

namespace {

foretick::GameRules random_world_rules() {
  const foretick::BehaviorRegistry all = foretick::workloads::custom_behaviors();

  foretick::GameRules rules{.name = "random-worlds", .version = "1"};
  for (const char* name : {"brittle", "dozer", "feeler", "gossip", "hopper", "mine", "postman",
                           "puppet", "rigger", "scout", "shifter", "sticky"}) {
    rules.behaviors[name] = *all.find(name);
  }
  return rules;
}

}  // namespace

FORETICK_PLUGIN(random_world_rules);
