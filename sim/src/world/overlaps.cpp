#include "world/overlaps.hpp"

#include "dynamics/bodies/pairing.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t candidates_per_block = 1024;

/// An entity as it stands, with no motion.
MovingBody standing(EntityView entity) {
  return {entity.identity->id, &entity.profile(), {.segment = {.pose = pose_of(entity)}}};
}

bool overlap_now(const MovingBody& a, const MovingBody& b, const Rules& rules) {
  const double tolerance = tolerance_of(a, b);
  bool found = false;
  for_each_image(a, b, {}, 0, rules, [&](const MovingBody& image, Vec2 /*shift*/) {
    found = found || overlap({&a.profile->geometry, a.leg.segment.pose},
                             {&b.profile->geometry, image.leg.segment.pose}, tolerance,
                             {*a.profile, *b.profile, Sieve::Keeps::all});
  });
  return found;
}

}  // namespace

Overlaps find_overlaps(const State& state, const Rules& rules, const Limits& limits) {
  std::vector<EntityView> entities;
  entities.reserve(state.size());
  state.for_each_entity([&](EntityView entity) { entities.push_back(entity); });
  const Table& largest = *std::ranges::max(state.tables(), {}, &Table::size);

  BodyIndex index;
  IndexScratch scratch;
  index.rebuild(entities.size(), middle_of(largest), rules.torus, scratch,
                [&](std::size_t item) { return standing_footprint(entities[item]); });

  Buffer<ItemPair> candidates;
  index.find_pairs(limits.max_candidates, scratch, candidates);
  std::erase_if(candidates, [&](ItemPair pair) {
    const EntityView a = entities[pair.a];
    const EntityView b = entities[pair.b];
    return !may_pair(a.profile().filter, b.profile().filter) ||
           state.joints.exempts(a.identity->id, b.identity->id);
  });

  using IdPairs = decltype(Overlaps::pairs);
  PerBlock<IdPairs> found;
  found.run(candidates.size(), candidates_per_block, [&](Block block, IdPairs& pairs) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      const MovingBody a = standing(entities[candidates[i].a]);
      const MovingBody b = standing(entities[candidates[i].b]);
      if (overlap_now(a, b, rules)) {
        pairs.emplace_back(a.id, b.id);
      }
    }
  });

  Overlaps overlaps{.candidates = candidates.size()};
  for (const IdPairs& pairs : found.outputs()) {
    append(overlaps.pairs, pairs);
  }
  return overlaps;
}

}  // namespace foretick::detail
