#pragma once

#include "dynamics/bodies/pairing.hpp"
#include "dynamics/solver/constraint.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

/// Whether `a` is the host of its contacts with `b`.
inline bool is_host(const MovingBody& a, const MovingBody& b) {
  return a.profile->measures().reach >= b.profile->measures().reach;
}

/// How two bodies stand to each other as their legs start. It takes manifolds into the host's
/// frame, where contacts keep them, and back out to the solver.
class PairFrame {
 public:
  [[gnu::always_inline]] PairFrame(const MovingBody& a, const MovingBody& b)
      : a_(a),
        b_(b),
        host_is_a_(is_host(a, b)),
        centre_a_(centre_arm(a)),
        between_((b.leg.segment.pose.position - a.leg.segment.pose.position) +
                 (centre_arm(b) - centre_a_)),
        rotation_(host().leg.segment.pose.rotation),
        offset_(unrotate(rotation_, between_)),
        turn_(guest().profile->measures().is_disc ? 0 : angle_of_shape(b) - angle_of_shape(a)) {}

  [[nodiscard]] const MovingBody& a() const { return a_; }
  [[nodiscard]] const MovingBody& b() const { return b_; }
  [[nodiscard]] bool host_is_a() const { return host_is_a_; }
  [[nodiscard]] const MovingBody& host() const { return host_is_a_ ? a_ : b_; }
  [[nodiscard]] const MovingBody& guest() const { return host_is_a_ ? b_ : a_; }

  /// From `a`'s centre of mass to `b`'s.
  [[nodiscard]] Vec2 between() const { return between_; }

  /// From each centre of mass to a point of a manifold.
  [[nodiscard]] Vec2 arm_a(Vec2 point) const { return point - centre_a_; }
  [[nodiscard]] Vec2 arm_b(Vec2 point) const { return arm_a(point) - between_; }

  /// What a contact's `shapes` is while its manifold may be kept.
  [[nodiscard]] std::uint32_t shapes() const {
    return static_cast<std::uint32_t>(a_.profile->digest + 3 * b_.profile->digest) | 1U;
  }

  /// The furthest that any point of the guest has moved since a contact's manifold was made.
  [[nodiscard]] double drift_since(const Contact& contact) const {
    return taxicab_length(offset_ - contact.offset) +
           std::abs(turn_ - contact.turn) * guest().profile->measures().reach;
  }

  /// Sets all that a contact has of a manifold, and of the frame that it was made in.
  [[gnu::always_inline]] void record(const Manifold& manifold, Contact& contact) const {
    const Vec2 normal = unrotate(rotation_, manifold.normal);
    contact.piece_a = manifold.piece_a;
    contact.piece_b = manifold.piece_b;
    contact.offset = offset_;
    contact.turn = turn_;
    contact.normal_x = static_cast<float>(normal.x);
    contact.normal_y = static_cast<float>(normal.y);
    contact.count = static_cast<std::uint16_t>(manifold.count);
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
      const ManifoldPoint& point = manifold.points[i];
      contact.points[i].lever = static_cast<float>(cross(guest_arm(point.point), manifold.normal));
      contact.points[i].separation = static_cast<float>(point.separation);
      contact.features[i] = static_cast<std::uint16_t>(point.feature);
    }

    // Friction acts at the deeper point: the other may be far from touching.
    const ManifoldPoint& deeper = deepest_point_of(manifold);
    contact.reach = static_cast<float>(dot(guest_arm(deeper.point), manifold.normal) +
                                       guest_side() * deeper.separation / 2);
  }

  /// Sets a constraint's normal, levers, separations, masses and speeds from a contact's manifold,
  /// brought up to date. A separation within `touching_depth` of 0 is 0.
  [[gnu::always_inline]] void constrain(const Contact& contact, double touching_depth,
                                        Constraint& constraint) const {
    const Vec2 local_normal{contact.normal_x, contact.normal_y};
    const Vec2 normal = rotate(rotation_, local_normal);
    const double slide = dot(local_normal, offset_ - contact.offset);
    const double tilt = turn_ - contact.turn;
    const double host_lever = guest_side() * cross(between_, normal);
    constraint.normal_x = static_cast<float>(normal.x);
    constraint.normal_y = static_cast<float>(normal.y);
    constraint.count = contact.count;

    double gap = infinity;
    for (std::uint32_t i = 0; i < 2; ++i) {
      const ContactPointState& point = contact.points[i < contact.count ? i : 0];
      const double lever = point.lever - guest_side() * tilt * contact.reach;
      const double separation = point.separation + (slide + tilt * point.lever);
      set_levers(lever, lever + host_lever, constraint.points[i]);
      constraint.separation[i] =
          std::abs(separation) <= touching_depth ? 0 : static_cast<float>(separation);
      gap = std::min(gap, separation);
    }
    const double host_reach = contact.reach + guest_side() * (dot(between_, normal) - gap);
    constraint.tangent.lever_a = static_cast<float>(host_is_a_ ? host_reach : contact.reach);
    constraint.tangent.lever_b = static_cast<float>(host_is_a_ ? contact.reach : host_reach);
    constraint.overlap = 0;
    constraint.total_impulse = 0;
    constraint.set_bodies(a_.leg.segment, *a_.profile, b_.leg.segment, *b_.profile);
  }

 private:
  static double angle_of_shape(const MovingBody& body) {
    return body.profile->measures().is_disc ? 0 : body.leg.segment.angle;
  }

  /// Along the normal: 1 if the guest is `b`.
  [[nodiscard]] double guest_side() const { return host_is_a_ ? 1 : -1; }

  [[nodiscard]] Vec2 guest_arm(Vec2 point) const {
    return host_is_a_ ? arm_b(point) : arm_a(point);
  }

  // A disc's normal passes through its centre, and rounding must not set it spinning.
  void set_levers(double of_guest, double of_host, Row<float>& row) const {
    row.lever_a =
        a_.profile->measures().is_disc ? 0 : static_cast<float>(host_is_a_ ? of_host : of_guest);
    row.lever_b =
        b_.profile->measures().is_disc ? 0 : static_cast<float>(host_is_a_ ? of_guest : of_host);
  }

  const MovingBody& a_;
  const MovingBody& b_;
  bool host_is_a_;
  Vec2 centre_a_;  // From its origin.
  Vec2 between_;
  Rotation rotation_;  // Of the host.
  Vec2 offset_;
  double turn_;
};

/// From the centre of mass of one of a constraint's bodies to its surface at a point.
inline Vec2 surface_arm(const Constraint& constraint, bool of_a, std::size_t point = 0) {
  const auto lever = [of_a](const Row<float>& row) { return of_a ? row.lever_a : row.lever_b; };
  return double{lever(constraint.tangent)} * constraint.normal() -
         double{lever(constraint.points[point])} * perpendicular(constraint.normal());
}

}  // namespace foretick::detail
