#include "dynamics/commit/pair_loads.hpp"

#include <algorithm>
#include <limits>

#include "dynamics/contacts/results.hpp"

namespace foretick::detail {
namespace {

double threshold_of(const Bodies& bodies, Pair pair) {
  return std::min(bodies.profile(pair.a).impact_threshold, bodies.profile(pair.b).impact_threshold);
}

}  // namespace

void PairLoads::Sum::add(const Event& push) {
  if (push.impulse > event.impulse) {
    event = push;
  }
  impulse += push.impulse;
  approach = std::max(approach, push.value);
}

// All of a pair's impacts are in one island, and in time order there.
void PairLoads::gather(std::span<const IslandResult> islands) {
  numbers_.clear();
  sums_.clear();
  for (const IslandResult& island : islands) {
    for (const PairEvent& push : island.pushes) {
      sum_of(push.pair).add(push.event);
    }
  }
}

PairLoads::Sum& PairLoads::sum_of(Pair pair) {
  const auto [number, is_new] = numbers_.insert(key_of(pair));
  if (is_new) {
    sums_.push_back({{pair}});
  }
  return sums_[number];
}

void PairLoads::add_to(const Bodies& bodies, std::span<Contact> contacts) const {
  constexpr double most = std::numeric_limits<float>::max();
  for (const Sum& sum : sums_) {
    const IdPair ids = bodies.ids(sum.pair);
    const auto first = std::ranges::lower_bound(contacts, ids, {}, ids_of);
    if (first != contacts.end() && ids_of(*first) == ids) {
      const double carried = first->carried + sum.impulse * inverse_mass_of(bodies, sum.pair);
      first->carried = static_cast<float>(std::min(carried, most));
    }
  }
}

void PairLoads::report(const SolvedTick& tick, const Deaths& deaths, std::vector<Event>& events) {
  const Bodies& bodies = tick.bodies;
  for (const PairBlock& block : tick.survey.blocks()) {
    for (const std::uint32_t place : block.gauged) {
      const ContactPair& held = block.held[place];
      const double impulse = solved_impulse(bodies, held, block);
      const bool was_struck = numbers_.find(key_of(held.pair)) != no_index;
      if (impulse > 0 && (was_struck || impulse >= threshold_of(bodies, held.pair))) {
        sum_of(held.pair).add(solved_push(bodies, held, block));
      }
    }
  }

  for (const Sum& sum : sums_) {
    if (sum.impulse >= threshold_of(bodies, sum.pair)) {
      Event& event = events.emplace_back(sum.event);
      event.type = EventType::impact;
      event.fraction = std::min(event.fraction, deaths.time_of(sum.pair) / bodies.rules().dt);
      event.impulse = sum.impulse;
      event.value = sum.approach;
    }
  }
}

}  // namespace foretick::detail
