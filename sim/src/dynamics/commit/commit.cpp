#include "dynamics/commit/commit.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t contacts_per_block = 1024;

/// Walks the held pairs in id order.
class HoldCursor {
 public:
  HoldCursor(const Narrowphase& narrowphase, IdPair first) : runs_(narrowphase.holds_from(first)) {}

  /// Moves on to a pair, and says whether it is held.
  bool reach(IdPair ids) {
    while (!runs_.empty() && ids_of(runs_.front().back()) < ids) {
      runs_ = runs_.subspan(1);
      place_ = 0;
    }
    while (!runs_.empty() && ids_of(runs_.front()[place_]) < ids) {
      ++place_;
    }
    return !runs_.empty() && ids_of(runs_.front()[place_]) == ids;
  }

 private:
  std::span<const std::span<const Hold>> runs_;
  std::size_t place_ = 0;
};

/// Writes the end states of the awake bodies that islands deflected, and lists the other last
/// island legs: those of the dead, and of sleepers.
void write_endings(const Bodies& bodies, const IslandResult& islands, std::span<Kinetics> next,
                   std::vector<const IslandLeg*>& others) {
  for (const Ending& ending : islands.endings) {
    if (bodies.is_awake(ending.body)) {
      prefetch_whole(next[ending.body]);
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
  for (const PairBlock& block : findings.narrowphase.surveyed()) {
    count += block.still_touching;
  }
  return count;
}

/// Whether a sleeper began the tick in contact with a static body. Whatever woke that body has
/// already woken the sleepers that it matters to.
bool lay_on_terrain(const Bodies& bodies, Pair pair) {
  return (bodies.profile(pair.a).motion == Motion::fixed ||
          bodies.profile(pair.b).motion == Motion::fixed) &&
         !contacts_between(bodies.state().live_contacts->items(), bodies.ids(pair)).empty();
}

}  // namespace

Committed Commit::run(const Findings& findings, std::shared_ptr<Table> awake) {
  const Bodies& bodies = findings.bodies;
  const State& start = bodies.state();
  early_events_.clear();
  late_events_.clear();

  follow_island_legs(findings, awake->kinetics);
  end_lost_contacts(findings);
  begin_held_contacts(findings);
  SharedContacts contacts = share(next_contacts(findings, awake->kinetics));

  const Table& moved = *awake;
  Draft draft({start.tick + 1, std::move(awake), start.asleep, start.fixed, std::move(contacts),
               start.dormant_contacts, start.joints});
  put_to_sleep(bodies, moved, draft);
  wake_disturbed(bodies, draft);
  remove_dead(bodies, draft);

  order_.clear();
  order_.add(start.notices);
  order_.add(early_events_);
  for (const IslandResult& island : findings.islands) {
    order_.add(island.events);
  }
  order_.add(late_events_);

  Committed committed{std::move(draft), order_.finish(start.tick, bodies.rules())};
  committed.touching_pairs = count_touching_pairs(findings, order_.begin_count());
  return committed;
}

void Commit::add_events(std::vector<Event>& events, std::span<const Event> more,
                        const Bodies& bodies) {
  if (!more.empty()) {
    order_.clear();
    order_.add(events);
    order_.add(more);
    events = order_.finish(bodies.state().tick, bodies.rules());
  }
}

void Commit::follow_island_legs(const Findings& findings, std::span<Kinetics> next) {
  const Bodies& bodies = findings.bodies;
  deflected_sleepers_.clear();
  deaths_.clear();
  dead_.clear();
  changes_.clear();

  const std::span<const IslandResult> islands = findings.islands;
  other_legs_.run(islands.size(), 1, [&](Block block, std::vector<const IslandLeg*>& others) {
    write_endings(bodies, islands[block.index], next, others);
  });
  for (const std::vector<const IslandLeg*>& others : other_legs_.outputs()) {
    for (const IslandLeg* island_leg : others) {
      if (island_leg->moving.leg.kind == LegKind::gone) {
        deaths_.push_back({island_leg->moving.leg.segment.start, island_leg->body});
      } else {
        deflected_sleepers_.push_back(island_leg);
      }
    }
  }
  for (const IslandResult& island : islands) {
    append(changes_, island.changes);
  }

  std::ranges::sort(changes_, {}, ids_of);
  std::ranges::sort(deaths_, {}, &Death::time);
  for (const Death& death : deaths_) {
    dead_.insert(death.body);
  }
}

/// A stored contact that the survey does not hold has parted, or is no longer allowed.
void Commit::end_lost_contacts(const Findings& findings) {
  const std::vector<Contact>& stored = findings.bodies.state().live_contacts->items();
  lost_.run(stored.size(), contacts_per_block, [&](Block block, std::vector<Event>& ends) {
    HoldCursor holds(findings.narrowphase, ids_of(stored[block.begin]));
    for (std::size_t i = block.begin; i < block.end; ++i) {
      const IdPair ids = ids_of(stored[i]);
      const bool is_repeat = i > 0 && ids_of(stored[i - 1]) == ids;
      if (!is_repeat && !is_wall(ids.b) && !holds.reach(ids)) {
        ends.push_back({.type = EventType::end, .a = ids.a, .b = ids.b});
      }
    }
  });
  for (const std::vector<Event>& ends : lost_.outputs()) {
    append(early_events_, ends);
  }
}

/// The solver only estimates when a contact began, which must not be after whatever ended it.
void Commit::begin_held_contacts(const Findings& findings) {
  beginners_.clear();
  for (const SweptBlock& block : findings.narrowphase.swept()) {
    for (const HeldBegin& begin : block.begins) {
      beginners_.insert(begin.pair.a);
      beginners_.insert(begin.pair.b);
    }
  }
  if (beginners_.size() == 0) {
    return;
  }

  first_restart_times_.assign(beginners_.size(), infinity);
  for (const IslandResult& island : findings.islands) {
    for (const IslandLeg& island_leg : island.island_legs) {
      const std::uint32_t number = beginners_.find(island_leg.body);
      if (number != no_index && island_leg.moving.leg.kind != LegKind::first) {
        double& time = first_restart_times_[number];
        time = std::min(time, island_leg.moving.leg.segment.start);
      }
    }
  }

  for (const SweptBlock& block : findings.narrowphase.swept()) {
    for (const HeldBegin& begin : block.begins) {
      const double latest = std::min(first_restart_times_[beginners_.find(begin.pair.a)],
                                     first_restart_times_[beginners_.find(begin.pair.b)]);
      Event& event = early_events_.emplace_back(begin.event);
      event.fraction = std::min(event.fraction, latest / findings.bodies.rules().dt);
    }
  }
}

std::vector<Contact> Commit::next_contacts(const Findings& findings, std::span<Kinetics> next) {
  const Bodies& bodies = findings.bodies;
  solid_pairs_.clear();
  touched_sleepers_.clear();

  std::size_t most = changes_.size();
  for (const SweptBlock& block : findings.narrowphase.swept()) {
    most += block.contacts.size();
  }
  std::vector<Contact> kept;
  kept.reserve(most);

  auto change = changes_.begin();
  const auto add_new_before = [&](IdPair ids) {
    for (; change != changes_.end() && ids_of(*change) < ids; ++change) {
      if (change->touching) {
        keep_contact(bodies, {change->a, change->b}, change->pair, next, kept);
      }
    }
  };
  for (const SweptBlock& block : findings.narrowphase.swept()) {
    for (auto first = block.contacts.begin(); first != block.contacts.end();) {
      add_new_before(ids_of(*first));
      const IdPair changed = change != changes_.end() ? ids_of(*change) : IdPair{id_limit, 0};
      const auto last = std::ranges::lower_bound(first, block.contacts.end(), changed, {}, ids_of);
      const auto ends = block.contact_ends.begin() + (first - block.contacts.begin());
      keep_contacts(bodies, {first, last}, {ends, ends + (last - first)}, next, kept);
      first = std::ranges::upper_bound(last, block.contacts.end(), changed, {}, ids_of);
    }
  }
  add_new_before({id_limit, 0});
  return kept;
}

/// Most of a heap's contacts need no second look, and each stretch of those is copied whole.
void Commit::keep_contacts(const Bodies& bodies, std::span<const Contact> contacts,
                           std::span<const ContactEnds> ends, std::span<Kinetics> next,
                           std::vector<Contact>& kept) {
  std::size_t copied = 0;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const auto [pair, are_awake_and_solid] = ends[i];
    if (are_awake_and_solid && deaths_.empty()) {
      solid_pairs_.push_back(pair);
      next[pair.a].resting = true;
      next[pair.b].resting = true;
    } else {
      append(kept, contacts.subspan(copied, i - copied));
      keep_contact(bodies, contacts[i], pair, next, kept);
      copied = i + 1;
    }
  }
  append(kept, contacts.subspan(copied));
}

void Commit::keep_contact(const Bodies& bodies, const Contact& contact, Pair pair,
                          std::span<Kinetics> next, std::vector<Contact>& kept) {
  const bool solid =
      bodies.is_wall(pair.b) || is_solid_pair(bodies.profile(pair.a), bodies.profile(pair.b));
  const double death = std::min(time_of_death(pair.a), time_of_death(pair.b));
  if (death == infinity) {
    kept.push_back(contact);
  } else if (late_events_.empty() || ids_of(late_events_.back()) != ids_of(contact)) {
    report_end(ids_of(contact), death / bodies.rules().dt);
  }
  if (!solid) {
    return;
  }

  if (death == infinity) {
    solid_pairs_.push_back(pair);
  }
  for (const Body body : {pair.a, pair.b}) {
    if (bodies.profile(body).motion != Motion::dynamic) {
      continue;
    }
    if (!bodies.is_awake(body)) {
      if (death != infinity || !lay_on_terrain(bodies, pair)) {
        touched_sleepers_.push_back(body);
      }
    } else if (death == infinity) {
      next[body].resting = true;
    } else {
      next[body].calm_ticks = 0;  // What it lay on is gone, though it has not begun to fall.
    }
  }
}

double Commit::time_of_death(Body body) const {
  const std::uint32_t number = deaths_.empty() ? no_index : dead_.find(body);
  if (number == no_index) {
    return infinity;
  }
  return deaths_[number].time;
}

void Commit::put_to_sleep(const Bodies& bodies, const Table& awake, Draft& draft) {
  for (const Body body : sleep_.find(bodies, awake.kinetics, solid_pairs_)) {
    Entity entity = *awake[body].copy();
    entity.kinetics.velocity = {};
    entity.kinetics.spin = 0;
    entity.kinetics.dormant = true;
    draft.put_quietly(std::move(entity));
  }
}

void Commit::wake_disturbed(const Bodies& bodies, Draft& draft) {
  for (const Body body : touched_sleepers_) {
    Entity entity = *bodies.entity(body).copy();
    entity.kinetics.resting = true;
    draft.put(std::move(entity));
  }
  for (const IslandLeg* island_leg : deflected_sleepers_) {
    Entity entity = *draft.find(bodies.id(island_leg->body)).copy();
    const bool resting = entity.kinetics.resting;
    const Measures& measures = bodies.profile(island_leg->body).measures();
    entity.kinetics = kinetics_on(island_leg->moving.leg, measures, bodies.rules().dt);
    entity.kinetics.resting = resting;
    draft.put(std::move(entity));
  }

  // Only now, so that waking has spread along them.
  for (const PairChange& change : changes_) {
    if (!change.touching && !bodies.is_awake(change.pair.a) && !bodies.is_awake(change.pair.b)) {
      draft.end_contact(ids_of(change));
    }
  }
}

void Commit::remove_dead(const Bodies& bodies, Draft& draft) {
  for (const Death& death : deaths_) {
    for (const IdPair ended : draft.remove(bodies.id(death.body))) {
      report_end(ended, death.time / bodies.rules().dt);
    }
  }
}

void Commit::report_end(IdPair ids, double fraction) {
  if (!is_wall(ids.b)) {
    late_events_.push_back({.type = EventType::end, .a = ids.a, .b = ids.b, .fraction = fraction});
  }
}

}  // namespace foretick::detail
