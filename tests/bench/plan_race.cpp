#include "plan_race.hpp"

#include <optional>

#include "race.hpp"
#include "scenes.hpp"

namespace foretick::bench {

Row race_plans(const World& world, const std::vector<Plan>& plans, int rounds) {
  const Timeline timeline(world, {.future = one_second});
  std::optional<Branch> branch;
  World copy;

  const auto try_plans = [&] {
    for (const Plan& plan : plans) {
      branch = timeline.what_if(plan);
    }
  };
  const auto copy_and_step = [&] {
    copy = world;
    copy.schedule(plans.back().commands);
    step_by(copy, one_second.whole);
  };

  const auto ms = race({{try_plans}, {copy_and_step}}, {rounds});
  return {.measured = ms[0] / static_cast<double>(plans.size()),
          .baseline_name = "copying and stepping",
          .baseline = ms[1],
          .check = same_hash(branch->hash(one_second), copy.hash())};
}

}  // namespace foretick::bench
