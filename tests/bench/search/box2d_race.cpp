#include "search/box2d_race.hpp"

#include <cmath>

#include "peers/box2d_shots.hpp"
#include "race.hpp"

namespace foretick::bench {
namespace {

/// Two engines soon part ways on any one shot, so only their means can be compared.
struct MeanShot {
  double ticks = 0;
  double moved = 0;  ///< Bodies that were destroyed, or ended over 5 cm from their start.
};

MeanShot mean_of(const std::vector<ShotResult>& results, const std::vector<EntityState>& start) {
  const double share = 1 / static_cast<double>(results.size());
  MeanShot shot;
  for (const ShotResult& result : results) {
    shot.ticks += share * static_cast<double>(result.ticks);
    for (std::size_t i = 0; i < start.size(); ++i) {
      const std::optional<Vec2>& end = result.positions[i];
      const auto [x, y] = start[i].position;
      shot.moved += !end || std::hypot(end->x - x, end->y - y) > 0.05 ? share : 0;
    }
  }
  return shot;
}

std::vector<ShotResult> as_shots(const std::vector<Outcome>& outcomes, const World& world) {
  std::vector<ShotResult> results;
  for (const Outcome& outcome : outcomes) {
    const Ticks end = Duration(Milliseconds(outcome.time_ms)).in_ticks(world.settings().tick_rate);
    ShotResult& result = results.emplace_back(ShotResult{end.whole - world.tick()});
    for (const std::optional<EntityState>& state : outcome.states) {
      result.positions.push_back(state ? std::optional(state->position) : std::nullopt);
    }
  }
  return results;
}

Check like_shots(MeanShot ours, MeanShot theirs) {
  return {ours.moved > 0.75 * theirs.moved && ours.ticks > 0.75 * theirs.ticks,
          "a shot moves " + rounded(ours.moved) + " bodies in " + rounded(ours.ticks) +
              " ticks; there " + rounded(theirs.moved) + " in " + rounded(theirs.ticks)};
}

}  // namespace

std::optional<Row> race_shots(Search search, int rounds) {
  const std::unique_ptr<Box2dShots> box2d = Box2dShots::make(search.world);
  if (!box2d) {
    return std::nullopt;
  }
  const std::vector<EntityState> start = search.world.states();
  for (const EntityState& state : start) {
    search.rollout.ids.push_back(state.id);
  }
  const Tick most_ticks = search.rollout.horizon.in_ticks(search.world.settings().tick_rate).whole;

  std::vector<Outcome> ours;
  std::vector<ShotResult> theirs;
  const auto play_in_box2d = [&] {
    theirs.clear();
    for (const Plan& plan : search.plans) {
      theirs.push_back(box2d->play(std::get<SetVelocity>(plan.commands[0].action), most_ticks));
    }
  };
  const auto ms =
      race({{[&] { ours = search.world.roll_out(search.plans, search.rollout); }}, {play_in_box2d}},
           {rounds});

  const auto count = static_cast<double>(search.plans.size());
  return Row{
      .name = "rollouts: " + search.name,
      .measured = ms[0] / count,
      .baseline_name = "Box2D, 4 substeps",
      .baseline = ms[1] / count,
      .check = like_shots(mean_of(as_shots(ours, search.world), start), mean_of(theirs, start))};
}

}  // namespace foretick::bench
