#include "crowds/rows.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "crowds/stages.hpp"

namespace foretick::bench {
namespace {

/// Where only the slowest tick counts, it is that of a blow, and the debris then flies by chance.
Row slowest_tick_row(const Contest& contest, const Showing& own, const Showing& box2d) {
  Check check = compare_crowds(own.work, box2d.work,
                               {.height = contest.targets.mean.has_value(), .overlap = true});
  if (contest.targets.mean) {
    check.detail = "as for the mean tick";
  }
  return {.name = "slowest tick: " + contest.name,
          .measured = own.slowest_ms(),
          .baseline_name = box2d.engine,
          .baseline = box2d.slowest_ms(),
          .figure = Figure::cost,
          .target = contest.targets.slowest,
          .check = check};
}

/// Chipmunk lets deep heaps sag, so its height is a standard only where there is a target.
Row chipmunk_row(const Contest& contest, const Showing& own, const Showing& chipmunk) {
  const Likeness likeness{.height = contest.targets.chipmunk.has_value()};
  return {.name = "step: " + contest.name,
          .measured = own.mean_ms(),
          .baseline_name = chipmunk.engine,
          .baseline = chipmunk.mean_ms(),
          .target = contest.targets.chipmunk,
          .check = compare_crowds(own.work, chipmunk.work, likeness)};
}

Row unopposed_row(const Contest& contest, const Showing& own) {
  return {.name = "slowest tick: " + contest.name,
          .measured = own.slowest_ms(),
          .baseline_name = "the mean tick",
          .baseline = own.mean_ms(),
          .figure = Figure::cost,
          .check = {own.work.lost == 0, std::to_string(own.work.lost) + " lost"}};
}

std::vector<PeerTime> mean_peer_times(const Playthrough& outcome) {
  std::vector<PeerTime> times;
  for (const auto* peer : {&outcome.chipmunk, &outcome.box2d}) {
    if (*peer) {
      times.push_back({(*peer)->engine, (*peer)->mean_ms()});
    }
  }
  return times;
}

std::vector<Row> contest_rows(const Contest& contest, const Playthrough& outcome) {
  std::vector<Row> rows;
  if (contest.targets.mean && outcome.box2d) {
    rows.push_back(mean_tick_row(contest, outcome));
  }
  if (contest.targets.mean && outcome.chipmunk) {
    rows.push_back(chipmunk_row(contest, outcome.own, *outcome.chipmunk));
  }
  if (!rows.empty()) {
    rows.front().peers = mean_peer_times(outcome);
  }

  rows.push_back(outcome.box2d ? slowest_tick_row(contest, outcome.own, *outcome.box2d)
                               : unopposed_row(contest, outcome.own));
  return rows;
}

double geometric_mean(std::span<const Row> rows, double Row::*value) {
  double sum = 0;
  for (const Row& row : rows) {
    sum += std::log(row.*value);
  }
  return std::exp(sum / static_cast<double>(rows.size()));
}

}  // namespace

void report_contest(const Contest& contest, const Playthrough& outcome, const Run& run) {
  std::ranges::for_each(contest_rows(contest, outcome), run.report);
  if (run.stages != nullptr) {
    print_stages(*run.stages, outcome, contest.untimed_ticks);
  }
}

Row mean_tick_row(const Contest& contest, const Playthrough& outcome) {
  return {.name = "step: " + contest.name,
          .measured = outcome.own.mean_ms(),
          .baseline_name = outcome.box2d->engine,
          .baseline = outcome.box2d->mean_ms(),
          .figure = Figure::cost,
          .target = contest.targets.mean,
          .check = compare_crowds(outcome.own.work, outcome.box2d->work,
                                  {.height = true, .overlap = true})};
}

Row geometric_mean_row(std::span<const Row> rows) {
  const auto alike = std::ranges::count_if(rows, [](const Row& row) { return row.check.passed; });
  return {.name = "step: geometric mean of the crowds",
          .measured = geometric_mean(rows, &Row::measured),
          .baseline_name = rows.front().baseline_name,
          .baseline = geometric_mean(rows, &Row::baseline),
          .figure = Figure::cost,
          .check = {alike == std::ssize(rows),
                    "in " + std::to_string(alike) + " of " + std::to_string(rows.size())}};
}

}  // namespace foretick::bench
