#include "dynamics/impacts/island.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"
#include "math/sort.hpp"
#include "math/stop.hpp"

namespace foretick::detail {

void IslandOutput::clear() {
  runs.clear();
  claims.clear();
  proxies.clear();
  endings.clear();
  island_legs.clear();
  events.clear();
  changes.clear();
  pushes.clear();
  visits = 0;
}

// Most islands are one impact between two bodies, so a block needs a little over a power of two of
// each, and lists that grew by doubling would be almost half empty.
void IslandOutput::reserve_for(std::size_t islands) {
  const std::size_t usual = 5 * islands / 2;
  proxies.reserve(usual);
  endings.reserve(usual);
  island_legs.reserve(usual);
  events.reserve(usual);
}

void IslandOutput::close_run(std::uint32_t island, std::uint32_t round) {
  new (room_at_end(runs)) Run{island,        round,          island_legs.size(), endings.size(),
                              events.size(), changes.size(), pushes.size()};
}

void Island::run(const SolvedTick& tick, std::span<const Seed* const> seeds, Admit admit,
                 IslandOutput& output) {
  const Bodies& bodies = tick.bodies;
  tick_ = &tick;
  bodies_ = &bodies;
  output_ = &output;
  member_numbers_.clear();
  members_.clear();
  pair_numbers_.clear();
  pairs_.clear();
  queue_.clear();
  leg_boxes_.reset(bodies.rules().torus);
  leg_bodies_.clear();

  for (const Seed* seed : seeds) {
    expect(*seed);
  }
  if (!play_queue(admit)) {
    return;
  }

  for (const Member& self : members_) {
    if (self.island_leg != no_index) {
      sum_up(self);
    }
  }
  for (const PairState& state : pairs_) {
    if (state.relation.touching != state.touched_at_first) {
      const IdPair ids = bodies.ids(state.pair);
      output.changes.push_back({ids.a, ids.b, state.pair, state.relation.touching});
    }
  }
}

void Island::sum_up(const Member& self) {
  Aabb box;
  for (const IslandLeg* island_leg = &output_->island_legs[self.island_leg]; island_leg != nullptr;
       island_leg = previous_of(island_leg)) {
    box = merged(box, island_leg->box);
  }
  const Profile& profile = *self.moving.profile;
  new (room_at_end(output_->proxies)) PathProxy{{box, &profile.filter}, self.island_leg};

  const Leg& leg = self.moving.leg;
  Ending& ending = *new (room_at_end(output_->endings)) Ending{
      bodies_->is_awake(self.body)
          ? kinetics_after(bodies_->kinetics(self.body), profile, leg, bodies_->rules())
          : Kinetics{},
      self.body, leg.kind == LegKind::gone};
  if (self.count.is_collapsing()) {
    ending.kinetics.company = Company::crowd;
  }
}

bool Island::play_queue(Admit admit) {
  while (!queue_.empty()) {
    poll_stop();
    const EventQueue::Pending& next = queue_.pop();
    if (next.versions != versions_of(next.seed.pair)) {
      continue;
    }
    const Seed seed = next.seed;
    if (!enlist(seed.pair.a, admit) || !enlist(seed.pair.b, admit) || !play(seed, admit)) {
      return false;
    }
  }
  return true;
}

void Island::expect(const Seed& seed) {
  queue_.push(seed, bodies_->ids(seed.pair), versions_of(seed.pair));
}

EventQueue::Versions Island::versions_of(Pair pair) const {
  if (members_.empty() && pairs_.empty()) {
    return {};
  }
  const auto legs_of = [&](Body body) {
    const std::uint32_t number = member_numbers_.find(body);
    return number == no_index ? 0 : members_[number].count.legs;
  };
  const std::uint32_t number = pair_numbers_.find(key_of(pair));
  return {legs_of(pair.a), legs_of(pair.b), number == no_index ? 0 : pairs_[number].changes};
}

bool Island::enlist(Body body, Admit admit) {
  if (!bodies_->can_change(body) || !member_numbers_.insert(body).second) {
    return true;
  }
  Member& self = members_.emplace_back();
  self.body = body;
  self.count = {};
  self.island_leg = no_index;
  self.box = no_index;
  self.has_respawned = false;
  bodies_->copy_moving(body, self.moving);
  return admit(body);
}

Island::Member* Island::member(Body body) {
  const std::uint32_t number = member_numbers_.find(body);
  return number == no_index ? nullptr : &members_[number];
}

const MovingBody& Island::moving(Body body, Spare<MovingBody>& spare) const {
  const std::uint32_t number = member_numbers_.find(body);
  return number == no_index ? bodies_->moving(body, spare) : members_[number].moving;
}

Relation Island::relation(Pair pair) const {
  const std::uint32_t number = pairs_.empty() ? no_index : pair_numbers_.find(key_of(pair));
  return number == no_index ? tick_->survey.first_relation(*bodies_, pair)
                            : pairs_[number].relation;
}

void Island::set_relation(Pair pair, Relation changed) {
  const bool was_touching = relation(pair).touching;
  const auto [number, is_new] = pair_numbers_.insert(key_of(pair));
  if (is_new) {
    pairs_.push_back({pair, was_touching});
  }
  changed.struck = changed.struck || pairs_[number].relation.struck;
  pairs_[number].relation = changed;
  ++pairs_[number].changes;
}

Leg& Island::next_leg(Body body, double time, LegKind kind) {
  MovingBody& self = member(body)->moving;
  restart(self.leg, self.profile->measures(), time, kind);
  return self.leg;
}

void Island::start_leg(Member& self) {
  const Rules& rules = bodies_->rules();
  Leg& leg = self.moving.leg;
  const Profile& profile = *self.moving.profile;
  ++self.count.legs;
  if (leg.cohort != no_cohort && !keeps_cohort(tick_->solver.company_of(self.body))) {
    leg.cohort = no_cohort;
  }

  leg.until = leg.kind == LegKind::gone ? leg.segment.start : rules.dt;
  Footprint footprint = footprint_of(leg, profile, rules);
  if (leg.kind != LegKind::gone && !is_strictly_inside(rules.interior, footprint.box)) {
    end_at_departure(leg, profile.measures(), rules);
    footprint = footprint_of(leg, profile, rules);
  }
  add_leg(self, footprint);
}

void Island::add_leg(Member& self, const Footprint& footprint) {
  Buffer<IslandLeg>& island_legs = output_->island_legs;
  const Leg& leg = self.moving.leg;
  if (self.island_leg != no_index) {
    island_legs[self.island_leg].end = leg.segment.start;
    island_legs[self.island_leg].is_last = false;
  }
  const std::size_t back = self.island_leg == no_index ? 0 : island_legs.size() - self.island_leg;
  self.island_leg = island_legs.size();
  new (room_at_end(island_legs))
      IslandLeg{self.body, self.moving, footprint.box, leg.until, static_cast<std::uint32_t>(back)};
  index_leg(self, footprint);
}

// A body that keeps being struck gets a box that its next legs will mostly fit in, so that its
// neighbours do not find it once for each.
void Island::index_leg(Member& self, Footprint footprint) {
  if (self.box != no_index && contains(leg_boxes_.box_of(self.box), footprint.box)) {
    return;
  }
  constexpr std::uint32_t legs_of_a_rattle = 3;
  if (self.count.legs >= legs_of_a_rattle) {
    footprint.box = inflated(footprint.box, self.moving.profile->measures().thickness / 2);
  }
  self.box = static_cast<std::uint32_t>(leg_bodies_.size());
  leg_boxes_.add(footprint);
  leg_bodies_.push_back(self.body);
}

[[gnu::noinline]] void Island::look_ahead(Body body, std::span<const Body> except) {
  const Rules& rules = bodies_->rules();
  const Member& self = *member(body);
  const Leg& leg = self.moving.leg;
  const Profile& profile = *self.moving.profile;
  if (leg.kind == LegKind::gone) {
    return;
  }

  // The end of a very fast leg may be rounded down so far that its footprint stops short of the
  // edge.
  const Footprint footprint{output_->island_legs[self.island_leg].box, &profile.filter};
  if (leg.until < rules.dt || !is_strictly_inside(rules.interior, footprint.box)) {
    if (const auto departure = departure_of(leg, profile.measures(), rules)) {
      expect(departure_seed(body, departure->time));
    }
  }
  look_around(self, footprint, except);
}

void Island::look_around(const Member& self, const Footprint& footprint,
                         std::span<const Body> except) {
  found_.clear();
  leg_boxes_.query(footprint, found_);
  for (Body& item : found_) {
    item = leg_bodies_[item];
  }
  tick_->grid.query(footprint, found_);

  output_->visits += found_.size();

  const bool has_cohort = self.moving.leg.cohort != no_cohort;
  std::size_t count = 0;
  for (const Body other : found_) {
    const bool is_left_out = other == self.body || (count > 0 && other == found_[0]) ||
                             (has_cohort && tick_->solver.has_left_to_itself({self.body, other}));
    if (!is_left_out) {
      bodies_->prefetch(other);
      found_[count++] = other;
    }
  }
  auto others = std::span(found_).first(count);
  if (count > 2) {
    unstable_sort(others);
    others = {others.begin(), std::ranges::unique(others).begin()};
  }

  for (const Body other : others) {
    if (std::ranges::find(except, other) == except.end() &&
        (bodies_->is_wall(other) || bodies_->may_meet(self.body, other))) {
      look_ahead_of_pair(bodies_->pair_of(self.body, other));
    }
  }
}

void Island::look_ahead_of_pair(Pair pair) {
  std::array<Spare<MovingBody>, 2> spares;
  const MovingBody& a = moving(pair.a, spares[0]);
  const MovingBody& b = moving(pair.b, spares[1]);
  if (a.leg.kind == LegKind::gone || b.leg.kind == LegKind::gone) {
    return;
  }
  const auto encounter = next_encounter(a, b, relation(pair), bodies_->rules());
  if (encounter && (encounter->is_deadly || !is_ridden(*bodies_, pair)) &&
      (kind_of(a, b) != PairKind::passive || versions_of(pair)[2] < max_changes_of_a_pair)) {
    expect({.pair = pair, .encounter = *encounter});
  }
}

}  // namespace foretick::detail
