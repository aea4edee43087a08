#include "dynamics/commit/sleep.hpp"

#include "dynamics/bodies/calm.hpp"

namespace foretick::detail {

std::span<const Body> SleepFinder::find(const Bodies& bodies, std::span<const Kinetics> next,
                                        std::span<const Pair> solid) {
  sleepy_.clear();
  bodies.list_nearly_asleep(sleepy_);
  std::erase_if(sleepy_, [&](Body body) {
    return needs_ticks(*bodies.entity(body).identity) ||
           !is_sleepy(bodies.profile(body), next[body].calm_ticks, bodies.rules());
  });
  if (sleepy_.empty() || (solid.empty() && bodies.joint_graph().ends().empty())) {
    return sleepy_;
  }

  is_sleepy_.assign(bodies.awake_count(), 0);
  for (const Body body : sleepy_) {
    is_sleepy_[body] = 1;
  }
  const std::span<const Pair> bonds = with_joints(bodies, solid);
  const auto is_dynamic = [&](Body body) { return bodies.profile(body).motion == Motion::dynamic; };
  const auto can_join = [&](Body body) { return bodies.is_awake(body) && is_dynamic(body); };
  // A sleeper that something awake has come to rest on is about to wake.
  const auto stirs = [&](Body body) {
    return bodies.is_awake(body) ? is_sleepy_[body] == 0 : is_dynamic(body);
  };

  groups_.reset(bodies.awake_count());
  for (const Pair pair : bonds) {
    if (can_join(pair.a) && can_join(pair.b) && !stirs(pair.a) && !stirs(pair.b)) {
      groups_.unite(pair.a, pair.b);
    }
  }
  is_kept_awake_.assign(bodies.awake_count(), 0);
  for (const Pair pair : bonds) {
    for (const auto& [body, other] : {pair, Pair{pair.b, pair.a}}) {
      if (stirs(other) && can_join(body)) {
        is_kept_awake_[groups_.root(body)] = 1;
      }
    }
  }

  std::erase_if(sleepy_, [&](Body body) {
    return is_sleepy_[body] == 0 || is_kept_awake_[groups_.root(body)] != 0;
  });
  return sleepy_;
}

/// Adds the pairs that joints make. What a motor drives is not sleepy, however slow that is.
std::span<const Pair> SleepFinder::with_joints(const Bodies& bodies, std::span<const Pair> solid) {
  const std::span<const JointGraph::Ends> ends = bodies.joint_graph().ends();
  if (ends.empty()) {
    return solid;
  }

  bonds_.assign(solid.begin(), solid.end());
  for (std::size_t row = 0; row < ends.size(); ++row) {
    const auto [a, b, carrier] = ends[row];
    for (const Pair pair : {Pair{a, b}, Pair{a, carrier}, Pair{b, carrier}}) {
      if (pair.a != no_index && pair.b != no_index) {
        bonds_.push_back(pair);
      }
    }

    if (bodies.state().joints.live[row].definition().is_driven()) {
      for (const Body end : {a, b}) {
        if (bodies.is_awake(end) && bodies.is_jointed(end)) {
          is_sleepy_[end] = 0;
        }
      }
    }
  }
  return bonds_;
}

}  // namespace foretick::detail
