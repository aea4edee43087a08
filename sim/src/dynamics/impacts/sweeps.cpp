#include "dynamics/impacts/sweeps.hpp"

#include <algorithm>
#include <atomic>

#include "state/flood.hpp"

namespace foretick::detail {
namespace {

/// The furthest that any point of one body can move relative to the other in the tick.
double relative_motion(const MovingBody& a, const MovingBody& b, double dt) {
  const auto sweep_of_turn = [&](const MovingBody& moving) {
    const Segment& segment = moving.leg.segment;
    const Measures& measures = moving.profile->measures();
    if (measures.is_disc || !turns(segment)) {
      return 0.0;
    }
    return measures.reach * (std::abs(segment.spin) + std::abs(segment.spin_acceleration) * dt / 2);
  };
  const double speed = length(a.leg.segment.velocity - b.leg.segment.velocity) +
                       length(a.leg.segment.acceleration - b.leg.segment.acceleration) * dt / 2;
  return (speed + sweep_of_turn(a) + sweep_of_turn(b)) * dt;
}

bool needs_sweep(const Hold& hold, const MovingBody& a, const MovingBody& b, double dt) {
  if (!hold.solid) {
    return true;
  }
  double clearance = hold.clearance;
  if (hold.touching && (hold.firm || restitution_of(a, b) == 0)) {
    clearance = sinking_allowance(thickness_of(a, b), std::max(-clearance, 0.0));
  }
  return relative_motion(a, b, dt) >= clearance;
}

Contact contact_of(const Hold& hold, const HeldManifold& manifold) {
  const SolverContact& solved = manifold.contact;
  Contact contact{hold.a,           hold.b,         manifold.piece_a,
                  manifold.piece_b, solved.overlap, solved.spring_depth};
  for (std::uint32_t i = 0; i < solved.count; ++i) {
    const WarmStart warm = solved.points[i].warm;
    contact.impulses[i] = {manifold.features[i], warm.normal, warm.tangent};
  }
  return contact;
}

/// When in the tick a manifold's gap closes, as a fraction.
double closing_fraction(const HeldManifold& manifold, double dt) {
  const SolverContact& contact = manifold.contact;
  const double gap =
      std::min(contact.points[0].separation, contact.points[contact.count - 1].separation);
  if (gap <= 0) {
    return 0;
  }
  return gap < manifold.approach * dt ? gap / (manifold.approach * dt) : 1;
}

void take_solver_results(const Bodies& bodies, const PairBlock& block, Hold& hold,
                         SweptBlock& output) {
  const std::span<const HeldManifold> manifolds = block.manifolds_of(hold);
  const auto impulse_of = [](const HeldManifold& manifold) { return manifold.contact.impulse; };
  double impulse = 0;
  for (const HeldManifold& manifold : manifolds) {
    impulse += impulse_of(manifold);
  }

  const bool overlapped = hold.touching;
  hold.touching = overlapped || impulse > 0;
  if (!hold.touching) {
    return;
  }
  if (!hold.was_touching) {
    const HeldManifold& main = *std::ranges::max_element(manifolds, {}, impulse_of);
    const double fraction = overlapped ? 0 : closing_fraction(main, bodies.rules().dt);
    output.begins.push_back(
        {hold.pair, begin_event(ids_of(hold), fraction, main.point, main.contact.normal, impulse)});
  }

  for (const HeldManifold& manifold : manifolds) {
    new (room_at_end(output.contacts)) Contact(contact_of(hold, manifold));
  }
  if (manifolds.empty()) {
    output.contacts.push_back({hold.a, hold.b});
  }
  const auto is_awake_and_dynamic = [&](Body body) {
    return bodies.is_awake(body) && bodies.profile(body).motion == Motion::dynamic;
  };
  const bool is_plain =
      hold.solid && is_awake_and_dynamic(hold.pair.a) && is_awake_and_dynamic(hold.pair.b);
  while (output.contact_ends.size() < output.contacts.size()) {
    new (room_at_end(output.contact_ends)) ContactEnds{hold.pair, is_plain};
  }
}

void append_departure(const Bodies& bodies, Body body, Buffer<Seed>& seeds) {
  Spare<MovingBody> spare;
  const MovingBody& self = bodies.moving(body, spare);
  if (const auto departure = departure_of(self.leg, self.profile->measures(), bodies.rules())) {
    seeds.push_back({Seed::Kind::departure, {body, body}, {.time = departure->time}});
  }
}

}  // namespace

void SweptBlock::clear() {
  pairs.clear();
  seeds.clear();
  contacts.clear();
  contact_ends.clear();
  begins.clear();
  exact_tests = 0;
}

void Narrowphase::survey_pairs(const Bodies& bodies, std::span<const Pair> pairs,
                               const Limits& limits) {
  std::atomic<std::size_t> held = 0;
  surveyed_.run(pairs.size(), pairs_per_block, [&](Block block, PairBlock& output) {
    survey(bodies, pairs.subspan(block.begin, block.end - block.begin), limits, output);
    check_meetings(held += std::max(output.holds.size(), output.manifolds.size()), limits);
  });

  hold_runs_.clear();
  for (const PairBlock& block : surveyed()) {
    if (!block.holds.empty()) {
      hold_runs_.emplace_back(block.holds);
    }
  }
}

void Narrowphase::sweep_pairs(const Bodies& bodies, const BodyGrid& grid, const SolverStage& solver,
                              std::span<const Pair> pairs, const Limits& limits) {
  grid_ = &grid;
  solver_ = &solver;
  std::atomic<std::size_t> encounters = 0;
  swept_.run(pairs.size(), pairs_per_block, [&](Block block, SweptBlock& output) {
    sweep_block(bodies, pairs.subspan(block.begin, block.end - block.begin),
                surveyed_.outputs()[block.index], output);
    check_meetings(encounters += output.seeds.size(), limits);
  });
  list_seeds(bodies);
}

void Narrowphase::sweep_block(const Bodies& bodies, std::span<const Pair> pairs, PairBlock& block,
                              SweptBlock& output) const {
  const Rules& rules = bodies.rules();
  const bool any_solved = solver_->ran();
  output.pairs.resize(pairs.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Pair pair = pairs[i];
    const bool was_pushed =
        any_solved && !(bodies.flies_freely(pair.a) && bodies.flies_freely(pair.b));
    output.pairs[count] = pair;
    count += !block.never_meets[i] || was_pushed ? 1U : 0U;
  }
  output.pairs.resize(count);

  auto next_hold = block.holds.begin();
  for (std::size_t i = 0; i < output.pairs.size(); ++i) {
    prefetch_ahead(bodies, output.pairs, i);
    const Pair pair = output.pairs[i];
    std::array<Spare<MovingBody>, 2> spares;
    const MovingBody& a = bodies.moving(pair.a, spares[0]);
    const MovingBody& b = bodies.moving(pair.b, spares[1]);

    Relation relation;
    if (next_hold != block.holds.end() && next_hold->pair == pair) {
      Hold& hold = *next_hold++;
      prefetch_whole((&hold)[std::min<std::ptrdiff_t>(8, block.holds.end() - next_hold)]);
      if (hold.first_manifold + 4 < block.manifolds.size()) {
        prefetch_whole(block.manifolds[hold.first_manifold + 4]);
      }
      take_solver_results(bodies, block, hold, output);
      relation = {hold.touching, hold.firm};
      if (!needs_sweep(hold, a, b, rules.dt)) {
        output.exact_tests += bodies.is_wall(pair.b) ? 0U : 1U;
        continue;
      }
    }
    const auto encounter = next_encounter(a, b, relation, rules, &output.exact_tests);
    if (encounter && !is_ridden(bodies, pair)) {
      new (room_at_end(output.seeds)) Seed{Seed::Kind::encounter,
                                           pair,
                                           *encounter,
                                           {bodies.can_change(pair.a), bodies.can_change(pair.b)},
                                           grid_->district_of(a.leg.segment.pose.position)};
    }
  }
}

void Narrowphase::list_seeds(const Bodies& bodies) {
  lone_seeds_.run(bodies.awake_count(), Bodies::block_size, [&](Block block, Buffer<Seed>& seeds) {
    for (const Body body : solver_->escaped(block)) {
      seeds.push_back({Seed::Kind::escape, {body, body}});
    }
    for (const Body body : bodies.edge_bodies(block)) {
      append_departure(bodies, body, seeds);
    }
  });

  seeds_.clear();
  const auto list = [&](const Buffer<Seed>& seeds) {
    for (const Seed& seed : seeds) {
      seeds_.push_back(&seed);
    }
  };
  std::ranges::for_each(swept(), list, &SweptBlock::seeds);
  std::ranges::for_each(lone_seeds_.outputs(), list);
}

std::size_t Narrowphase::exact_tests() const {
  std::size_t total = 0;
  for (const SweptBlock& block : swept()) {
    total += block.exact_tests;
  }
  return total;
}

std::span<const std::span<const Hold>> Narrowphase::holds_from(IdPair ids) const {
  const auto last_of = [](std::span<const Hold> holds) { return ids_of(holds.back()); };
  return {std::ranges::lower_bound(hold_runs_, ids, {}, last_of), hold_runs_.end()};
}

const Hold* Narrowphase::find_hold(IdPair ids) const {
  const auto runs = holds_from(ids);
  if (runs.empty()) {
    return nullptr;
  }
  const Hold& hold = *std::ranges::lower_bound(runs.front(), ids, {}, ids_of);
  return ids_of(hold) == ids ? &hold : nullptr;
}

Relation Narrowphase::first_relation(const Bodies& bodies, Pair pair) const {
  if (!bodies.is_awake(pair.a) && !bodies.is_awake(pair.b)) {
    const std::vector<Contact>& dormant = bodies.state().dormant_contacts->items();
    return {.touching = !contacts_between(dormant, bodies.ids(pair)).empty()};
  }
  const Hold* hold = hold_runs_.empty() ? nullptr : find_hold(bodies.ids(pair));
  return hold != nullptr ? Relation{hold->touching, hold->firm} : Relation{};
}

}  // namespace foretick::detail
