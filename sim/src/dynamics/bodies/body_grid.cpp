#include "dynamics/bodies/body_grid.hpp"

#include <algorithm>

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

void BodyGrid::rebuild(Bodies& bodies, std::span<Kinetics> next) {
  const State& state = bodies.state();
  bodies_ = &bodies;
  asleep_index_ = &index_of(*state.asleep, bodies.rules());
  fixed_index_ = &index_of(*state.fixed, bodies.rules());
  index_.rebuild_by_blocks(
      bodies.awake_count(), middle_of(*state.awake), bodies.rules().torus, scratch_,
      [&](Block block, BodyIndex::Writer footprints) { bodies.launch(block, footprints, next); });
}

std::size_t BodyGrid::list_candidates(std::size_t limit, Buffer<Pair>& pairs) {
  index_.find_pairs(limit, scratch_, pairs);
  if (index_.needs_filtering()) {
    std::erase_if(pairs, [&](Pair pair) {
      return !may_pair(bodies_->profile(pair.a).filter, bodies_->profile(pair.b).filter);
    });
  }

  other_pairs_.clear();
  append_dormant_pairs(*bodies_->state().asleep, bodies_->awake_count(), limit);
  append_dormant_pairs(*bodies_->state().fixed, bodies_->first_fixed(), limit);
  const std::size_t between_entities = pairs.size() + other_pairs_.size();

  const auto in_id_order = [&](Pair x, Pair y) { return bodies_->comes_before(x, y); };
  const bool any_dormant = !other_pairs_.empty();
  bodies_->list_wall_pairs(other_pairs_);
  if (any_dormant) {
    std::ranges::sort(other_pairs_, in_id_order);
  }
  merge_few_into(pairs, other_pairs_, in_id_order);
  return between_entities;
}

void BodyGrid::append_dormant_pairs(const Table& table, Body first, std::size_t limit) {
  index_.find_pairs_with(index_of(table, bodies_->rules()), limit, scratch_, found_pairs_);
  for (const ItemPair found : found_pairs_) {
    if (may_pair(bodies_->profile(found.a).filter, table[found.b].profile().filter)) {
      other_pairs_.push_back(bodies_->pair_of(found.a, first + found.b));
    }
  }
}

void BodyGrid::prefetch_around(Pair pair, GridPart part) const {
  if (is_large() && bodies_->coasts(pair.a) && bodies_->coasts(pair.b)) {
    const auto box_of = [&](Body body) {
      return inflated({bodies_->kinetics(body).position, bodies_->kinetics(body).position},
                      bodies_->profile(body).coasting_reach);
    };
    index_.prefetch({merged(box_of(pair.a), box_of(pair.b))}, part);
  }
}

void BodyGrid::query(const Footprint& footprint, std::vector<Body>& found) const {
  const auto query_from = [&](const BodyIndex& index, Body first) {
    const std::size_t known = found.size();
    index.query(footprint, found);
    for (Body& row : std::span(found).subspan(known)) {
      row += first;
    }
  };
  index_.query(footprint, found);
  if (bodies_->awake_count() != bodies_->count()) {
    query_from(*asleep_index_, bodies_->awake_count());
    query_from(*fixed_index_, bodies_->first_fixed());
  }
  bodies_->for_each_wall(footprint.box, [&](Body wall) { found.push_back(wall); });
}

}  // namespace foretick::detail
