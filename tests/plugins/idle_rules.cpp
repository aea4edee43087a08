#include <foretick/plugin.hpp>

#include <chrono>
#include <thread>

namespace {

/// Changes nothing, and takes as many milliseconds over it as its "ms" input says.
void idle(foretick::BehaviorContext& context) {
  std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(context.input("ms")));
}

foretick::GameRules idle_rules() {
  return {.name = "idlers", .version = "1", .behaviors = {{"idle", idle}}};
}

}  // namespace

FORETICK_PLUGIN(idle_rules);
