#include "dynamics/bodies/bodies.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"
#include "dynamics/bodies/coasting.hpp"
#include "math/huge_pages.hpp"

namespace foretick::detail {
namespace {

/// Merges two sorted lists. It gallops, so the comparisons follow the length of `few`.
template <class Less>
void merge_few_into(Buffer<Pair>& pairs, std::span<const Pair> few, const Less& less) {
  auto left = static_cast<std::ptrdiff_t>(pairs.size());
  pairs.resize(pairs.size() + few.size());

  auto to = pairs.end();
  for (std::size_t next = few.size(); next-- > 0;) {
    const Pair pair = few[next];
    const auto last = pairs.begin() + left;
    std::ptrdiff_t stride = 1;
    while (stride < left && less(pair, last[-stride])) {
      stride *= 4;
    }
    const auto first = std::upper_bound(last - std::min(stride, left), last, pair, less);
    to = std::copy_backward(first, last, to);
    *--to = pair;
    left = first - pairs.begin();
  }
}

}  // namespace

template <class Visit>
void Bodies::for_each_wall(const Aabb& box, const Visit& visit) const {
  if (is_strictly_inside(rules_->interior, box)) {
    return;
  }
  Body body = first_wall_;
  for (const Wall& wall : rules_->walls) {
    const double nearest = std::min(dot(wall.inward, box.min), dot(wall.inward, box.max));
    if (nearest <= dot(wall.inward, wall.position)) {
      visit(body);
    }
    ++body;
  }
}

void Bodies::launch(const State& state, std::span<const Load> loads, const Rules& rules,
                    std::span<Kinetics> next) {
  state_ = &state;
  rules_ = &rules;
  loads_ = loads;
  awake_identities_ = state.awake->roster->data();
  awake_kinetics_ = state.awake->kinetics.data();
  asleep_index_ = &index_of(*state.asleep, rules);
  fixed_index_ = &index_of(*state.fixed, rules);
  first_asleep_ = static_cast<Body>(state.awake->size());
  first_fixed_ = first_asleep_ + static_cast<Body>(state.asleep->size());
  first_wall_ = first_fixed_ + static_cast<Body>(state.fixed->size());

  write_briefs(*state.awake);
  marks_.assign(awake_count(), 0);
  stored_numbers_.resize(awake_count());
  for (const Load& load : loads) {
    marks_[state.awake->row_of(load.id)] = loaded;
  }

  notes_.resize(block_count(awake_count(), block_size));
  index_.rebuild_by_blocks(
      awake_count(), middle_of(*state.awake), rules.torus, scratch_,
      [&](Block block, BodyIndex::Writer writer) { launch_block(block, writer, next); });

  sleepy_candidates_.clear();
  for (const Notes& notes : notes_) {
    append(sleepy_candidates_, notes.nearly_asleep);
  }
}

void Bodies::write_briefs(const Table& awake) {
  if (briefed_roster_.lock() == awake.roster) {
    return;
  }
  briefed_roster_.reset();
  briefs_.clear();
  reserve_for_random_access(briefs_, awake.size());
  briefs_.resize(awake.size());
  for_each_block(awake.size(), 4 * block_size, [&](Block block) {
    for (std::size_t row = block.begin; row < block.end; ++row) {
      briefs_[row] = {awake_identities_[row].id, awake_identities_[row].profile.get()};
    }
  });
  briefed_roster_ = awake.roster;
}

void Bodies::launch_block(Block block, BodyIndex::Writer writer, std::span<Kinetics> next) {
  Notes& notes = notes_[block.index];
  notes.moving_bodies.clear();
  notes.at_edge.clear();
  notes.nearly_asleep.clear();
  notes.solved.clear();
  notes.wall_pairs.clear();

  const CoastRules coasting(*rules_);
  const PackedVec least = pack(rules_->interior.min);
  const PackedVec most = pack(rules_->interior.max);
  const auto try_to_coast = [&](Body body, const Kinetics& now, const Profile& profile) {
    const Coast coast(now, profile, coasting);
    const PackedVec room = lane_min(coast.low() - least, most - coast.high());
    if (std::min(room[0], room[1]) <= 0 || !coast.ends_moving()) [[unlikely]] {
      return false;
    }
    writer.store(body, coast.low(), coast.high(), profile.filter);
    coast.finish(now, coasting.dt[0], next[body]);
    return true;
  };

  // Those that cannot coast wait for a second loop, so that the first has no call to make.
  constexpr std::size_t lookahead = 20;
  std::array<Body, block_size> others;
  std::size_t other_count = 0;
  const std::uint8_t* marks = marks_.data();
  const Brief* briefs = briefs_.data();
  const Kinetics* kinetics = awake_kinetics_;
  for (std::size_t row = block.begin; row < block.end; ++row) {
    if (row + lookahead < block.end) {
      __builtin_prefetch(briefs[row + lookahead].profile);
      __builtin_prefetch(&kinetics[row + lookahead]);
      __builtin_prefetch(&next[row + lookahead], 1);
    }
    const auto body = static_cast<Body>(row);
    const Profile& profile = *briefs[row].profile;
    if (marks[row] != 0 || !may_coast(kinetics[row], profile) ||
        !try_to_coast(body, kinetics[row], profile)) [[unlikely]] {
      others[other_count++] = body;
    }
  }

  for (const Body body : std::span(others).first(other_count)) {
    writer.store(body, launch_one(body, next[body]));
  }
}

[[gnu::noinline, gnu::flatten]] Footprint Bodies::launch_one(Body body, Kinetics& next) {
  const Kinetics& now = kinetics(body);
  const Profile& profile = *briefs_[body].profile;
  marks_[body] |= now.resting ? not_coasting | resting : not_coasting;
  if (is_sleepy(profile, now.calm_ticks + 1, *rules_)) {
    notes_[body / block_size].nearly_asleep.push_back(body);
  }

  // A leg that is seldom read, and that the state alone gives, is not worth its memory.
  Spare<MovingBody> spare;
  if ((marks_[body] & (resting | loaded)) != 0) {
    store_moving(body);
  } else {
    make_moving(body, spare.value);
  }
  MovingBody& launched =
      is_stored(body) ? notes_[body / block_size].moving_bodies.back() : spare.value;
  if ((marks_[body] & loaded) != 0) {
    apply_load(launched);
  }
  new (&next) Kinetics(kinetics_after(now, profile, launched.leg, *rules_));

  const Footprint footprint = footprint_of(launched.leg, profile, *rules_);
  if (is_strictly_inside(rules_->interior, footprint.box) || profile.motion == Motion::fixed) {
    return footprint;
  }
  return launch_at_edge(body, is_stored(body) ? launched : store_moving(body));
}

[[gnu::noinline]] Footprint Bodies::launch_at_edge(Body body, MovingBody& self) {
  Notes& notes = notes_[body / block_size];
  marks_[body] |= at_edge;
  notes.at_edge.push_back(body);
  end_at_departure(self.leg, self.profile->measures(), *rules_);

  const Footprint footprint = footprint_of(self.leg, *self.profile, *rules_);
  for_each_wall(footprint.box, [&](Body wall) { notes.wall_pairs.push_back({body, wall}); });
  return footprint;
}

void Bodies::apply_load(MovingBody& self) const {
  const Load& load = *std::ranges::lower_bound(loads_, self.id, {}, &Load::id);
  Leg& leg = self.leg;
  leg.segment.acceleration += self.profile->inverse_mass * load.force;
  leg.segment.spin_acceleration = self.profile->inverse_inertia * load.torque;
  if (load.path) {
    leg.drift = leg.segment.velocity - *load.path;
    leg.segment.velocity = *load.path;
    leg.skin = least_skin(self.profile->measures());
  }
}

EntityView Bodies::dormant_entity(Body body) const {
  return body < first_fixed_ ? (*state_->asleep)[body - first_asleep_]
                             : (*state_->fixed)[body - first_fixed_];
}

[[gnu::flatten]] void Bodies::make_moving(Body body, MovingBody& made) const {
  if (is_wall(body)) {
    const Wall& wall = rules_->walls[body - first_wall_];
    made = {wall.id, &wall.profile, {.segment = {.pose = {wall.position}}, .until = rules_->dt}};
    return;
  }
  const Kinetics& now = is_awake(body) ? kinetics(body) : *dormant_entity(body).kinetics;
  made.id = id(body);
  made.profile = &profile(body);
  const Rotation rotation = made.profile->measures().is_disc ? Rotation{} : rotation_of(now.angle);
  set_free_leg(made.leg, now, *made.profile, rotation, *rules_);
}

MovingBody& Bodies::store_moving(Body body) {
  Buffer<MovingBody>& moving_bodies = notes_[body / block_size].moving_bodies;
  marks_[body] |= stored;
  stored_numbers_[body] = static_cast<std::uint16_t>(moving_bodies.size());
  make_moving(body, *static_cast<MovingBody*>(room_at_end(moving_bodies)));
  return moving_bodies.back();
}

Leg& Bodies::leg_to_solve(Body body) {
  Notes& notes = notes_[body / block_size];
  MovingBody& self =
      is_stored(body) ? notes.moving_bodies[stored_numbers_[body]] : store_moving(body);
  marks_[body] |= solved;
  notes.solved.push_back(body);
  return self.leg;
}

std::vector<Body> Bodies::driven_bodies() const {
  std::vector<Body> driven;
  for (const Notes& notes : notes_) {
    append(driven, notes.solved);
  }
  for (const Load& load : loads_) {
    const Body body = state_->awake->row_of(load.id);
    if ((marks_[body] & solved) == 0) {
      driven.push_back(body);
    }
  }
  return driven;
}

std::size_t Bodies::list_candidates(std::size_t limit, Buffer<Pair>& pairs) {
  index_.find_pairs(limit, scratch_, pairs);
  if (index_.needs_filtering()) {
    std::erase_if(pairs, [&](Pair pair) {
      return !may_pair(profile(pair.a).filter, profile(pair.b).filter);
    });
  }

  other_pairs_.clear();
  append_dormant_pairs(*state_->asleep, first_asleep_, limit);
  append_dormant_pairs(*state_->fixed, first_fixed_, limit);
  const std::size_t between_entities = pairs.size() + other_pairs_.size();

  const auto in_id_order = [&](Pair x, Pair y) {
    return x.a != y.a ? has_lower_id(x.a, y.a) : has_lower_id(x.b, y.b);
  };
  const bool any_dormant = !other_pairs_.empty();
  for (const Notes& notes : notes_) {
    append(other_pairs_, notes.wall_pairs);
  }
  if (any_dormant) {
    std::ranges::sort(other_pairs_, in_id_order);
  }
  merge_few_into(pairs, other_pairs_, in_id_order);
  return between_entities;
}

void Bodies::append_dormant_pairs(const Table& table, Body first, std::size_t limit) {
  index_.find_pairs_with(index_of(table, *rules_), limit, scratch_, found_pairs_);
  for (const ItemPair found : found_pairs_) {
    if (may_pair(profile(found.a).filter, table[found.b].profile().filter)) {
      other_pairs_.push_back(pair_of(found.a, first + found.b));
    }
  }
}

void Bodies::prefetch_around(Pair pair, GridPart part) const {
  if (is_large() && coasts(pair.a) && coasts(pair.b)) {
    const auto box_of = [&](Body body) {
      return inflated({kinetics(body).position, kinetics(body).position},
                      profile(body).coasting_reach);
    };
    index_.prefetch({merged(box_of(pair.a), box_of(pair.b))}, part);
  }
}

void Bodies::query(const Footprint& footprint, std::vector<Body>& found) const {
  const auto query_from = [&](const BodyIndex& index, Body first) {
    const std::size_t known = found.size();
    index.query(footprint, found);
    for (Body& row : std::span(found).subspan(known)) {
      row += first;
    }
  };
  index_.query(footprint, found);
  if (first_asleep_ != first_wall_) {
    query_from(*asleep_index_, first_asleep_);
    query_from(*fixed_index_, first_fixed_);
  }
  for_each_wall(footprint.box, [&](Body wall) { found.push_back(wall); });
}

}  // namespace foretick::detail
