#include <algorithm>
#include <cmath>
#include <variant>

#include "broadphase/grid.hpp"
#include "math/parallel.hpp"
#include "peers/cgal_boxes.hpp"
#include "peers/plain_pairs.hpp"
#include "race.hpp"
#include "scenes.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

using detail::Aabb;

constexpr std::size_t box_count = 100'000;
constexpr int runs_per_turn = 3;

/// The entity's bounds as it moves for a tick.
Aabb swept_bounds(const EntitySpec& entity, int tick_rate) {
  const auto* square = std::get_if<Box>(&entity.shape);
  const double slant = std::abs(std::cos(entity.angle)) + std::abs(std::sin(entity.angle));
  const double reach =
      square != nullptr ? square->width / 2 * slant : std::get<Circle>(entity.shape).radius;

  const Aabb start = detail::inflated({entity.position, entity.position}, reach);
  const Vec2 travel{entity.velocity.x / tick_rate, entity.velocity.y / tick_rate};
  return merged(start, shifted(start, travel));
}

/// The setting with which a contender is fastest.
template <class Setting, class Make>
Setting fastest_of(std::initializer_list<Setting> settings, const Make& contender_with) {
  std::vector<Contender> contenders(settings.size());
  std::ranges::transform(settings, contenders.begin(), contender_with);

  const auto ms = race(contenders, {.rounds = 3});
  return settings.begin()[std::ranges::min_element(ms) - ms.begin()];
}

/// The boxes of one workload, for all contenders. The others are handed them already rounded, and
/// need not sort their pairs.
class BoxContest {
 public:
  explicit BoxContest(const Workload& workload) {
    for (const EntitySpec& entity : under_way(workload).entities) {
      exact_.push_back(swept_bounds(entity, workload.settings.tick_rate));
      const detail::FloatBox box = boxes_.emplace_back(round_outward(exact_.back(), {}));
      cgal_.add(box.min_x, box.min_y, box.max_x, box.max_y);
    }

    classes_.resize(exact_.size());
  }

  Contender foretick() {
    return {[this] { arena_.run([this] { find_pairs(); }); }};
  }

  Contender cgal(std::ptrdiff_t cutoff) {
    return {.run = [this, cutoff] { peer_pairs_ = &cgal_.find_pairs(cutoff); },
            .prepare = [this] { cgal_.reset(); }};
  }

  Contender uniform_grid(float cell_size) {
    return {[this, cell_size] { peer_pairs_ = &uniform_grid_.find_pairs(boxes_, cell_size); }};
  }

  Contender brute_force() {
    return {[this] { peer_pairs_ = &(brute_pairs_ = pairs_by_brute_force(boxes_)); }};
  }

  /// Compares what Foretick and the last other contender found.
  [[nodiscard]] Check compare_pairs() const {
    detail::Buffer<detail::ItemPair> expected;
    for (const auto& [a, b] : *peer_pairs_) {
      expected.push_back({std::min(a, b), std::max(a, b)});
    }
    std::sort(expected.begin(), expected.end());

    const bool same = complete_ && pairs_ == expected;
    return {same, same ? "the same " + std::to_string(pairs_.size()) + " pairs" : "pairs differ"};
  }

 private:
  void find_pairs() {
    std::ranges::transform(exact_, boxes_.begin(),
                           [](const Aabb& box) { return round_outward(box, {}); });
    grid_.rebuild({{}, boxes_, classes_}, scratch_);
    complete_ = grid_.find_pairs({1}, Limits{}.max_candidates, scratch_, pairs_);
  }

  std::vector<Aabb> exact_;
  std::vector<detail::FloatBox> boxes_;
  std::vector<std::uint8_t> classes_;
  detail::Arena arena_{1};
  detail::Grid grid_;
  detail::GridScratch scratch_;
  detail::Buffer<detail::ItemPair> pairs_;
  bool complete_ = false;

  CgalBoxes cgal_;
  UniformGrid uniform_grid_;
  std::vector<IndexPair> brute_pairs_;
  const std::vector<IndexPair>* peer_pairs_ = nullptr;
};

Row race_cgal(const Run& run, const std::string& name, BoxContest& contest, double target) {
  const auto cutoff = fastest_of<std::ptrdiff_t>(
      {100, 250, 500, 1000, 2000, 4000, 8000}, [&](auto setting) { return contest.cgal(setting); });
  const auto ms = race({contest.foretick(), contest.cgal(cutoff)}, {run.rounds, runs_per_turn});
  return {.name = case_name("box pairs: " + name, box_count),
          .measured = ms[0],
          .baseline_name = "CGAL, cutoff " + std::to_string(cutoff),
          .baseline = ms[1],
          .target = target,
          .check = contest.compare_pairs(),
          .peers = {{"CGAL", ms[1]}}};
}

void race_plainer_ways(const Run& run, const std::string& name, BoxContest& contest) {
  const auto report = [&](const std::string& way, const Contender& other, Schedule schedule) {
    const auto ms = race({contest.foretick(), other}, schedule);
    run.report({.name = case_name("box pairs: " + name, box_count),
                .measured = ms[0],
                .baseline_name = way,
                .baseline = ms[1],
                .check = contest.compare_pairs()});
  };

  const auto cell_size = fastest_of<float>(
      {1, 1.5, 2, 3, 4, 6, 9, 16}, [&](float setting) { return contest.uniform_grid(setting); });
  report("one level, cells of " + rounded(cell_size), contest.uniform_grid(cell_size),
         {run.rounds, runs_per_turn});
  report("brute force", contest.brute_force(), {.rounds = 1});  // It takes seconds.
}

}  // namespace

void pairs_suite(const Run& run) {
  if (box_count > run.max_entities) {
    return;
  }

  BoxContest gas(workloads::gas(box_count));
  BoxContest clusters(workloads::clusters(box_count));
  BoxContest mixed(workloads::mixed(box_count));
  run.report(race_cgal(run, "gas", gas, 3));
  run.report(race_cgal(run, "clusters", clusters, 2.5));
  run.report(race_cgal(run, "mixed", mixed, 3));

  const auto ms = race({mixed.foretick(), gas.foretick()}, {run.rounds, runs_per_turn});
  run.report({.name = case_name("box pairs: mixed against gas", box_count),
              .measured = ms[0],
              .baseline_name = "gas",
              .baseline = ms[1],
              .figure = Figure::cost,
              .target = 1,
              .check = {mixed.compare_pairs().passed && gas.compare_pairs().passed,
                        "both against CGAL's pairs"}});
  race_plainer_ways(run, "mixed", mixed);
}

}  // namespace foretick::bench
