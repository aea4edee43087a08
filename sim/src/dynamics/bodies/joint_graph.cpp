#include "dynamics/bodies/joint_graph.hpp"

#include "math/assert.hpp"

namespace foretick::detail {
namespace {

Body body_with_id(const State& state, EntityId id) {
  if (id == 0) {
    return no_index;
  }
  Body first = 0;
  for (const Table* table : state.tables()) {
    if (const std::uint32_t row = table->row_of(id); row != no_index) {
      return first + row;
    }
    first += static_cast<Body>(table->size());
  }
  FORETICK_ASSERT(false);
  return no_index;
}

}  // namespace

void JointGraph::update(const BodyTable& bodies) {
  const State& state = bodies.state();
  if (is_current(bodies)) {
    return;
  }
  first_fixed_ = no_index;
  joints_ = state.joints.live;
  ends_.clear();
  held_.clear();
  partners_.assign(joints_.empty() ? 0 : bodies.awake_count(), 0);

  for (const Joint& joint : joints_.joints()) {
    ends_.push_back({body_with_id(state, joint.a), body_with_id(state, joint.b),
                     body_with_id(state, joint.carrier)});
    for (const Body end : ends_.back()) {
      if (end != no_index && bodies.profile(end).motion == Motion::dynamic) {
        FORETICK_ASSERT(bodies.is_awake(end));
        partners_[end] |= bit_of(ends_.back()[0]) | bit_of(ends_.back()[1]);
      }
    }
  }
  for (Body body = 0; body < partners_.size(); ++body) {
    if (partners_[body] != 0) {
      held_.push_back(body);
    }
  }
  rosters_ = {state.awake->roster, state.asleep->roster, state.fixed->roster};
  first_fixed_ = bodies.first_fixed();
}

bool JointGraph::is_current(const BodyTable& bodies) const {
  const State& state = bodies.state();
  const auto is_same = [](const std::weak_ptr<const Roster>& roster, const Table* table) {
    return table->size() == 0 || roster.lock() == table->roster;
  };
  return joints_.shares_joints_with(state.joints.live) && first_fixed_ == bodies.first_fixed() &&
         (joints_.empty() || std::ranges::equal(rosters_, state.tables(), is_same));
}

}  // namespace foretick::detail
