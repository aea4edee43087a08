#include "dynamics/solver/solver_stage.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"
#include "dynamics/contacts/burial.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t bodies_per_block = 512;

/// A straight leg to where the substeps led. The sweeps then treat it like any other.
void follow_motion(Leg& leg, const SolverMotion& motion, const Profile& profile, double sunk,
                   const Rules& rules) {
  Segment& segment = leg.segment;
  segment.velocity = motion.displacement / rules.dt;
  segment.acceleration = {};
  leg.drift = motion.velocity - segment.velocity;
  if (profile.inverse_inertia > 0) {
    segment.spin = motion.turn / rules.dt;
    segment.spin_acceleration = 0;
    leg.spin_drift = motion.spin - segment.spin;
  }
  leg.skin = skin_of_sunk(profile.measures(), sunk);
  end_at_departure(leg, profile.measures(), rules);
}

/// The footprint of a solved leg, if that reaches outside the one that the body was launched with.
std::optional<Footprint> escape_of(const Leg& solved, const Leg& free, const Profile& profile,
                                   const Rules& rules) {
  // A launch's footprint has a margin, and most stay well within that of where it started or led.
  const Segment& path = solved.segment;
  const auto way_from = [&](Vec2 velocity, double spin) {
    const double turning = profile.measures().is_disc ? 0 : std::abs(path.spin - spin);
    return (taxicab_length(path.velocity - velocity) + profile.whole().measures().reach * turning) *
           rules.dt;
  };
  const double sag = taxicab_length(free.segment.acceleration) * rules.dt * rules.dt / 2;
  const double way =
      std::min(way_from({}, 0), way_from(free.segment.velocity, free.segment.spin) + sag);
  if (free.segment.spin_acceleration == 0 && free.until == rules.dt &&
      way < 0.9 * search_margin(free, profile, rules)) {
    return std::nullopt;
  }

  const Footprint footprint = footprint_within(0, solved, profile);
  if (contains(footprint_of(free, profile, rules).box, footprint.box)) {
    return std::nullopt;
  }
  return footprint;
}

/// A belt may be too slow to tell from rest, and would never move what had fallen asleep on it.
void keep_awake_on_belts(const Bodies& bodies, std::span<const PairBlock> blocks,
                         std::span<Kinetics> next) {
  for (const PairBlock& block : blocks) {
    for (const Pair pair : block.on_belts) {
      for (const Body body : {pair.a, pair.b}) {
        if (bodies.is_awake(body) && bodies.profile(body).motion == Motion::dynamic) {
          next[body].calm_ticks = 0;
        }
      }
    }
  }
}

/// How deep a body has been pressed into the floors that it has not been spared.
double depth_in(std::span<const FloorContact> contacts) {
  double depth = 0;
  for (const FloorContact& each : contacts) {
    if (!each.is_withdrawn()) {
      depth = std::max(depth, -double{each.constraint().gap() + each.constraint().overlap});
    }
  }
  return depth;
}

}  // namespace

void SolverStage::solve(Bodies& bodies, std::span<PairBlock> blocks, std::span<Kinetics> next) {
  visits_ = 0;
  escapes_.clear();
  limbs_.clear();
  ran_ = !bodies.state().joints.live.empty() ||
         std::ranges::any_of(blocks, [](const PairBlock& block) { return !block.entries.empty(); });
  if (!ran_) {
    joints_.finish(bodies);
    return;
  }

  smooth_floors(bodies, blocks);
  number_members(bodies, blocks);
  fill_solver_input(bodies, blocks);
  limbs_.attach(bodies, members_, solver_bodies_, contacts_);
  motions_.resize(solver_bodies_.size());
  visits_ = solver_.solve(solver_bodies_, contacts_, bodies.rules().dt, motions_,
                          joints_.load(bodies, slots_));
  joints_.finish(bodies);
  limbs_.detach(solver_, motions_);

  places_.assign(slots_.size(), {});
  escapes_.run(
      bodies.awake_count(), Bodies::block_size,
      [&](Block block, std::vector<Escape>& escapes) { make_legs(bodies, block, next, escapes); });
  keep_awake_on_belts(bodies, blocks, next);
}

void SolverStage::smooth_floors(const Bodies& bodies, std::span<PairBlock> blocks) {
  floors_.clear();
  for (PairBlock& block : blocks) {
    for (const FloorEntry& floor : block.floors) {
      floors_.push_back({floor, &block});
    }
  }
  const auto body_of = [](const FloorContact& each) { return each.floor.body; };
  if (!std::ranges::is_sorted(floors_, {}, body_of)) {
    std::ranges::stable_sort(floors_, {}, body_of);
  }

  depths_.clear();
  for (auto first = floors_.begin(); first != floors_.end();) {
    const Body body = body_of(*first);
    const auto last = std::find_if(first, floors_.end(),
                                   [&](const FloorContact& each) { return body_of(each) != body; });
    if (!lead_out_if_buried(bodies, {first, last})) {
      withdraw_ghosts(bodies, {first, last});
    }
    depths_.emplace_back(body, depth_in({first, last}));
    first = last;
  }
}

// In the bodies' own order, so that the passes over either read the other from end to end.
void SolverStage::number_members(const Bodies& bodies, std::span<PairBlock> blocks) {
  const Body awake = bodies.awake_count();
  slots_.assign(awake + 1, 0);
  first_contacts_.clear();

  std::size_t count = 0;
  for (PairBlock& block : blocks) {
    if (!block.floors.empty()) {
      std::erase_if(block.entries,
                    [](const SolverEntry& entry) { return entry.contact == no_index; });
    }
    for (const SolverEntry& entry : block.entries) {
      slots_[std::min(entry.pair.a, awake)] = 1;
      slots_[std::min(entry.pair.b, awake)] = 1;
    }
    first_contacts_.push_back(std::exchange(count, count + block.entries.size()));
  }
  contacts_.resize(count);
  for (const JointGraph::Ends& ends : bodies.joint_graph().ends()) {
    for (const Body end : ends) {
      slots_[std::min(end, awake)] = 1;
    }
  }
  slots_.back() = 0;

  members_.assign(1, no_index);
  for (Body body = 0; body < awake; ++body) {
    if (slots_[body] != 0) {
      slots_[body] = static_cast<std::uint32_t>(members_.size());
      members_.push_back(body);
    }
  }

  sunk_.assign(members_.size(), 0);
  for (const auto& [body, depth] : depths_) {
    sunk_[slots_[body]] = depth;
  }
}

void SolverStage::fill_solver_input(const Bodies& bodies, std::span<PairBlock> blocks) {
  const Rules& rules = bodies.rules();
  const auto slot_of = [&](Body body) { return slots_[std::min(body, bodies.awake_count())]; };
  for_each_block(blocks.size(), 1, [&](Block block) {
    PairBlock& own = blocks[block.index];
    ConstraintRef* next = contacts_.data() + first_contacts_[block.index];
    for (const SolverEntry& entry : own.entries) {
      new (next++) ConstraintRef{entry.traits, &own.constraints[entry.contact],
                                 slot_of(entry.pair.a), slot_of(entry.pair.b)};
    }
  });

  solver_bodies_.resize(members_.size());
  solver_bodies_[0] = {};
  for_each_block(members_.size(), bodies_per_block, [&](Block block) {
    for (std::size_t slot = std::max<std::size_t>(block.begin, 1); slot < block.end; ++slot) {
      bodies.prefetch(members_[std::min(slot + 8, block.end - 1)]);
      Spare<MovingBody> spare;
      const MovingBody& member = bodies.moving(members_[slot], spare);
      const Segment& segment = member.leg.segment;
      const Profile& profile = *member.profile;
      new (&solver_bodies_[slot])
          SolverBody{segment.velocity,
                     segment.spin,
                     segment.acceleration,
                     segment.spin_acceleration,
                     profile.inverse_mass,
                     profile.inverse_inertia,
                     profile.measures().thickness,
                     dot(rules.up, to_world(segment.pose, profile.measures().centroid))};
    }
  });
}

void SolverStage::make_legs(Bodies& bodies, Block block, std::span<Kinetics> next,
                            std::vector<Escape>& escapes) {
  const Rules& rules = bodies.rules();
  constexpr Body lookahead = 8;
  for (auto body = static_cast<Body>(block.begin); body < block.end; ++body) {
    if (body + lookahead < block.end && slots_[body + lookahead] != 0) {
      bodies.prefetch<Intent::write>(body + lookahead);
      prefetch_whole<Intent::write>(next[body + lookahead]);
    }
    const std::uint32_t slot = slots_[body];
    const Profile& profile = bodies.awake_profile(body);
    if (slot == 0) {
      continue;
    }

    if (profile.motion == Motion::dynamic) {
      const auto [group, size] = solver_.membership_of(slot);
      const Cohort cohort = joins_cohort(profile, size, rules) ? group + 1 : no_cohort;
      bodies.set_cohort(body, cohort);
      places_[body] = {(profile.has_hit_rule ? no_cohort : cohort) & 0x7fffffffU,
                       size >= crowd_size};
    }
    if (!motions_[slot].pushed) {
      continue;
    }

    Leg& leg = bodies.leg_to_solve(body);
    const Leg free = leg;
    follow_motion(leg, motions_[slot], profile, sunk_[slot], rules);
    new (&next[body]) Kinetics(kinetics_after(bodies.kinetics(body), profile, leg, rules));
    if (const auto footprint = escape_of(leg, free, profile, rules)) {
      escapes.push_back({body, *footprint});
    }
  }
}

}  // namespace foretick::detail
