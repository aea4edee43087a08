#include "dynamics/bodies/body_table.hpp"

#include "math/assert.hpp"
#include "math/huge_pages.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {

void BodyTable::number(const State& state, const Rules& rules) {
  state_ = &state;
  rules_ = &rules;
  awake_identities_ = state.awake->roster->data();
  awake_kinetics_ = state.awake->kinetics.data();
  first_asleep_ = static_cast<Body>(state.awake->size());
  first_fixed_ = first_asleep_ + static_cast<Body>(state.asleep->size());
  first_wall_ = first_fixed_ + static_cast<Body>(state.fixed->size());
  write_briefs(*state.awake);
}

void BodyTable::write_briefs(const Table& awake) {
  constexpr std::size_t briefs_per_block = 4096;
  if (briefed_roster_.lock() == awake.roster) {
    return;
  }
  briefed_roster_.reset();
  briefs_.clear();
  reserve_for_random_access(briefs_, awake.size());
  briefs_.resize(awake.size());
  for_each_block(awake.size(), briefs_per_block, [&](Block block) {
    for (std::size_t row = block.begin; row < block.end; ++row) {
      briefs_[row] = {awake_identities_[row].id, awake_identities_[row].profile.get()};
    }
  });
  briefed_roster_ = awake.roster;
}

Body BodyTable::body_of(EntityId id) const {
  if (const std::uint32_t row = state_->awake->row_of(id); row != no_index) {
    return row;
  }
  if (const std::uint32_t row = state_->asleep->row_of(id); row != no_index) {
    return first_asleep_ + row;
  }
  FORETICK_ASSERT(state_->fixed->find(id));
  return first_fixed_ + state_->fixed->row_of(id);
}

EntityView BodyTable::dormant_entity(Body body) const {
  return body < first_fixed_ ? (*state_->asleep)[body - first_asleep_]
                             : (*state_->fixed)[body - first_fixed_];
}

}  // namespace foretick::detail
