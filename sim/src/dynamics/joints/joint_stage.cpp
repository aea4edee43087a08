#include "dynamics/joints/joint_stage.hpp"

#include "math/parallel.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {
namespace {

/// On a longer arm, single precision could not tell a body's own turning from its swing.
bool fits_in_floats(Vec2 arm, double size) {
  constexpr double most_sizes = 256;
  return std::abs(arm.x) + std::abs(arm.y) <= most_sizes * size;
}

}  // namespace

std::span<SolverJoint> JointStage::load(const Bodies& bodies,
                                        std::span<const std::uint32_t> slots) {
  constexpr std::size_t block_size = 1024;
  constexpr std::size_t lookahead = 8;
  const JointTable& live = bodies.state().joints.live;
  const JointGraph& graph = bodies.joint_graph();
  stresses_.assign(live.stresses().begin(), live.stresses().end());
  joints_.resize(live.size());
  held_ends_.resize(live.empty() ? 0 : bodies.awake_count());

  for_each_block(graph.held_bodies().size(), block_size, [&](Block block) {
    for (const Body body : graph.held_bodies().subspan(block.begin, block.end - block.begin)) {
      held_ends_[body] = end_of(bodies.entity(body));
    }
  });

  const auto slot_of = [&](Body body) { return slots[std::min(body, bodies.awake_count())]; };
  for_each_block(live.size(), block_size, [&](Block block) {
    for (std::size_t row = block.begin; row < block.end; ++row) {
      prefetch_whole(*live.joints()[std::min(row + lookahead, block.end - 1)].definition);
      const JointDefinition& definition = *live.joints()[row].definition;
      const auto [a, b, carrier] = graph.ends()[row];
      const End end_a = end_at(bodies, a);
      const End end_b = end_at(bodies, b);
      const End end_carrier = end_at(bodies, carrier);
      new (&joints_[row])
          SolverJoint{&definition,
                      &stresses_[row],
                      slot_of(a),
                      slot_of(b),
                      slot_of(carrier),
                      JointTraits(definition),
                      posture_of(definition, end_a, end_b, end_carrier.angle, bodies.rules().torus),
                      std::min({end_a.size, end_b.size, end_carrier.size})};
      const Posture& posture = joints_[row].posture;
      joints_[row].traits.is_plain_hinge &=
          fits_in_floats(posture.arm_a, end_a.size) && fits_in_floats(posture.arm_b, end_b.size);
    }
  });
  return joints_;
}

void JointStage::finish(const Bodies& bodies) {
  const Joints& start = bodies.state().joints;
  broken_.clear();
  if (start.live.empty()) {
    next_ = start;
    return;
  }

  for (std::size_t row = 0; row < joints_.size(); ++row) {
    if (joints_[row].broke_at < infinity) {
      broken_.push_back({start.live.joints()[row].id, std::min(joints_[row].broke_at, 1.0)});
    }
  }
  next_ = start.with_live_stresses(std::exchange(stresses_, {}));
}

JointStage::End JointStage::end_of(EntityView entity) {
  const Kinetics& now = *entity.kinetics;
  const Profile& profile = entity.profile();
  return {{now.position, rotation_of(now.angle)},
          now.angle,
          profile.measures().centroid,
          profile.motion == Motion::dynamic ? profile.measures().reach : infinity};
}

JointStage::End JointStage::end_at(const Bodies& bodies, Body body) const {
  if (body == no_index) {
    return {};
  }
  return bodies.is_awake(body) && bodies.is_jointed(body) ? held_ends_[body]
                                                          : end_of(bodies.entity(body));
}

Posture JointStage::posture_of(const JointDefinition& joint, const End& a, const End& b,
                               double carrier_angle, const Torus& torus) {
  if (joint.type == JointType::gear) {
    return {.angle = (b.angle - carrier_angle) - joint.ratio * (a.angle - carrier_angle) -
                     joint.reference_angle};
  }

  const bool is_drive = joint.type == JointType::drive;
  const Vec2 anchor_a = is_drive && joint.has_spring ? joint.target_point : joint.anchor_a;
  const Vec2 offset_a = rotate(a.pose.rotation, anchor_a);
  const Vec2 offset_b = rotate(b.pose.rotation, joint.anchor_b);
  Posture posture{.arm_a = rotate(a.pose.rotation, anchor_a - a.centroid),
                  .arm_b = rotate(b.pose.rotation, joint.anchor_b - b.centroid)};

  if (joint.type == JointType::pulley) {
    posture.eye = std::min(a.size, b.size) / 2;
    posture.axis = shortest_offset(torus, (a.pose.position - joint.over_a) + offset_a);
    posture.gap = shortest_offset(torus, (b.pose.position - joint.over_b) + offset_b);
    return posture;
  }

  const Vec2 between = b.pose.position - a.pose.position;
  posture.gap = shortest_offset(torus, between + (offset_b - offset_a));
  posture.axis = rotate(a.pose.rotation, is_drive ? Vec2{1, 0} : joint.axis);
  posture.angle = b.angle - a.angle - joint.reference_angle;
  if (is_drive && !joint.has_spring) {
    // Friction acts where `b` now is on `a`, however far it has slid.
    posture.arm_a =
        shortest_offset(torus, between + offset_b) - rotate(a.pose.rotation, a.centroid);
    posture.gap = {};
  }
  return posture;
}

}  // namespace foretick::detail
