#pragma once

#include "dynamics/bodies/bodies.hpp"
#include "dynamics/joints/solver_joint.hpp"
#include "state/breakage.hpp"

namespace foretick::detail {

/// Turns a tick's live joints into the solver's, and its results into the next state's joints.
class JointStage {
 public:
  /// `slots` gives the solver's number for each awake end, and ends with the one for all that is
  /// dormant.
  [[nodiscard]] std::span<SolverJoint> load(const Bodies& bodies,
                                            std::span<const std::uint32_t> slots);

  /// Once the solver has run, or at once if there are no live joints.
  void finish(const Bodies& bodies);

  /// With their new stresses. Those that broke are still among them.
  [[nodiscard]] const Joints& next() const { return next_; }

  [[nodiscard]] std::span<const BrokenJoint> broken() const { return broken_; }

 private:
  /// How an end of a joint stands as the tick begins. The default is the world.
  struct End {
    Pose pose{};
    double angle = 0;
    Vec2 centroid{};
    double size = infinity;  ///< Its reach, if it is dynamic.
  };

  [[nodiscard]] static End end_of(EntityView entity);
  [[nodiscard]] End end_at(const Bodies& bodies, Body body) const;
  [[nodiscard]] static Posture posture_of(const JointDefinition& joint, const End& a, const End& b,
                                          double carrier_angle, const Torus& torus);

  Buffer<End> held_ends_;  // By awake body. Written only for those that joints hold.
  Buffer<SolverJoint> joints_;
  std::vector<JointStress> stresses_;
  Joints next_;
  std::vector<BrokenJoint> broken_;
};

}  // namespace foretick::detail
