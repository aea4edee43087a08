#include "dynamics/solver/solver_stage.hpp"

#include <algorithm>

#include "dynamics/bodies/calm.hpp"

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

bool escapes(const Leg& solved, const Leg& free, const Profile& profile, const Rules& rules) {
  // A resting body's footprint has a margin, and most stay well within that.
  const double way = taxicab_length(solved.segment.velocity) +
                     profile.measures().reach * std::abs(solved.segment.spin);
  if (free.skin > 0 && solved.segment.spin_acceleration == 0 &&
      way * rules.dt < 0.9 * contact_margin(profile, rules)) {
    return false;
  }

  Leg path = solved;
  path.skin = 0;  // The margin for contacts was needed only where the tick began.
  return !contains(footprint_of(free, profile, rules).box, footprint_of(path, profile, rules).box);
}

}  // namespace

void SolverStage::solve(Bodies& bodies, std::span<PairBlock> blocks, std::span<Kinetics> next) {
  ran_ = std::ranges::any_of(blocks, [](const PairBlock& block) { return !block.offers.empty(); });
  if (!ran_) {
    return;
  }

  find_footings(bodies, blocks);
  mark_members(bodies, blocks);
  number_members();
  fill_solver_input(bodies, blocks);
  motions_.resize(members_.size());
  solver_.solve(solver_bodies_, contacts_, bodies.rules().dt, motions_);
  escaped_.run(
      bodies.awake_count(), Bodies::block_size,
      [&](Block block, std::vector<Body>& escaped) { make_legs(bodies, block, next, escaped); });
}

void SolverStage::find_footings(const Bodies& bodies, std::span<PairBlock> blocks) {
  const auto is_dynamic = [&](Body body) { return bodies.profile(body).motion == Motion::dynamic; };
  footings_.clear();
  for (PairBlock& block : blocks) {
    for (const auto& [manifold, pair, is_anchored] : block.offers) {
      if (is_anchored) {
        footings_.push_back({is_dynamic(pair.a) ? pair.a : pair.b, &block.manifolds[manifold]});
      }
    }
  }
  std::ranges::stable_sort(footings_, {}, &Footing::body);

  depths_.clear();
  for (auto first = footings_.begin(); first != footings_.end();) {
    const auto last = std::find_if(first, footings_.end(),
                                   [&](const Footing& other) { return other.body != first->body; });
    depths_.emplace_back(first->body, drop_ghost_contacts(bodies, {first, last}));
    first = last;
  }
}

void SolverStage::mark_members(const Bodies& bodies, std::span<PairBlock> blocks) {
  // The last element takes the marks of all that are dormant.
  const Body awake = bodies.awake_count();
  slots_.assign(awake + 1, 0);
  first_contacts_.clear();

  std::size_t count = 0;
  for (PairBlock& block : blocks) {
    std::erase_if(block.offers, [&](const PairBlock::Offer& offer) {
      return offer.is_anchored && !block.manifolds[offer.manifold].for_solver;
    });
    for (const PairBlock::Offer& offer : block.offers) {
      slots_[std::min(offer.pair.a, awake)] = 1;
      slots_[std::min(offer.pair.b, awake)] = 1;
    }
    first_contacts_.push_back(std::exchange(count, count + block.offers.size()));
  }
  slots_.pop_back();
  contacts_.resize(count);
}

// In the bodies' own order, so that the passes over either read the other from end to end.
void SolverStage::number_members() {
  members_.assign(1, no_index);
  for (Body body = 0; body < slots_.size(); ++body) {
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
  const auto slot_of = [&](Body body) { return bodies.is_awake(body) ? slots_[body] : 0; };
  for_each_block(blocks.size(), 1, [&](Block block) {
    ContactRef* next = contacts_.data() + first_contacts_[block.index];
    for (const PairBlock::Offer& offer : blocks[block.index].offers) {
      const std::span<HeldManifold> manifolds = blocks[block.index].manifolds;
      prefetch_whole(manifolds[std::min<std::size_t>(offer.manifold + 8, manifolds.size() - 1)]
                         .contact.overlap);
      SolverContact& contact = manifolds[offer.manifold].contact;
      contact.a = slot_of(offer.pair.a);
      contact.b = slot_of(offer.pair.b);
      std::construct_at(next++, contact, bodies.rules().dt);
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
      solver_bodies_[slot] = {segment.velocity,     segment.spin,
                              segment.acceleration, segment.spin_acceleration,
                              profile.inverse_mass, profile.inverse_inertia};
    }
  });
}

void SolverStage::make_legs(Bodies& bodies, Block block, std::span<Kinetics> next,
                            std::vector<Body>& escaped) const {
  const Rules& rules = bodies.rules();
  for (auto body = static_cast<Body>(block.begin); body < block.end; ++body) {
    const std::uint32_t slot = slots_[body];
    if (slot == 0 || !motions_[slot].pushed) {
      continue;
    }

    const Profile& profile = bodies.profile(body);
    Leg& leg = bodies.leg_to_solve(body);
    const Leg free = leg;
    follow_motion(leg, motions_[slot], profile, sunk_[slot], rules);
    new (&next[body]) Kinetics(kinetics_after(bodies.kinetics(body), profile, leg, rules));
    if (escapes(leg, free, profile, rules)) {
      escaped.push_back(body);
    }
  }
}

}  // namespace foretick::detail
