#include "dynamics/contacts/ghost_contacts.hpp"

namespace foretick::detail {
namespace {

/// The unit normal from the floor toward the body.
Vec2 up_of(const Footing& footing) {
  const SolverContact& contact = footing.manifold->contact;
  return contact.a == footing.body ? -contact.normal : contact.normal;
}

/// The shift that brings the floor to the body's side of the seam.
Vec2 floor_shift(const Footing& footing) {
  const HeldManifold& manifold = *footing.manifold;
  return manifold.contact.a == footing.body ? manifold.shift : -manifold.shift;
}

/// How far along `up` the floor's surface is, at the contact.
double surface_height(const Footing& footing, Vec2 up) {
  const HeldManifold& manifold = *footing.manifold;
  const Vec2 point =
      manifold.contact.a == footing.body ? manifold.point : manifold.point - manifold.shift;
  return dot(up, point) - manifold.contact.points[0].separation / 2;
}

bool hides(const Bodies& bodies, const Footing& support, const Footing& other) {
  const SolverContact& contact = other.manifold->contact;
  const bool body_is_a = contact.a == other.body;
  const Body floor = body_is_a ? contact.b : contact.a;

  // Faces that lie on each other share the load even when they tilt a little; a single point that
  // is off the support's normal only kicks the body.
  const double alignment = contact.count == 2 ? 0.99 : 1 - 5e-6;
  const Vec2 up = up_of(support);
  if (bodies.is_wall(floor) || dot(up, up_of(other)) >= alignment) {
    return false;
  }

  Pose pose = bodies.first_leg(floor).segment.pose;
  pose.position += floor_shift(other);
  const std::uint32_t piece = body_is_a ? other.manifold->piece_b : other.manifold->piece_a;
  const Measures& measures = bodies.profile(other.body).measures();
  return extent_along({&bodies.profile(floor).geometry, pose}, piece, up) <=
         surface_height(support, up) + least_skin(measures) +
             bounds_slack(measures, other.manifold->point);
}

}  // namespace

double drop_ghost_contacts(const Bodies& bodies, std::span<const Footing> footings) {
  double depth = 0;
  for (const Footing& footing : footings) {
    const bool hidden = std::ranges::any_of(footings, [&](const Footing& support) {
      return support.manifold->for_solver && hides(bodies, support, footing);
    });
    if (hidden) {
      footing.manifold->for_solver = false;
      continue;
    }
    const SolverContact& contact = footing.manifold->contact;
    for (const SolverPoint& point : std::span(contact.points).first(contact.count)) {
      depth = std::max(depth, -point.separation - contact.overlap);
    }
  }
  return depth;
}

}  // namespace foretick::detail
