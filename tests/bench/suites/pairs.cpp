#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <variant>

#include "broadphase/grid.hpp"
#include "math/parallel.hpp"
#include "peers/cgal_boxes.hpp"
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

/// The boxes of one workload, for both contenders. CGAL is handed them already rounded, and need
/// not sort its pairs.
class BoxContest {
 public:
  explicit BoxContest(const Workload& workload) {
    for (const EntitySpec& entity : under_way(workload).entities) {
      exact_.push_back(swept_bounds(entity, workload.settings.tick_rate));
      const detail::FloatBox box = round_outward(exact_.back(), {});
      cgal_.add(box.min_x, box.min_y, box.max_x, box.max_y);
    }

    boxes_.resize(exact_.size());
    classes_.resize(exact_.size());
    items_.resize(exact_.size());
    std::iota(items_.begin(), items_.end(), 0);
  }

  Contender foretick() {
    return {[this] { arena_.run([this] { find_pairs(); }); }};
  }

  Contender cgal(std::ptrdiff_t cutoff) {
    return {.run = [this, cutoff] { cgal_pairs_ = &cgal_.find_pairs(cutoff); },
            .prepare = [this] { cgal_.reset(); }};
  }

  std::ptrdiff_t best_cutoff() {
    constexpr std::array<std::ptrdiff_t, 7> cutoffs{100, 250, 500, 1000, 2000, 4000, 8000};
    std::vector<Contender> contenders(cutoffs.size());
    std::ranges::transform(cutoffs, contenders.begin(), [&](auto cutoff) { return cgal(cutoff); });

    const auto ms = race(contenders, {.rounds = 3});
    return cutoffs[static_cast<std::size_t>(std::ranges::min_element(ms) - ms.begin())];
  }

  /// Compares what each contender found last.
  [[nodiscard]] Check compare_pairs() const {
    detail::Buffer<detail::ItemPair> expected;
    for (const auto& [a, b] : *cgal_pairs_) {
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
    grid_.rebuild({{}, boxes_, classes_, items_}, scratch_);
    complete_ = grid_.find_pairs({1}, Limits{}.max_candidates, scratch_, pairs_);
  }

  std::vector<Aabb> exact_;
  std::vector<detail::FloatBox> boxes_;
  std::vector<std::uint8_t> classes_;
  std::vector<std::uint32_t> items_;
  detail::Arena arena_{1};
  detail::Grid grid_;
  detail::GridScratch scratch_;
  detail::Buffer<detail::ItemPair> pairs_;
  bool complete_ = false;

  CgalBoxes cgal_;
  const std::vector<IndexPair>* cgal_pairs_ = nullptr;
};

Row race_cgal(const Run& run, const std::string& name, BoxContest& contest, double target) {
  const std::ptrdiff_t cutoff = contest.best_cutoff();
  const auto ms = race({contest.foretick(), contest.cgal(cutoff)}, {run.rounds, runs_per_turn});
  return {.name = case_name("box pairs: " + name, box_count),
          .measured = ms[0],
          .baseline_name = "CGAL, cutoff " + std::to_string(cutoff),
          .baseline = ms[1],
          .target = target,
          .check = contest.compare_pairs()};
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
}

}  // namespace foretick::bench
