#include "simulation.hpp"

#include <mutex>

#include "callbacks.hpp"
#include "interpreter.hpp"

namespace foretick::python {
namespace {

template <class Lock>
void run_with(Lock lock, const Work& work) {
  while (!lock.try_lock() && !lock.try_lock_for(std::chrono::milliseconds(10))) {
    if (is_interrupted()) {
      throw Error(ErrorCode::cancelled, "", "the call was stopped");
    }
  }
  work();
}

}  // namespace

void Simulation::run_locked(bool alone, const Work& work) {
  run_interruptibly([&] {
    if (alone) {
      run_with(std::unique_lock(mutex_, std::defer_lock), work);
    } else {
      run_with(std::shared_lock(mutex_, std::defer_lock), work);
    }
  });
}

Held hold(Simulation::Engine engine) { return std::make_shared<Simulation>(std::move(engine)); }

Held hold_new(World world) {
  world.set_stop_check(stop_check_of({}));
  return hold(std::move(world));
}

Outlook outlook_of(const Simulation::Engine& engine) {
  return std::visit(
      []<class Kind>(const Kind& kind) -> Outlook {
        if constexpr (std::same_as<Kind, World>) {
          return kind.outlook();
        } else {
          return static_cast<const Outlook&>(kind);
        }
      },
      engine);
}

}  // namespace foretick::python
