#include "dynamics/bodies/body_grid.hpp"

#include <algorithm>

#include "math/sort.hpp"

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
  escapes_.clear();
  asleep_index_ = &index_of(*state.asleep, bodies.rules());
  fixed_index_ = &index_of(*state.fixed, bodies.rules());
  index_.rebuild_by_blocks(
      bodies.awake_count(), middle_of(*state.awake), bodies.rules().torus, scratch_,
      [&](Block block, BodyIndex::Writer footprints) { bodies.launch(block, footprints, next); });
}

std::size_t BodyGrid::list_candidates(std::size_t limit, Buffer<Pair>& pairs) {
  index_.find_pairs(limit, scratch_, pairs);
  if (index_.needs_filtering() || !bodies_->state().joints.empty()) {
    std::erase_if(pairs, [&](Pair pair) { return !bodies_->may_meet(pair.a, pair.b); });
  }

  other_pairs_.clear();
  append_dormant_pairs(*bodies_->state().asleep, bodies_->awake_count(), limit, other_pairs_);
  append_dormant_pairs(*bodies_->state().fixed, bodies_->first_fixed(), limit, other_pairs_);
  const std::size_t between_entities = pairs.size() + other_pairs_.size();

  const auto in_id_order = [&](Pair x, Pair y) { return bodies_->comes_before(x, y); };
  const bool any_dormant = !other_pairs_.empty();
  bodies_->list_wall_pairs(other_pairs_);
  if (any_dormant) {
    unstable_sort(other_pairs_, in_id_order);
  }
  merge_few_into(pairs, other_pairs_, in_id_order);
  return between_entities;
}

void BodyGrid::list_sleeper_pairs(std::size_t limit, Buffer<Pair>& pairs) {
  pairs.clear();
  append_dormant_pairs(*bodies_->state().asleep, bodies_->awake_count(), limit, pairs);
  unstable_sort(pairs, [&](Pair x, Pair y) { return bodies_->comes_before(x, y); });
}

void BodyGrid::add_escapes(std::span<const std::vector<Escape>> escapes, std::size_t limit,
                           FunctionRef<bool(Pair)> keep, Buffer<Pair>& pairs) {
  constexpr std::size_t pairs_per_block = 2048;
  pairs.clear();
  for (const std::vector<Escape>& some : escapes) {
    append(escapes_, some);
  }
  if (escapes_.empty()) {
    return;
  }
  escape_index_.rebuild(escapes_.size(), middle_of(*bodies_->state().awake), bodies_->rules().torus,
                        scratch_, [&](std::size_t item) { return escapes_[item].footprint; });

  escape_pairs_.clear();
  const auto keep_found = [&](const auto& body_of) {
    escape_pairs_.run_more(
        found_pairs_.size(), pairs_per_block, [&](Block block, Buffer<Pair>& kept) {
          for (std::size_t i = block.begin; i < block.end; ++i) {
            const Pair pair =
                bodies_->pair_of(escapes_[found_pairs_[i].a].body, body_of(found_pairs_[i].b));
            if (pair.a != pair.b && keep(pair) && bodies_->may_meet(pair.a, pair.b)) {
              kept.push_back(pair);
            }
          }
        });
  };
  escape_index_.find_pairs(limit, scratch_, found_pairs_);
  keep_found([&](std::uint32_t item) { return escapes_[item].body; });
  for (const auto& [index, first] : {std::pair<const BodyIndex*, Body>(&index_, 0),
                                     {asleep_index_, bodies_->awake_count()},
                                     {fixed_index_, bodies_->first_fixed()}}) {
    escape_index_.find_pairs_with(*index, limit, scratch_, found_pairs_);
    keep_found([start = first](std::uint32_t row) { return start + row; });
  }

  for (const Buffer<Pair>& kept : escape_pairs_.outputs()) {
    append(pairs, kept);
  }
  for (const Escape& escape : escapes_) {
    bodies_->for_each_wall(escape.footprint.box, [&](Body wall) {
      if (keep({escape.body, wall})) {
        pairs.push_back({escape.body, wall});
      }
    });
  }
}

void BodyGrid::append_dormant_pairs(const Table& table, Body first, std::size_t limit,
                                    Buffer<Pair>& pairs) {
  index_.find_pairs_with(index_of(table, bodies_->rules()), limit, scratch_, found_pairs_);
  for (const ItemPair found : found_pairs_) {
    if (bodies_->may_meet(found.a, first + found.b)) {
      pairs.push_back(bodies_->pair_of(found.a, first + found.b));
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
  if (!escapes_.empty()) {
    const std::size_t known = found.size();
    escape_index_.query(footprint, found);
    for (Body& item : std::span(found).subspan(known)) {
      item = escapes_[item].body;
    }
  }
  index_.query(footprint, found);
  if (bodies_->awake_count() != bodies_->count()) {
    query_from(*asleep_index_, bodies_->awake_count());
    query_from(*fixed_index_, bodies_->first_fixed());
  }
  bodies_->for_each_wall(footprint.box, [&](Body wall) { found.push_back(wall); });
}

}  // namespace foretick::detail
