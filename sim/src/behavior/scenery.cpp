#include "behavior/scenery.hpp"

namespace foretick::detail {

void StateScenery::visit(const Footprint& probe, FunctionRef<void(EntityView)> visitor) const {
  std::vector<std::uint32_t> rows;
  for (const Table* table : state_.tables()) {
    rows.clear();
    index_of(*table, rules_).query(probe, rows);
    for (const std::uint32_t row : rows) {
      visitor((*table)[row]);
    }
  }
}

Aabb StateScenery::bounds() const {
  Aabb all;
  for (const Table* table : state_.tables()) {
    all = merged(all, index_of(*table, rules_).grid().bounds());
  }
  return all;
}

}  // namespace foretick::detail
