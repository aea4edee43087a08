#pragma once

// Seeded worlds and commands that draw on every feature. The law tests and the timeline's
// differential tests all run on these, so a new feature is added here: to the parts, the fixtures
// or the actions. laws/coverage_test.cpp counts what is drawn.

#include "workloads/random_actions.hpp"
#include "workloads/random_joints.hpp"
#include "workloads/random_materials.hpp"
#include "workloads/scenario.hpp"

namespace foretick::workloads {

/// Every length that it makes is a multiple of `unit`, and every mass of its square.
class RandomWorld {
 public:
  RandomWorld(std::uint64_t seed, std::size_t count, double unit = 1)
      : draw_(seed, count, unit), joints_(seed, unit), materials_(seed, unit) {}

  /// A loose crowd of `count`, fixtures, and commands for the first `ticks`.
  Scenario scenario(Tick ticks, FixtureShares shares = {}) {
    Scenario made{settings()};
    materials_.vary(made.settings);
    for (EntityId id = 1; id <= draw_.count(); ++id) {
      materials_.vary(made.entities.emplace_back(draw_.entity(id)));
    }
    made.joints = joints_.join(made.entities);
    landmarks_ = RandomFixtures(draw_, made.entities).add_some(shares);
    last_id_ = made.entities.size();
    for (Tick i = 0; i < ticks / 2; ++i) {
      made.commands.push_back(command(static_cast<Tick>(below(static_cast<std::size_t>(ticks)))));
    }
    return made;
  }

  /// Of the last scenario.
  [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }

  /// It has a name of its own.
  Command command(Tick tick) {
    const auto source = static_cast<std::uint32_t>(1 + below(3));
    return {tick, source, ++sequence_, 0, joints_.wants_turn() ? joints_.action() : action()};
  }

  Action action() {
    Action made = RandomActions(draw_, landmarks_, last_id_).any();
    materials_.vary(made);
    return made;
  }

  std::size_t below(std::size_t limit) { return draw_.below(limit); }
  bool chance(double share) { return draw_.chance(share); }

 private:
  Settings settings() {
    const double unit = draw_.unit();
    // Sleep takes half a second. Only at a low rate can what a late command has changed fall asleep
    // within a short window.
    Settings made{.tick_rate = std::array{10, 10, 30, 60, 60}[below(5)],
                  .gravity = {0, chance(0.7) ? -10 * unit : 0},
                  .seed = below(1000),
                  .sleep = chance(0.85)};
    if (const std::size_t edge = below(5); edge < 4) {
      made.bounds = {{0, 0},
                     {draw_.side() * unit, (draw_.side() + RandomFixtures::headroom) * unit},
                     std::array{Edge::bounce, Edge::bounce, Edge::wrap, Edge::destroy}[edge]};
    }
    return made;
  }

  RandomParts draw_;
  RandomJoints joints_;
  RandomMaterials materials_;
  Landmarks landmarks_;
  EntityId last_id_ = 0;
  std::uint64_t sequence_ = 0;
};

}  // namespace foretick::workloads
