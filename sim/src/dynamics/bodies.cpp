#include "dynamics/bodies.hpp"

#include <algorithm>

#include "dynamics/calm.hpp"

namespace foretick::detail {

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
  solved_bodies_ = {};

  marks_.assign(awake_count(), 0);
  rotations_.resize(awake_count());
  for (const Load& load : loads) {
    marks_[state.awake->row_of(load.id)] = loaded;
  }

  index_.rebuild(awake_count(), middle_of(*state.awake), rules.torus, scratch_,
                 [&](std::size_t row) { return launch_one(static_cast<Body>(row), next[row]); });

  edge_bodies_.clear();
  sleepy_candidates_.clear();
  for (Body body = 0; body < awake_count(); ++body) {
    if (marks_[body] == 0) {
      continue;
    }
    if ((marks_[body] & at_edge) != 0) {
      edge_bodies_.push_back(body);
    }
    if ((marks_[body] & nearly_asleep) != 0) {
      sleepy_candidates_.push_back(body);
    }
  }
}

inline Leg Bodies::awake_free_leg(Body body) const {
  const EntityView self{awake_identities_ + body, awake_kinetics_ + body};
  const Profile& profile = self.profile();
  Leg leg = free_leg(self, profile.measures().is_disc ? Rotation{} : rotations_[body], *rules_);
  if ((marks_[body] & loaded) != 0) {
    const Load& load = *std::ranges::lower_bound(loads_, self.identity->id, {}, &Load::id);
    leg.segment.acceleration += profile.inverse_mass * load.force;
    leg.segment.spin_acceleration = profile.inverse_inertia * load.torque;
    if (load.path) {
      leg.drift = leg.segment.velocity - *load.path;
      leg.segment.velocity = *load.path;
      leg.skin = least_skin(profile.measures());
    }
  }
  return leg;
}

inline Footprint Bodies::launch_one(Body body, Kinetics& next) {
  constexpr Body lookahead = 8;
  prefetch_profile(std::min(body + lookahead, awake_count() - 1));

  const EntityView self{awake_identities_ + body, awake_kinetics_ + body};
  const Profile& profile = self.profile();
  if (!profile.measures().is_disc) {
    rotations_[body] = rotation_of(self.kinetics->angle);
  }
  if (is_sleepy(profile, self.kinetics->calm_ticks + 1, *rules_)) {
    marks_[body] |= nearly_asleep;
  }

  const Leg leg = awake_free_leg(body);
  next = kinetics_after(self, leg, *rules_);
  const Footprint footprint = footprint_of(leg, profile, *rules_);
  if (is_strictly_inside(rules_->interior, footprint.box) || profile.motion == Motion::fixed) {
    return footprint;
  }
  return launch_at_edge(body);
}

[[gnu::noinline]] Footprint Bodies::launch_at_edge(Body body) {
  marks_[body] |= at_edge;
  return footprint_of(first_leg(body), profile(body), *rules_);
}

[[gnu::flatten]] Leg Bodies::first_leg(Body body) const {
  if (is_wall(body)) {
    return {.segment = {.pose = {rules_->walls[body - first_wall_].position}}, .until = rules_->dt};
  }
  if (!is_awake(body)) {
    return free_leg(entity(body), pose_of(entity(body)).rotation, *rules_);
  }
  if ((marks_[body] & solved) != 0) {
    return solved_legs_[solved_slots_[body]];
  }

  Leg leg = awake_free_leg(body);
  if ((marks_[body] & at_edge) != 0) {
    end_at_departure(leg, profile(body).measures(), *rules_);
  }
  return leg;
}

void Bodies::replace_first_legs(std::span<const Body> bodies, std::span<const Leg> legs) {
  solved_bodies_ = bodies;
  solved_legs_ = legs;
  solved_slots_.resize(awake_count());
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    marks_[bodies[slot]] |= solved;
    solved_slots_[bodies[slot]] = slot;
  }
}

std::vector<Body> Bodies::driven_bodies() const {
  std::vector<Body> driven(solved_bodies_.begin(), solved_bodies_.end());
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

  for (const Body body : rules_->walls.empty() ? std::span<const Body>() : edge_bodies()) {
    found_walls_.clear();
    append_walls(footprint_of(first_leg(body), profile(body), *rules_).box, found_walls_);
    for (const Body wall : found_walls_) {
      other_pairs_.push_back({body, wall});
    }
  }

  if (!other_pairs_.empty()) {
    const auto in_id_order = [&](Pair x, Pair y) {
      return x.a != y.a ? id(x.a) < id(y.a) : id(x.b) < id(y.b);
    };
    std::ranges::sort(other_pairs_, in_id_order);
    found_pairs_.resize(pairs.size() + other_pairs_.size());
    std::ranges::merge(pairs, other_pairs_, found_pairs_.begin(), in_id_order);
    pairs.swap(found_pairs_);
  }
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

void Bodies::append_walls(const Aabb& box, std::vector<Body>& found) const {
  if (is_strictly_inside(rules_->interior, box)) {
    return;
  }
  Body body = first_wall_;
  for (const Wall& wall : rules_->walls) {
    const double nearest = std::min(dot(wall.inward, box.min), dot(wall.inward, box.max));
    if (nearest <= dot(wall.inward, wall.position)) {
      found.push_back(body);
    }
    ++body;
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
  query_from(*asleep_index_, first_asleep_);
  query_from(*fixed_index_, first_fixed_);
  append_walls(footprint.box, found);
}

}  // namespace foretick::detail
