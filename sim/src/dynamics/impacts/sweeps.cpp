#include "dynamics/impacts/sweeps.hpp"

#include <algorithm>
#include <atomic>

#include "math/assert.hpp"
#include "math/sort.hpp"
#include "state/flood.hpp"

namespace foretick::detail {
namespace {

/// Those of one block's candidates that are worth a look, each with its note.
struct Shortlist {
  Shortlist(const SolvedTick& tick, std::span<const Pair> candidates, const PairBlock& block) {
    FORETICK_ASSERT(candidates.size() <= pairs_per_block);
    const Bodies& bodies = tick.bodies;
    const bool any_solved = tick.solver.ran();
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const Pair pair = candidates[i];
      CandidateNote note = block.notes[i];
      bool is_wanted = note.gap != std::numeric_limits<float>::infinity();
      if (any_solved && !is_wanted) {
        is_wanted = !(bodies.flies_freely(pair.a) && bodies.flies_freely(pair.b));
        note.gap = 0;
      }
      pairs[count] = pair;
      notes[count] = note;
      count += is_wanted && !(any_solved && tick.solver.has_left_to_itself(pair)) ? 1U : 0U;
    }
  }

  std::array<Pair, pairs_per_block> pairs;
  std::array<CandidateNote, pairs_per_block> notes;
  std::size_t count = 0;
};

/// Whether a solid pair that starts at least `gap` apart moves too little to have an impact.
bool stays_clear(const MovingBody& a, const MovingBody& b, Relation relation, double gap,
                 const Rules& rules) {
  double clearance = gap;
  if (may_sink(a, b, relation, rules) && (relation.firm || !may_bounce_in_contact(a, b, rules))) {
    clearance = std::max(gap, 0.0) + sinking_allowance(thickness_of(a, b), std::max(-gap, 0.0));
  }
  return clearance > 0 && relative_travel(a, b, rules) < clearance && !is_partly_deadly(a, b);
}

void sweep_pair(const SolvedTick& tick, Pair pair, const MovingBody& a, const MovingBody& b,
                Relation relation, Buffer<Seed>& seeds, std::size_t* exact_tests) {
  const Bodies& bodies = tick.bodies;
  const auto encounter = next_encounter(a, b, relation, bodies.rules(), exact_tests);
  if (encounter && (encounter->is_deadly || !is_ridden(bodies, pair))) {
    new (room_at_end(seeds)) Seed{pair,
                                  Seed::Kind::encounter,
                                  {bodies.can_change(pair.a), bodies.can_change(pair.b)},
                                  tick.grid.district_of(a.leg.segment.pose.position),
                                  *encounter};
  }
}

void append_departure(const Bodies& bodies, Body body, Buffer<Seed>& seeds) {
  Spare<MovingBody> spare;
  const MovingBody& self = bodies.moving(body, spare);
  if (const auto departure = departure_of(self.leg, self.profile->measures(), bodies.rules())) {
    seeds.push_back(departure_seed(body, departure->time));
  }
}

}  // namespace

void Sweeps::Output::clear() {
  seeds.clear();
  exact_tests = 0;
}

void Sweeps::run(const SolvedTick& tick, BodyGrid& grid, std::span<const Pair> pairs,
                 const Limits& limits) {
  std::atomic<std::size_t> encounters = 0;
  outputs_.run(pairs.size(), pairs_per_block, [&](Block block, Output& output) {
    sweep_block(tick, pairs.subspan(block.begin, block.end - block.begin),
                tick.survey.blocks()[block.index], output);
    check_meetings(encounters += output.seeds.size(), limits);
  });
  if (tick.solver.ran()) {
    sweep_escapes(tick, grid, pairs, limits);
  }
  find_departures(tick);

  seeds_.clear();
  for (const Output& output : outputs_.outputs()) {
    for (const Seed& seed : output.seeds) {
      seeds_.push_back(&seed);
    }
  }
}

void Sweeps::sweep_block(const SolvedTick& tick, std::span<const Pair> pairs,
                         const PairBlock& block, Output& output) {
  const Bodies& bodies = tick.bodies;
  const Shortlist wanted(tick, pairs, block);

  for (const ContactPair& held : block.held) {
    output.exact_tests += bodies.is_wall(held.pair.b) ? 0U : 1U;
  }
  for (std::size_t i = 0; i < wanted.count; ++i) {
    prefetch_ahead(bodies, std::span(wanted.pairs).first(wanted.count), i);
    const Pair pair = wanted.pairs[i];
    const CandidateNote note = wanted.notes[i];
    std::array<Spare<MovingBody>, 2> spares;
    const MovingBody& a = bodies.moving(pair.a, spares[0]);
    const MovingBody& b = bodies.moving(pair.b, spares[1]);

    const ContactPair* held =
        note.held == CandidateNote::not_held ? nullptr : &block.held[note.held];
    const Relation relation = held != nullptr ? held->relation() : Relation{};
    const bool has_gap = held != nullptr ? held->solid : note.gap > 0;
    if (!has_gap || !stays_clear(a, b, relation, note.gap, bodies.rules())) {
      sweep_pair(tick, pair, a, b, relation, output.seeds,
                 held != nullptr ? nullptr : &output.exact_tests);
    }
  }
}

void Sweeps::sweep_escapes(const SolvedTick& tick, BodyGrid& grid, std::span<const Pair> candidates,
                           const Limits& limits) {
  const Bodies& bodies = tick.bodies;
  const auto is_new = [&](Pair pair) {
    return !tick.solver.has_left_to_itself(pair) &&
           !std::ranges::binary_search(candidates, pair,
                                       [&](Pair x, Pair y) { return bodies.comes_before(x, y); });
  };
  grid.add_escapes(tick.solver.escapes(), limits.max_candidates, is_new, escape_pairs_);
  sort_and_unique(escape_pairs_);

  outputs_.run_more(escape_pairs_.size(), pairs_per_block, [&](Block block, Output& output) {
    for (const Pair pair : std::span(escape_pairs_).subspan(block.begin, block.end - block.begin)) {
      std::array<Spare<MovingBody>, 2> spares;
      sweep_pair(tick, pair, bodies.moving(pair.a, spares[0]), bodies.moving(pair.b, spares[1]), {},
                 output.seeds, &output.exact_tests);
    }
  });
}

void Sweeps::find_departures(const SolvedTick& tick) {
  const Bodies& bodies = tick.bodies;
  outputs_.run_more(bodies.awake_count(), Bodies::block_size, [&](Block block, Output& output) {
    const std::span<const Body> at_edge = bodies.edge_bodies(block);
    for (const Body body : at_edge) {
      append_departure(bodies, body, output.seeds);
    }
    if (!tick.solver.ran()) {
      return;
    }
    for (const Escape& escape : tick.solver.escapes()[block.index]) {
      if (!is_strictly_inside(bodies.rules().interior, escape.footprint.box) &&
          !std::ranges::binary_search(at_edge, escape.body)) {
        append_departure(bodies, escape.body, output.seeds);
      }
    }
  });
}

std::size_t Sweeps::exact_tests() const {
  std::size_t total = 0;
  for (const Output& output : outputs_.outputs()) {
    total += output.exact_tests;
  }
  return total;
}

}  // namespace foretick::detail
