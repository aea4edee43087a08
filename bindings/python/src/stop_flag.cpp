// A stop check that needs no Python. One that does takes the interpreter's lock before each tick,
// which slows a small world's rollouts and makes their threads wait for each other.

#include "stop_flag.hpp"

#include <atomic>

#include "interpreter.hpp"
#include "simulation.hpp"

namespace foretick::python {
namespace {

/// Copies share the flag.
class StopFlag {
 public:
  void set() { *is_set_ = true; }
  [[nodiscard]] bool is_set() const { return *is_set_; }

 private:
  std::shared_ptr<std::atomic<bool>> is_set_ = std::make_shared<std::atomic<bool>>(false);
};

/// A copy of a world or a timeline, with the flag in place of its stop check.
Held stopped_by(const Simulation::Engine& engine, const StopFlag* flag) {
  const auto with_flag = [&](auto copy) {
    copy.set_stop_check([kept = *flag] { return is_interrupted() || kept.is_set(); });
    return hold(std::move(copy));
  };
  const auto* world = std::get_if<World>(&engine);
  return world != nullptr ? with_flag(*world) : with_flag(std::get<Timeline>(engine));
}

}  // namespace

void bind_stop_flag(nb::module_& module, nb::handle simulation) {
  nb::class_<StopFlag>(module, "StopFlag")
      .def(nb::init<>())
      .def("set", &StopFlag::set)
      .def("is_set", &StopFlag::is_set);
  Methods<Simulation>(simulation).add("stopped_by", stopped_by);
}

}  // namespace foretick::python
