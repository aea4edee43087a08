#include "world/stepper.hpp"

#include <algorithm>
#include <chrono>

#include "behavior/game_logic.hpp"
#include "dynamics/commit/commit.hpp"
#include "foretick/error.hpp"
#include "math/huge_pages.hpp"
#include "math/ownership.hpp"
#include "world/recorder.hpp"

namespace foretick::detail {
namespace {

/// Times the stages, if anyone asked.
class Stopwatch {
 public:
  explicit Stopwatch(StepStats* stats) : times_(stats != nullptr ? &stats->ms : nullptr) {
    if (times_ != nullptr) {
      *times_ = {};
      last_ = Clock::now();
    }
  }

  void lap(double StageTimes::*stage) {
    if (times_ != nullptr) {
      const Clock::time_point now = Clock::now();
      times_->*stage += Milliseconds(now - std::exchange(last_, now)).count();
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  StageTimes* times_;
  Clock::time_point last_;
};

/// A state after its tick's commands and behaviours.
struct Opening {
  State state;
  std::vector<Load> loads;  ///< One to an entity, in id order.
  std::vector<Change> changes;
};

std::vector<Load> summed_by_entity(std::vector<Load> loads) {
  std::ranges::stable_sort(loads, {}, &Load::id);
  std::vector<Load> sums;
  for (const Load& load : loads) {
    if (sums.empty() || sums.back().id != load.id) {
      sums.push_back(load);
    } else {
      sums.back().force += load.force;
      sums.back().torque += load.torque;
    }
  }
  return sums;
}

Opening open_tick(const TickInput& input, GameLogic& logic) {
  Draft draft(input.state);
  std::vector<Load> loads;
  for (const CheckedAction* action : input.actions) {
    perform_or_skip(*action, input.rules, draft, loads);
  }

  const StateScenery whole_world(input.state, input.rules);
  logic.run_behaviors({input.scenery != nullptr ? *input.scenery : whole_world, input.rules,
                       input.limits, input.state.tick, draft.size()},
                      draft, loads);
  return {draft.finish(), summed_by_entity(std::move(loads)),
          input.record == Record::events ? std::vector<Change>() : draft.changes()};
}

std::shared_ptr<Table> table_to_follow(const Table& table, Buffer<Kinetics>& spare) {
  auto next = std::make_shared<Table>();
  next->roster = table.roster;
  next->has_logic = table.has_logic;
  if (table.size() <= spare.capacity() && spare.capacity() <= 2 * table.size()) {
    next->kinetics = std::move(spare);
  }
  spare = Buffer<Kinetics>();
  reserve_for_random_access(next->kinetics, table.size());
  next->kinetics.resize(table.size());
  return next;
}

void check_total(const char* limit_name, const char* what, std::size_t total, std::size_t limit) {
  if (total > limit) {
    throw Error(ErrorCode::limit_exceeded, limit_name,
                "the world would hold " + std::to_string(total) + " " + what +
                    ", and the limit is " + std::to_string(limit));
  }
}

}  // namespace

struct Stepper::Stages {
  GameLogic logic;
  Bodies bodies;
  Buffer<Pair> pairs;
  Narrowphase narrowphase;
  Islands islands;
  Commit commit;
  Recorder recorder;
};

Stepper::Stepper() = default;
Stepper::~Stepper() = default;

TickResult Stepper::step(const TickInput& input) {
  if (!stages_) {
    stages_ = std::make_unique<Stages>();
  }
  auto& [logic, bodies, pairs, narrowphase, islands, commit, recorder] = *stages_;
  const std::size_t pair_limit = input.limits.max_candidates;
  Stopwatch watch(input.stats);

  Opening opening = open_tick(input, logic);
  watch.lap(&StageTimes::commands);

  const std::shared_ptr<Table> next = table_to_follow(*opening.state.awake, spare_kinetics_);
  bodies.launch(opening.state, opening.loads, input.rules, next->kinetics);
  watch.lap(&StageTimes::grid);

  const std::size_t candidates = bodies.list_candidates(pair_limit, pairs);
  watch.lap(&StageTimes::pairs);

  narrowphase.survey_pairs(bodies, pairs, input.limits);
  watch.lap(&StageTimes::narrowphase);

  narrowphase.solve_resting(bodies, next->kinetics);
  watch.lap(&StageTimes::solver);

  narrowphase.sweep_pairs(bodies, pairs, input.limits);
  watch.lap(&StageTimes::narrowphase);

  const Findings findings{bodies, narrowphase, islands.resolve(bodies, narrowphase, pair_limit)};
  watch.lap(&StageTimes::impacts);

  Committed committed = commit.run(findings, next);
  commit.add_events(committed.events,
                    logic.conclude(opening.state, committed.events, input.rules, committed.draft),
                    bodies);
  TickResult result{committed.draft.finish(), {}, {}};
  check_totals(result.state.size(), result.state.contact_count(), input.limits);
  check_joint_total(result.state.joints.size(), input.limits);
  watch.lap(&StageTimes::commit);

  if (input.stats != nullptr) {
    *input.stats = {bodies.awake_count(),
                    bodies.index().grid().levels(),
                    candidates,
                    narrowphase.exact_tests(),
                    committed.touching_pairs,
                    islands.count(),
                    input.stats->ms};
  }

  result.story.events = PairList(std::move(committed.events));
  if (input.record >= Record::story) {
    result.story.openings = std::move(opening.changes);
    result.story.writes = PairList(logic.take_writes());
    result.story.reads = logic.take_reads();
    recorder.record_story(findings, logic.links(), result.story);
  }
  if (input.record >= Record::footprints) {
    result.footprints = record_footprints(findings, result, std::exchange(bodies.index(), {}));
  }
  return result;
}

void Stepper::recycle(const SharedTable& awake, std::vector<Event> events) {
  stages_->commit.recycle(std::move(events));
  if (is_sole_owner(awake)) {
    spare_kinetics_ = std::move(const_cast<Table&>(*awake).kinetics);
  }
}

void check_totals(std::size_t entities, std::size_t contacts, const Limits& limits) {
  check_total("max_entities", "entities", entities, limits.max_entities);
  check_total("max_contacts", "contacts", contacts, limits.max_contacts);
}

void check_joint_total(std::size_t joints, const Limits& limits) {
  check_total("max_joints", "joints", joints, limits.max_joints);
}

}  // namespace foretick::detail
