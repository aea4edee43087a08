#include <vector>

#include "crowds/cases.hpp"
#include "crowds/rows.hpp"
#include "suites/suites.hpp"

namespace foretick::bench {
namespace {

/// Adds the contest's mean tick against Box2D's to `means`, if it has that row.
void run_contest(const Contest& contest, const Run& run, std::vector<Row>& means) {
  const Playthrough outcome = hold(contest, run);
  report_contest(contest, outcome, run);
  if (contest.targets.mean && outcome.box2d) {
    means.push_back(mean_tick_row(contest, outcome));
  }
}

void run_pile(const Run& run, std::vector<Row>& means) {
  if (run.wants("pile") && heap_size <= run.max_entities) {
    run_contest(pile_contest(run), run, means);
  }
}

}  // namespace

void pile_suite(const Run& run) {
  std::vector<Row> means;
  run_pile(run, means);
}

void crowds_suite(const Run& run) {
  std::vector<Row> means;
  for (const workloads::NamedCrowd& named : workloads::crowds) {
    if (!run.wants(named.name)) {
      continue;
    }
    const Contest contest = crowd_contest(named, run);
    if (contest.crowd.workload.entities.size() <= run.max_entities) {
      run_contest(contest, run, means);
    }
  }
  run_pile(run, means);

  if (means.size() > 1) {
    // The whole table has `pile` in place of `collapse`, and only the whole has a target.
    Row row = geometric_mean_row(means);
    if (means.size() == workloads::crowds.size()) {
      row.target = 1;
    }
    run.report(row);
  }
}

}  // namespace foretick::bench
