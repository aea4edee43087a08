// What only a timeline or a branch does.

#include "callbacks.hpp"
#include "simulation.hpp"

namespace foretick::python {
namespace {

using Function = std::optional<Token>;

Held start(const World& world, const Window& window, Function stop, Function progress,
           Function growth) {
  return hold(
      Timeline(world, window, stop_check_of(stop), listener_of(progress), listener_of(growth)));
}

std::vector<Held> what_if(const Timeline& timeline, const std::vector<Plan>& plans) {
  std::vector<Held> branches;
  for (Branch& branch : timeline.what_if(plans)) {
    branches.push_back(hold(std::move(branch)));
  }
  return branches;
}

Changes submit(Timeline& timeline, const std::vector<Command>& commands) {
  return timeline.submit(commands);
}

Changes adopt(Timeline& timeline, const Simulation* tried) {
  return timeline.adopt(tried->branch());
}

void set_stop_check(Timeline& timeline, Function stop) {
  timeline.set_stop_check(stop_check_of(stop));
}

void set_growth_check(Timeline& timeline, Function growth) {
  timeline.set_growth_check(listener_of(growth));
}

}  // namespace

void bind_timeline(nb::handle type) {
  const Methods<Simulation> methods(type);
  methods.add("start_timeline", start);
  methods.add(
      "copy_timeline", +[](const Timeline& timeline) { return hold(timeline); });
  methods.add("set_timeline_stop_check", set_stop_check);
  methods.add("set_growth_check", set_growth_check);

  methods.add("submit", submit, {"commands"});
  methods.add("commands", &Timeline::commands, {"start", "stop"});
  methods.add("command", &Timeline::command, {"source", "sequence"});
  methods.add("advance", &Timeline::advance);
  methods.add("final_events", &Timeline::final_events);
  methods.add("memory_bytes", &Timeline::memory_bytes);

  methods.add("what_if", what_if, {"plans"});
  methods.add("adopt", adopt);
  methods.add("changes", &Branch::changes);
}

}  // namespace foretick::python
