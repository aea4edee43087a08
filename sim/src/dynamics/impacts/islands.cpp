#include "dynamics/impacts/islands.hpp"

#include <algorithm>

#include "math/prefetch.hpp"
#include "math/radix_sort.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t islands_per_block = 64;
constexpr std::size_t lookahead = 4;
constexpr std::size_t proxy_pairs_per_block = 512;

// Islands are run again for at most this many rounds, and until that has cost what the first did.
constexpr std::uint32_t most_rounds = 12;
constexpr std::size_t visits_worth_a_queue = 256;

template <class Items>
auto slice(const Items& items, std::size_t begin, std::size_t end) {
  return std::span(items.data() + begin, end - begin);
}

}  // namespace

std::span<const IslandResult> Islands::resolve(const SolvedTick& tick,
                                               std::span<const Seed* const> seeds,
                                               std::size_t pair_limit) {
  tick_ = &tick;
  bodies_ = &tick.bodies;
  seeds_ = seeds;
  pair_limit_ = pair_limit;
  outputs_.clear();
  results_.clear();
  count_ = 0;
  visits_ = 0;
  if (seeds.empty()) {
    return results_;
  }

  group_seeds();
  std::size_t first_visits = 0;
  for (std::uint32_t round = 0; !unresolved_.empty(); ++round) {
    if (round == most_rounds || visits_ > 2 * first_visits + visits_worth_a_queue) {
      merge_all();
    }
    const std::size_t earlier = outputs_.outputs().size();
    run_unresolved(round);
    const auto outputs = outputs_.outputs().subspan(earlier);
    for (const IslandOutput& output : outputs) {
      visits_ += output.visits;
    }
    first_visits = round == 0 ? visits_ : first_visits;

    if (sets_.size_of(0) < seeds.size()) {
      merge_shared_members(outputs);
      merge_crossing_paths(outputs, round);
    }
  }
  collect_results();
  return results_;
}

void Islands::merge_all() {
  for (std::uint32_t seed = 1; seed < seeds_.size(); ++seed) {
    merge(0, seed);
  }
}

void Islands::group_seeds() {
  for (const Body body : owned_) {
    owners_[body] = no_index;
  }
  owned_.clear();
  owners_.resize(std::max<std::size_t>(owners_.size(), bodies_->count()), no_index);

  const auto seeds = seeds_;
  sets_.reset(seeds.size());
  last_round_.assign(seeds.size(), no_index);
  districts_.resize(seeds.size());
  for (std::uint32_t seed = 0; seed < seeds.size(); ++seed) {
    const Seed& coming = *seeds[std::min<std::size_t>(seed + 16, seeds.size() - 1)];
    prefetch_line(&coming.pair);
    prefetch_line(&coming.can_change);

    const Pair soon = seeds[std::min<std::size_t>(seed + 8, seeds.size() - 1)]->pair;
    prefetch_line(owners_.data() + std::min(soon.a, bodies_->count()));
    prefetch_line(owners_.data() + std::min(soon.b, bodies_->count()));

    const Seed& self = *seeds[seed];
    districts_[seed] = self.district;
    if (self.can_change[0]) {
      claim(self.pair.a, seed);
    }
    if (self.can_change[1]) {
      claim(self.pair.b, seed);
    }
  }
  unresolved_.resize(seeds.size());
  std::iota(unresolved_.begin(), unresolved_.end(), 0U);
  radix_sort_by(unresolved_, spare_,
                [&](std::uint32_t seed) { return std::uint64_t{districts_[seed]}; });
}

void Islands::claim(Body body, std::uint32_t island) {
  if (owners_[body] == no_index) {
    owned_.push_back(body);
    owners_[body] = island;
  } else {
    merge(owners_[body], island);
  }
}

void Islands::merge(std::uint32_t a, std::uint32_t b) {
  a = sets_.root(a);
  b = sets_.root(b);
  if (sets_.unite(a, b)) {
    last_round_[a] = no_index;
    last_round_[b] = no_index;
    unresolved_.push_back(sets_.root(a));
  }
}

void Islands::run_unresolved(std::uint32_t round) {
  std::erase_if(unresolved_, [&](std::uint32_t island) {
    return sets_.root(island) != island || std::exchange(last_round_[island], round) == round;
  });

  workers_.resize(std::max(workers_.size(), worker_count()));
  outputs_.run_more(unresolved_.size(), islands_per_block, [&](Block block, IslandOutput& output) {
    Worker& worker = workers_[worker_index()];
    const auto islands = slice(std::as_const(unresolved_), block.begin, block.end);
    output.reserve_for(islands.size());
    for (std::size_t i = 0; i < islands.size() + lookahead; ++i) {
      prefetch_before(islands, i);
      if (i >= lookahead) {
        run_island(islands[i - lookahead], round, worker, output);
      }
    }
  });
  unresolved_.clear();
}

// Each thing that an island reads says where the next is, and all are far apart in memory. So each
// is asked for one island's time before the next.
void Islands::prefetch_before(std::span<const std::uint32_t> islands, std::size_t newest) const {
  const auto seed_at = [&](std::size_t age) {
    return newest - age < islands.size() ? seeds_[islands[newest - age]] : nullptr;
  };

  if (const Seed* seed = seed_at(0)) {
    prefetch_whole(*seed);
  }
  if (const Seed* seed = seed_at(1)) {
    for (const Body body : {seed->pair.a, seed->pair.b}) {
      bodies_->prefetch(body);
      prefetch_line(owners_.data() + std::min(body, bodies_->count()));
    }
  }
  for (const auto& [age, part] : {std::pair(2U, GridPart::directory), {3U, GridPart::boxes}}) {
    if (const Seed* seed = seed_at(age); seed != nullptr && seed->kind == Seed::Kind::encounter &&
                                         seed->can_change[0] && seed->can_change[1]) {
      tick_->grid.prefetch_around(seed->pair, part);
    }
  }
}

void Islands::run_island(std::uint32_t island, std::uint32_t round, Worker& worker,
                         IslandOutput& output) const {
  worker.seeds.clear();
  sets_.for_each_member(island, [&](std::uint32_t seed) { worker.seeds.push_back(seeds_[seed]); });

  // A run that meets another island is wasted, so it stops; but later ones press on for longer,
  // or a large island would take a round for each small one that it swallows.
  const std::size_t patience = std::size_t{1} << std::min(2 * round, 30U);
  std::size_t trespasses = 0;
  const auto admit = [&](Body body) {
    const std::uint32_t owner = owners_[body];
    if (owner != no_index && sets_.root(owner) == island) {
      return true;
    }
    output.claims.push_back({body, island});
    return owner == no_index || ++trespasses < patience;
  };
  worker.island.run(*tick_, worker.seeds, admit, output);
  output.close_run(island, round);
}

void Islands::merge_shared_members(std::span<const IslandOutput> outputs) {
  for (const IslandOutput& output : outputs) {
    for (const auto [body, island] : output.claims) {
      claim(body, island);
    }
  }
}

void Islands::gather_proxies(std::span<const IslandOutput> outputs, std::uint32_t number) {
  Round& round = rounds_[number];
  round.suspects.clear();
  for (const IslandOutput& output : outputs) {
    std::size_t next = 0;
    for (const IslandOutput::Run& run : output.runs) {
      for (; next < run.endings && stands(run.island, number); ++next) {
        new (&round.suspects.emplace_back())
            Suspect{&output.proxies[next], output.island_legs.data(), run.island};
      }
      next = run.endings;
    }
  }

  round.index.rebuild(round.suspects.size(), middle_of(*bodies_->state().awake),
                      bodies_->rules().torus, scratch_,
                      [&](std::size_t item) { return round.suspects[item].proxy->footprint; });
}

void Islands::merge_crossing_paths(std::span<const IslandOutput> outputs, std::uint32_t round) {
  rounds_.resize(std::max<std::size_t>(rounds_.size(), round + 1));
  Round& current = rounds_[round];
  gather_proxies(outputs, round);

  for (std::uint32_t earlier = 0; earlier <= round; ++earlier) {
    const Round& other = rounds_[earlier];
    if (earlier == round) {
      current.index.find_pairs(pair_limit_, scratch_, near_);
    } else {
      current.index.find_pairs_with(other.index, pair_limit_, scratch_, near_);
    }

    meetings_.run(near_.size(), proxy_pairs_per_block,
                  [&](Block block, std::vector<ItemPair>& met) {
                    for (std::size_t i = block.begin; i < block.end; ++i) {
                      const Suspect& first = current.suspects[near_[i].a];
                      const Suspect& second = other.suspects[near_[i].b];
                      if (first.island != second.island && stands(second.island, earlier) &&
                          meet(first, second)) {
                        met.push_back({first.island, second.island});
                      }
                    }
                  });
    for (const std::vector<ItemPair>& met : meetings_.outputs()) {
      for (const ItemPair islands : met) {
        merge(islands.a, islands.b);
      }
    }
  }
}

bool Islands::meet(const Suspect& first, const Suspect& second) const {
  const IslandLeg* one = first.island_legs + first.proxy->last_leg;
  const IslandLeg* other = second.island_legs + second.proxy->last_leg;
  const bool in_order = one->moving.id < other->moving.id;
  const IslandLeg* last_a = in_order ? one : other;
  const IslandLeg* last_b = in_order ? other : one;
  if (!bodies_->may_meet(last_a->body, last_b->body)) {
    return false;
  }

  const Relation relation = tick_->survey.first_relation(*bodies_, {last_a->body, last_b->body});
  const auto legs_meet = [&](const IslandLeg& a, const IslandLeg& b) {
    const double end = std::min(a.end, b.end) + instant_of(bodies_->rules());
    if (a.moving.leg.kind == LegKind::gone || b.moving.leg.kind == LegKind::gone ||
        std::max(a.moving.leg.segment.start, b.moving.leg.segment.start) > end) {
      return false;
    }
    const auto encounter = next_encounter(a.moving, b.moving, relation, bodies_->rules());
    return encounter && encounter->time <= end;
  };

  for (const IslandLeg* a = last_a; a != nullptr; a = previous_of(a)) {
    for (const IslandLeg* b = last_b; b != nullptr; b = previous_of(b)) {
      if (legs_meet(*a, *b)) {
        return true;
      }
    }
  }
  return false;
}

void Islands::collect_results() {
  for (const IslandOutput& output : outputs_.outputs()) {
    // Nearly all runs stand, and each stretch of those makes one result.
    IslandOutput::Run start;
    IslandOutput::Run end;
    const auto add_stretch = [&] {
      results_.push_back({slice(output.island_legs, start.island_legs, end.island_legs),
                          slice(output.endings, start.endings, end.endings),
                          slice(output.events, start.events, end.events),
                          slice(output.changes, start.changes, end.changes),
                          slice(output.pushes, start.pushes, end.pushes)});
    };

    for (const IslandOutput::Run& run : output.runs) {
      if (stands(run.island, run.round)) {
        ++count_;
      } else {
        add_stretch();
        start = run;
      }
      end = run;
    }
    add_stretch();
  }
}

}  // namespace foretick::detail
