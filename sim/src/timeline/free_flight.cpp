#include "timeline/free_flight.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"
#include "dynamics/contacts/culling.hpp"

namespace foretick::detail {
namespace {

bool has_only_few_that_fly(const State& state) {
  const Table& awake = *state.awake;
  return awake.size() > 0 && awake.size() <= FreeFlight::most_bodies && !awake.has_logic &&
         state.live_contacts->items().empty() && state.joints.live.empty() &&
         state.notices.empty() && state.departed.empty();
}

}  // namespace

std::optional<State> FreeFlight::run(const State& start, const Rules& rules, Tick until) {
  if (rules.torus || !has_only_few_that_fly(start)) {
    return std::nullopt;
  }
  start_ = &start;
  rules_ = &rules;
  now_ = start.awake->kinetics;
  next_.resize(now_.size());
  for (Outskirts& outskirts : std::span(outskirts_).first(now_.size())) {
    outskirts.region = {};
  }

  const Tick last = std::min({until, start.asleep->next_turn, start.fixed->next_turn});
  Tick tick = start.tick;
  for (; tick < last && fly_one_tick(); ++tick) {
    now_.swap(next_);
  }
  if (tick == start.tick) {
    return std::nullopt;
  }

  auto awake = std::make_shared<Table>(*start.awake);
  std::ranges::copy(now_, awake->kinetics.begin());
  State end = start;
  end.tick = tick;
  end.awake = std::move(awake);
  return end;
}

// Each value is made in its place or in registers: a copy would wait for its narrow stores.
[[gnu::flatten]] bool FreeFlight::fly_one_tick() {
  const Rules& rules = *rules_;
  for (std::size_t row = 0; row < now_.size(); ++row) {
    const Profile& profile = body(row).profile();
    const Rotation turn = profile.measures().is_disc ? Rotation{} : rotation_of(now_[row].angle);
    const Leg leg = free_leg(body(row), turn, rules);

    new (&next_[row]) Kinetics(kinetics_after(now_[row], profile, leg, rules));
    new (&footprints_[row]) Footprint(footprint_of(leg, profile, rules));
    if (leans(leg) || is_sleepy(profile, next_[row].calm_ticks, rules) || !stays_clear(row)) {
      return false;
    }
  }
  return true;
}

/// Of the edges, of what is dormant, and of the awake rows before it.
bool FreeFlight::stays_clear(std::size_t row) {
  const Footprint& footprint = footprints_[row];

  // The cull allows neither for sensor parts, nor for a sleeper that a joint holds.
  const auto may_meet = [&](EntityView other) {
    return may_pair(*footprint.filter, other.profile().filter) &&
           (!start_->joints.empty() || body(row).profile().has_sensor_parts ||
            other.profile().has_sensor_parts ||
            cull_free_legs(body(row), other, *rules_) != CullResult::never_meet);
  };

  for (std::size_t earlier = 0; earlier < row; ++earlier) {
    if (overlaps(footprints_[earlier].box, footprint.box) && may_meet(body(earlier))) {
      return false;
    }
  }

  if (!contains(outskirts_[row].region, footprint.box)) {
    look_ahead(row, footprint);
  }
  return is_strictly_inside(rules_->interior, footprint.box) &&
         std::ranges::none_of(outskirts_[row].obstacles, [&](const Obstacle& obstacle) {
           return overlaps(obstacle.box, footprint.box) && may_meet(obstacle.entity);
         });
}

[[gnu::noinline]] void FreeFlight::look_ahead(std::size_t row, const Footprint& footprint) {
  constexpr double ticks_ahead = 8;
  const Aabb later = shifted(footprint.box, (ticks_ahead * rules_->dt) * now_[row].velocity);

  Outskirts& outskirts = outskirts_[row];
  outskirts.region = inflated(merged(footprint.box, later), body(row).profile().measures().reach);
  outskirts.obstacles.clear();
  for (const Table* table : {start_->asleep.get(), start_->fixed.get()}) {
    found_.clear();
    index_of(*table, *rules_).query({outskirts.region, footprint.filter}, found_);
    for (const std::uint32_t item : found_) {
      outskirts.obstacles.push_back({standing_footprint((*table)[item]).box, (*table)[item]});
    }
  }
}

}  // namespace foretick::detail
