#include "world/stepper.hpp"

#include <algorithm>
#include <chrono>

#include "behavior/game_logic.hpp"
#include "dynamics/commit/commit.hpp"
#include "foretick/error.hpp"
#include "math/huge_pages.hpp"
#include "math/ownership.hpp"
#include "state/setback.hpp"
#include "world/perform_action.hpp"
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
  /// Lets go of the draft, which may be as large as the world.
  void seal(Record record) {
    changes = record >= Record::story ? draft->changes() : std::vector<Change>();
    draft.reset();
  }

  std::optional<Draft> draft;
  State state;                    ///< The draft, finished.
  std::vector<Load> loads;        ///< One to an entity, in id order.
  std::vector<IdPair> wakers{};   ///< The pairs for which sleepers were woken as it began.
  std::vector<Change> changes{};  ///< Those of the draft, once it is sealed.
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
      sums.back().path = load.path ? load.path : sums.back().path;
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

  const Rules& rules = draft.base().rules(input.rules);
  const StateScenery whole_world(input.state, rules);
  logic.run_behaviors({input.scenery != nullptr ? *input.scenery : whole_world, rules, input.limits,
                       input.state.tick, draft.size()},
                      draft, loads);
  State state = draft.finish();
  return {std::move(draft), std::move(state), summed_by_entity(std::move(loads))};
}

std::shared_ptr<Table> table_to_follow(const Table& table, Buffer<Kinetics>& spare) {
  auto next = std::make_shared<Table>();
  next->roster = table.roster;
  next->has_logic = table.has_logic;
  next->next_turn = table.next_turn;
  next->has_sensor_parts = table.has_sensor_parts;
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
  /// Sets the awake bodies on their first legs, and gives the table that those lead to.
  std::shared_ptr<Table> launch(const Opening& opening, const Rules& rules);

  /// Wakes the sleepers that the solver must have. Returns whether there were any.
  bool wake_sleepers(Opening& opening, const Limits& limits);

  void record(const TickInput& input, Opening& opening, const Findings& findings,
              TickResult& result);

  GameLogic logic;
  Bodies bodies;
  BodyGrid grid;
  Buffer<Pair> pairs;
  Survey survey;
  SolverStage solver;
  Sweeps sweeps;
  Islands islands;
  Sensing sensing;
  Commit commit;
  Recorder recorder;
  Buffer<Kinetics> spare_kinetics;
};

std::shared_ptr<Table> Stepper::Stages::launch(const Opening& opening, const Rules& rules) {
  std::shared_ptr<Table> next = table_to_follow(*opening.state.awake, spare_kinetics);
  bodies.begin_tick(opening.state, opening.loads, rules);
  grid.rebuild(bodies, next->kinetics);
  return next;
}

bool Stepper::Stages::wake_sleepers(Opening& opening, const Limits& limits) {
  if (opening.state.asleep->size() == 0) {
    return false;
  }
  grid.list_sleeper_pairs(limits.max_candidates, pairs);
  append(opening.wakers, survey.find_wakers(bodies, grid, pairs, limits));
  for (const IdPair ids : opening.wakers) {
    for (const EntityId id : {ids.a, ids.b}) {
      if (const EntityView entity = opening.draft->find(id); entity.kinetics->dormant) {
        opening.draft->put(*entity.copy());
      }
    }
  }
  if (!opening.wakers.empty()) {
    opening.state = opening.draft->finish();
  }
  return !opening.wakers.empty();
}

void Stepper::Stages::record(const TickInput& input, Opening& opening, const Findings& findings,
                             TickResult& result) {
  if (input.record >= Record::story) {
    result.story.openings = std::move(opening.changes);
    result.story.writes = PairList(logic.take_writes());
    result.story.reads = logic.take_reads();
    append(opening.wakers, logic.links());
    recorder.record_story(findings, opening.wakers, result.story);
  }
  if (input.record >= Record::footprints) {
    result.footprints = record_footprints(findings, result, std::exchange(grid.index(), {}));
  } else if (input.scenery != nullptr) {
    result.launches = record_launches(bodies);
  }
}

Stepper::Stepper() = default;
Stepper::~Stepper() = default;

TickResult Stepper::step(const TickInput& input) {
  if (!stages_) {
    stages_ = std::make_unique<Stages>();
  }
  Stages& stage = *stages_;
  const Limits& limits = input.limits;
  Stopwatch watch(input.stats);

  Opening opening = open_tick(input, stage.logic);
  const Rules& rules = opening.state.rules(input.rules);
  watch.lap(&StageTimes::commands);

  std::shared_ptr<Table> next = stage.launch(opening, rules);
  if (stage.wake_sleepers(opening, limits)) {
    next = stage.launch(opening, rules);
  }
  opening.seal(input.record);
  watch.lap(&StageTimes::grid);

  const std::size_t candidates = stage.grid.list_candidates(limits.max_candidates, stage.pairs);
  watch.lap(&StageTimes::pairs);

  stage.survey.run(stage.bodies, stage.grid, stage.pairs, limits);
  watch.lap(&StageTimes::narrowphase);

  stage.solver.solve(stage.bodies, stage.survey.blocks(), next->kinetics);
  stage.survey.take_impulses(stage.bodies);
  watch.lap(&StageTimes::solver);

  const SolvedTick solved{stage.bodies, stage.grid, stage.survey, stage.solver};
  stage.sweeps.run(solved, stage.grid, stage.pairs, limits);
  watch.lap(&StageTimes::narrowphase);

  const Findings findings{
      solved, stage.islands.resolve(solved, stage.sweeps.seeds(), limits.max_candidates),
      stage.sensing};
  stage.sensing.run(solved, findings.islands, stage.pairs, limits);
  watch.lap(&StageTimes::impacts);

  Committed committed = stage.commit.run(findings, next);
  take_setbacks(stage.solver.setbacks(), rules, committed.draft);
  stage.commit.add_events(
      committed.events,
      stage.logic.conclude(opening.state, committed.events, rules, committed.draft), stage.bodies);
  TickResult result{std::move(committed.draft).finish(), {}, {}};
  check_totals(result.state.size(), result.state.contact_count(), limits);
  check_joint_total(result.state.joints.size(), limits);
  watch.lap(&StageTimes::commit);

  if (input.stats != nullptr) {
    *input.stats = {stage.bodies.awake_count(),
                    stage.grid.index().grid().levels(),
                    candidates,
                    stage.sweeps.exact_tests(),
                    committed.touching_pairs,
                    stage.islands.count(),
                    input.stats->ms,
                    stage.solver.visits(),
                    stage.islands.visits(),
                    opening.state.joints.live.size()};
  }
  result.story.events = PairList(std::move(committed.events));
  stage.record(input, opening, findings, result);
  return result;
}

void Stepper::recycle(const State& state, std::vector<Event> events) {
  if (!stages_) {
    return;
  }
  stages_->commit.recycle(std::move(events));
  if (is_sole_owner(state.awake)) {
    stages_->spare_kinetics = std::move(const_cast<Table&>(*state.awake).kinetics);
  }
  if (is_sole_owner(state.live_contacts)) {
    stages_->commit.recycle(std::move(const_cast<ContactList&>(*state.live_contacts)).release());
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
