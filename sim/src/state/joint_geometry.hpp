#pragma once

// Where a joint is, given where its entities are.

#include <array>

#include "math/function_ref.hpp"
#include "math/torus.hpp"
#include "state/entity.hpp"
#include "state/joint.hpp"

namespace foretick::detail {

/// Where one end of a joint stands. The default is the world.
struct Stance {
  /// Unlike `pose_of`, it turns a disc too.
  [[nodiscard]] Pose pose() const { return {position, rotation_of(angle)}; }

  Vec2 position{};
  double angle = 0;
};

/// In the order of `Joint::ends`.
struct Stances {
  Stance a{};
  Stance b{};
  Stance carrier{};
};

using FindEntity = FunctionRef<EntityView(EntityId)>;

/// `find` must know each of the joint's entities.
[[nodiscard]] Stances stances_of(const Joint& joint, FindEntity find);

/// A point of the world in an end's frame, taking the short way round from its origin.
[[nodiscard]] Vec2 local_point(const Stance& stance, Vec2 point, const Torus& torus);

/// As the public header defines it for each kind.
[[nodiscard]] double coordinate_of(const JointDefinition& definition, const Stances& stances,
                                   const Torus& torus);

[[nodiscard]] JointState state_of(JointView view, const Stances& stances, const Torus& torus);

[[nodiscard]] inline JointState state_of(JointView view, FindEntity find, const Torus& torus) {
  return state_of(view, stances_of(*view.joint, find), torus);
}

}  // namespace foretick::detail
