#include "world/footprints.hpp"

#include "math/thread_scratch.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t short_list = 64;
constexpr std::size_t index_bytes_per_stamp = 32;

/// Along the axis on which they are furthest apart. It takes no branch, as `overlaps` does.
double gap_between(const Aabb& a, const Aabb& b) {
  const PackedVec gaps = lane_max(pack(a.min) - pack(b.max), pack(b.min) - pack(a.max));
  return std::max(gaps[0], gaps[1]);
}

/// Appends the id of each item that `index` finds.
template <class Items>
void query_ids(const BodyIndex& index, const Footprint& footprint, const Items& items,
               std::vector<EntityId>& ids) {
  FORETICK_THREAD_SCRATCH(std::vector<std::uint32_t>, found);
  found.clear();
  index.query(footprint, found);
  for (const std::uint32_t item : found) {
    ids.push_back(items[item].id);
  }
}

}  // namespace

void StampList::query(const Footprint& footprint, const Rules& rules,
                      std::vector<EntityId>& ids) const {
  if (stamps_.size() <= short_list) {
    for (const Stamp& stamp : stamps_) {
      const Aabb& box = stamp.footprint.box;
      if ((rules.torus ? overlaps(rules.torus, footprint.box, box)
                       : gap_between(footprint.box, box) <= 0) &&
          (footprint.filter == nullptr || may_pair(*footprint.filter, *stamp.footprint.filter))) {
        ids.push_back(stamp.id);
      }
    }
    return;
  }

  const BodyIndex& index = index_.get([&] {
    BodyIndex made;
    FORETICK_THREAD_SCRATCH(IndexScratch, for_few);
    IndexScratch for_many;
    made.rebuild(stamps_.size(), stamps_[stamps_.size() / 2].footprint.box.min, rules.torus,
                 stamps_.size() <= BodyIndex::block_size ? for_few : for_many,
                 [&](std::size_t item) { return stamps_[item].footprint; });
    return made;
  });
  query_ids(index, footprint, stamps_, ids);
}

Aabb StampList::bounds() const {
  Aabb all;
  for (const Stamp& stamp : stamps_) {
    all = merged(all, stamp.footprint.box);
  }
  return all;
}

std::size_t StampList::memory_bytes() const {
  return heap_bytes(stamps_) +
         (stamps_.size() > short_list ? stamps_.size() * index_bytes_per_stamp : 0);
}

void Footprints::query(const Footprint& footprint, const Rules& rules,
                       std::vector<EntityId>& ids) const {
  query_ids(first_legs, footprint, *awake, ids);
  for (const Table* table : {asleep.get(), fixed.get()}) {
    if (table->size() > 0) {
      query_ids(index_of(*table, rules), footprint, *table->roster, ids);
    }
  }
  later.query(footprint, rules, ids);
}

Aabb Footprints::bounds(const Rules& rules) const {
  const Aabb dormant =
      merged(index_of(*asleep, rules).grid().bounds(), index_of(*fixed, rules).grid().bounds());
  return merged(merged(first_legs.grid().bounds(), later.bounds()), dormant);
}

}  // namespace foretick::detail
