#include "dynamics/commit/commit.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

/// Writes the end states of the awake bodies that islands deflected, and lists the other last
/// island legs: those of the dead, and of sleepers.
void write_endings(const Bodies& bodies, const IslandResult& islands, std::span<Kinetics> next,
                   std::vector<const IslandLeg*>& others) {
  for (const Ending& ending : islands.endings) {
    if (bodies.is_awake(ending.body)) {
      prefetch_whole<Intent::write>(next[ending.body]);
    }
  }

  bool any_other = false;
  for (const Ending& ending : islands.endings) {
    if (bodies.is_awake(ending.body)) {
      next[ending.body] = ending.kinetics;
    }
    any_other = any_other || ending.is_gone || !bodies.is_awake(ending.body);
  }

  for (const IslandLeg& island_leg :
       any_other ? islands.island_legs : std::span<const IslandLeg>()) {
    if (island_leg.moving.leg.kind == LegKind::gone ||
        (island_leg.is_last && !bodies.is_awake(island_leg.body))) {
      others.push_back(&island_leg);
    }
  }
}

std::size_t count_touching_pairs(const Findings& findings, std::size_t begun) {
  std::size_t count = begun;
  for (const PairBlock& block : findings.survey.blocks()) {
    count += block.still_touching;
  }
  return count;
}

}  // namespace

Committed Commit::run(const Findings& findings, std::shared_ptr<Table> awake) {
  const Bodies& bodies = findings.bodies;
  const State& start = bodies.state();
  early_events_.clear();
  late_events_.clear();

  follow_island_legs(findings, awake->kinetics);
  report_surveyed_events(findings);
  std::vector<Contact> contacts =
      contacts_.build(findings, changes_, deaths_, awake->kinetics, late_events_);
  loads_.gather(findings.islands);
  loads_.add_to(bodies, contacts);
  loads_.report(findings, deaths_, late_events_);
  findings.sensing.add_overlaps_to(contacts);

  const Table& moved = *awake;
  Draft draft({.tick = start.tick + 1,
               .awake = std::move(awake),
               .asleep = start.asleep,
               .fixed = start.fixed,
               .live_contacts = share(std::move(contacts)),
               .dormant_contacts = findings.sensing.taken_from(start.dormant_contacts),
               .joints = findings.solver.joints().next(),
               .amended_rules = start.amended_rules});
  put_to_sleep(findings, moved, draft);
  wake_disturbed(bodies, draft);
  break_joints(findings.solver.joints().broken(), start, draft, late_events_);
  remove_dead(bodies, draft);

  order_.clear();
  order_.add_labelled(start.notices);
  order_.add(early_events_);
  for (const IslandResult& island : findings.islands) {
    order_.add(island.events);
  }
  order_.add(findings.sensing.events());
  order_.add(late_events_);

  Committed committed{std::move(draft), order_.finish(start, bodies.rules())};
  committed.touching_pairs = count_touching_pairs(findings, order_.begin_count());
  return committed;
}

void Commit::add_events(std::vector<Event>& events, std::span<const Event> more,
                        const Bodies& bodies) {
  if (!more.empty()) {
    order_.clear();
    order_.add_labelled(events);
    order_.add_labelled(more);
    events = order_.finish(bodies.state(), bodies.rules());
  }
}

void Commit::follow_island_legs(const Findings& findings, std::span<Kinetics> next) {
  const Bodies& bodies = findings.bodies;
  deflected_sleepers_.clear();
  deaths_.clear();
  changes_.clear();

  const std::span<const IslandResult> islands = findings.islands;
  other_legs_.run(islands.size(), 1, [&](Block block, std::vector<const IslandLeg*>& others) {
    write_endings(bodies, islands[block.index], next, others);
  });
  for (const std::vector<const IslandLeg*>& others : other_legs_.outputs()) {
    for (const IslandLeg* island_leg : others) {
      if (island_leg->moving.leg.kind == LegKind::gone) {
        deaths_.add(island_leg->body, island_leg->moving.leg.segment.start);
      } else {
        deflected_sleepers_.push_back(island_leg);
      }
    }
  }
  for (const IslandResult& island : islands) {
    append(changes_, island.changes);
  }

  unstable_sort(changes_, {}, ids_of);
  deaths_.finish();
}

/// The solver only estimates when a contact began, which must not be after whatever ended it.
void Commit::report_surveyed_events(const Findings& findings) {
  const std::span<const PairBlock> blocks = findings.survey.blocks();
  for (const PairBlock& block : blocks) {
    append(early_events_, block.ends);
  }
  if (std::ranges::all_of(blocks, [](const PairBlock& block) { return block.begins.empty(); })) {
    return;
  }

  // A body's island legs are in time order.
  restarted_.clear();
  first_restart_times_.clear();
  for (const IslandResult& island : findings.islands) {
    for (const IslandLeg& later : island.island_legs) {
      if (later.back == 0 && restarted_.insert(later.body).second) {
        first_restart_times_.push_back(later.moving.leg.segment.start);
      }
    }
  }
  const auto first_restart_of = [&](Body body) {
    const std::uint32_t number = restarted_.find(body);
    return number == no_index ? infinity : first_restart_times_[number];
  };

  for (const PairBlock& block : blocks) {
    for (const PairEvent& begin : block.begins) {
      const double latest =
          std::min(first_restart_of(begin.pair.a), first_restart_of(begin.pair.b));
      Event& event = early_events_.emplace_back(begin.event);
      event.fraction = std::min(event.fraction, latest / findings.bodies.rules().dt);
    }
  }
}

void Commit::put_to_sleep(const Findings& findings, const Table& awake, Draft& draft) {
  for (const Body body : sleep_.find(findings.bodies, awake.kinetics, contacts_.solid_pairs())) {
    Entity entity = *awake[body].copy();
    entity.kinetics.velocity = {};
    entity.kinetics.spin = 0;
    entity.kinetics.dormant = true;
    draft.put_quietly(std::move(entity));
  }
}

void Commit::wake_disturbed(const Bodies& bodies, Draft& draft) {
  for (const Body body : contacts_.touched_sleepers()) {
    Entity entity = *bodies.entity(body).copy();
    entity.kinetics.resting = true;
    entity.kinetics.company = std::max(entity.kinetics.company, Company::few);
    draft.put(std::move(entity));
  }
  for (const IslandLeg* island_leg : deflected_sleepers_) {
    Entity entity = *draft.find(bodies.id(island_leg->body)).copy();
    const Kinetics before = entity.kinetics;
    const Measures& measures = bodies.profile(island_leg->body).measures();
    entity.kinetics = kinetics_on(island_leg->moving.leg, measures, bodies.rules().dt);
    entity.kinetics.resting = before.resting;
    entity.kinetics.company = before.company;
    draft.put(std::move(entity));
  }

  // Only now, so that waking has spread along them.
  for (const PairChange& change : changes_) {
    if (!bodies.are_dormant(change.pair)) {
      continue;
    }
    if (change.touching && deaths_.time_of(change.pair) == infinity) {
      draft.begin_contact(ids_of(change));
    } else {
      draft.end_contact(ids_of(change));
    }
  }
}

void Commit::remove_dead(const Bodies& bodies, Draft& draft) {
  for (const Deaths::Death& death : deaths_.in_order()) {
    for (const Event& end : draft.remove(bodies.id(death.body))) {
      late_events_.emplace_back(end).fraction = death.time / bodies.rules().dt;
    }
  }
}

}  // namespace foretick::detail
