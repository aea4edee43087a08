#pragma once

// A mechanism's bodies and joints, in the form that the scalar solver works on.

#include <span>
#include <vector>

#include "dynamics/joints/demands.hpp"
#include "dynamics/solver/constraint.hpp"

namespace foretick::detail::mechanics {

/// A body.
struct Link {
  Triple velocity{};
  Triple inverse_mass{};
  Triple mass{};

  /// Resists its spin while its joints pull so hard that it would quiver too fast for the substeps.
  double drag = 0;
  double drag_impulse = 0;
  double strain = 0;         ///< The sum of its joints' forces times their arms.
  double swung_inertia = 0;  ///< The least that resists such a quiver.

  Stride stride{};
  std::uint32_t body = 0;
  std::uint32_t joint_count = 0;
};

/// The sizes of a force and a torque, or of their impulses.
struct Burden {
  double linear = 0;
  double angular = 0;
};

/// A joint.
struct Coupling {
  [[nodiscard]] const JointDefinition& definition() const { return *joint->definition; }
  [[nodiscard]] bool is_broken() const { return joint->broke_at < infinity; }

  SolverJoint* joint = nullptr;
  Posture posture{};
  std::uint32_t a = 0;  ///< Among the links.
  std::uint32_t b = 0;
  std::uint32_t carrier = 0;
  std::uint32_t first_row = 0;
  std::uint32_t end_row = 0;

  double mass = 0;  ///< The reduced mass of its ends.
  double arm_a = 0;
  double arm_b = 0;
  double size = 0;      ///< What its errors are judged against.
  double firmness = 1;  ///< Of a drive, across its force.
  Burden passed{};      ///< The impulses of the tick so far.
};

/// Which piece of its law a row is on.
enum class Grip : std::uint8_t { holding, at_least, at_most };

/// One demand of a joint. Its law, at any moment, is that
///
///     impulse = clamp(prior - weight * (speed - target), least, most)
///
/// where `speed` is the rate of its measure. A rigid row is one of great weight.
struct Row {
  [[nodiscard]] double unclamped_impulse(double speed) const {
    return prior - weight * (speed - target);
  }

  Demand demand{};
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t carrier = 0;
  Grip grip = Grip::holding;
  bool has_arrived = false;  ///< It is a limit that the blow of this tick has reached.

  Gradient gradient{};
  double value = 0;
  double bend = 0;  ///< What a substep adds to the value, beyond what the gradient foretells.

  /// If it `has_arrived`: the even speed that takes it there over the tick, as the blow's leads do.
  double arrival_speed = 0;

  double prior = 0;
  double weight = 0;
  double target = 0;
  double least = 0;
  double most = 0;
  double impulse = 0;       ///< So far in this substep.
  double last_impulse = 0;  ///< That of the substep before.

  double mass = 0;      ///< That its own ends give it; 0 if they cannot move its way.
  double rigidity = 0;  ///< The weight that counts as rigid.
};

/// Movable bodies that joints connect, and those joints.
class Linkage {
 public:
  /// `members` are the indices of the bodies, and `ranks` gives each one's place among them.
  void load(std::span<const SolverBody> bodies, solver::IndexList members,
            std::span<const std::uint32_t> ranks, std::span<SolverJoint* const> joints);

  /// Takes the postures to where the links' strides lead.
  void advance();

  [[nodiscard]] Posture posture_after_strides(const Coupling& coupling) const {
    return moved(coupling.posture, coupling.definition(), links[coupling.a].stride,
                 links[coupling.b].stride, links[coupling.carrier].stride);
  }

  [[nodiscard]] std::span<Link> movable() { return std::span(links).first(movable_count); }

  [[nodiscard]] std::span<const Link> movable() const {
    return std::span(links).first(movable_count);
  }

  [[nodiscard]] std::span<Row> rows_of(const Coupling& coupling) {
    return {rows.data() + coupling.first_row, rows.data() + coupling.end_row};
  }

  [[nodiscard]] std::span<const Row> rows_of(const Coupling& coupling) const {
    return {rows.data() + coupling.first_row, rows.data() + coupling.end_row};
  }

  [[nodiscard]] double speed_of(const Row& row) const {
    return dot(row.gradient.a, links[row.a].velocity) + dot(row.gradient.b, links[row.b].velocity) +
           row.gradient.carrier * links[row.carrier].velocity.angular;
  }

  /// The change of a row's speed for a unit impulse, were there no other joints.
  [[nodiscard]] double response_of(const Row& row) const;

  /// What a joint's rows have passed in this substep.
  [[nodiscard]] Burden burden_of(const Coupling& coupling) const;

  /// The movable ones, then one for all that is at rest, then each end that is kinematic.
  std::vector<Link> links;
  std::uint32_t movable_count = 0;
  std::vector<Coupling> couplings;
  std::vector<Row> rows;
  bool is_grounded = false;  ///< It is joined to something at rest.

 private:
  void add_link(const SolverBody& body, std::uint32_t index);
  void add_coupling(SolverJoint& joint, std::uint32_t a, std::uint32_t b, std::uint32_t carrier);
  void measure_rows();
  void weigh_rows();
};

}  // namespace foretick::detail::mechanics
