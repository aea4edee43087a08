#include "dynamics/contacts/ghost_contacts.hpp"

#include "dynamics/contacts/pair_frame.hpp"
#include "math/thread_scratch.hpp"
#include "narrowphase/separation.hpp"

namespace foretick::detail {
namespace {

/// Each contact is held against this many of its neighbours on each side, in the order of pieces or
/// of ids, and against the deepest. That bounds the work on a floor of thousands of pixels.
constexpr std::size_t neighbours_to_try = 8;

/// A manifold, as one between a piece of a body and its floor.
struct Support {
  Vec2 up{};
  double height = 0;  ///< Of the floor's surface, along `up`.
  double gap = 0;
  std::uint32_t body_piece = 0;
  std::uint32_t count = 0;
};

/// How far along `up` the corner or face of a piece reaches that a manifold lies on.
double top_of_feature(const Placed& floor, std::uint32_t number, const Support& manifold, Vec2 up) {
  const Convex piece(*floor.geometry, number, floor.pose);
  if (piece.kind == Convex::Kind::ellipse) {
    return dot(up, piece.corners[0].point + furthest_point(piece.axes, manifold.up));
  }

  // Two points lie on a face even if the normal is that of the body's own.
  const double alignment = manifold.count == 2 ? 0.7 : 1 - 1e-6;
  const std::uint32_t corner = furthest_corner(piece, manifold.up);
  const std::uint32_t face = incident_face(piece, corner, -manifold.up);
  double top = dot(up, piece.corners[corner].point);
  if (dot(piece.corners[face].normal, manifold.up) > alignment) {
    top = std::max(dot(up, piece.corners[face].point),
                   dot(up, piece.corners[piece.next(face)].point));
  }
  return top + piece.radius * dot(up, manifold.up);
}

/// `top_of(up)` is `top_of_feature` for the other manifold.
template <class TopOf>
bool hides(const Support& support, const Support& other, double slack, const TopOf& top_of) {
  // Faces that lie on each other share the load even when they tilt a little; a single point that
  // is off the support's normal only kicks the body.
  const double alignment = other.count == 2 ? 0.99 : 1 - 5e-6;
  return support.body_piece == other.body_piece && dot(support.up, other.up) < alignment &&
         top_of(support.up) <= support.height + slack;
}

/// Calls `hide(i)` for each support that one which is not itself hidden hides.
template <class TopOf, class Hide>
void find_ghosts(std::span<Support> supports, double slack, const TopOf& top_of, const Hide& hide) {
  const Support* deepest = &*std::ranges::min_element(supports, {}, &Support::gap);
  for (std::size_t i = 0; i < supports.size(); ++i) {
    const auto hides_it = [&](const Support& support) {
      return support.count > 0 &&
             hides(support, supports[i], slack, [&](Vec2 up) { return top_of(i, up); });
    };
    const std::size_t first = i - std::min(i, neighbours_to_try);
    const std::size_t end = std::min(i + neighbours_to_try + 1, supports.size());
    if (std::ranges::any_of(supports.subspan(first, end - first), hides_it) || hides_it(*deepest)) {
      supports[i].count = 0;
      hide(i);
    }
  }
}

double slack_of(const MovingBody& body) {
  const Measures& measures = body.profile->measures();
  return least_skin(measures) + bounds_slack(measures, body.leg.segment.pose.position);
}

std::vector<Support>& no_supports() {
  FORETICK_THREAD_SCRATCH(std::vector<Support>, supports);
  supports.clear();
  return supports;
}

void drop_inner_edges_of(bool floor_is_a, const MovingBody& a, const MovingBody& b,
                         std::vector<Manifold>& manifolds) {
  const MovingBody& floor = floor_is_a ? a : b;
  if (floor.profile->geometry.is_one_piece() || manifolds.size() < 2) {
    return;
  }

  std::vector<Support>& supports = no_supports();
  for (const Manifold& manifold : manifolds) {
    const Vec2 up = floor_is_a ? manifold.normal : -manifold.normal;
    const ManifoldPoint& point = deepest_point_of(manifold);
    supports.push_back({up, dot(up, point.point) - point.separation / 2, point.separation,
                        floor_is_a ? manifold.piece_b : manifold.piece_a, manifold.count});
  }

  const Pose& pose = floor.leg.segment.pose;
  const Placed shape{&floor.profile->geometry,
                     {pose.position - a.leg.segment.pose.position, pose.rotation}};
  const auto top_of = [&](std::size_t i, Vec2 up) {
    return top_of_feature(shape, floor_is_a ? manifolds[i].piece_a : manifolds[i].piece_b,
                          supports[i], up);
  };
  find_ghosts(supports, slack_of(floor_is_a ? b : a), top_of,
              [&](std::size_t i) { manifolds[i].count = 0; });
  std::erase_if(manifolds, [](const Manifold& manifold) { return manifold.count == 0; });
}

}  // namespace

void drop_inner_edges(const MovingBody& a, const MovingBody& b, std::vector<Manifold>& manifolds) {
  drop_inner_edges_of(true, a, b, manifolds);
  drop_inner_edges_of(false, a, b, manifolds);
}

Placed FloorContact::placed_floor(const Bodies& bodies) const {
  Pose pose = bodies.first_leg(other()).segment.pose;
  pose.position += body_is_a() ? floor.shift : -floor.shift;
  return {&bodies.profile(other()).geometry, pose};
}

void withdraw_ghosts(const Bodies& bodies, std::span<const FloorContact> contacts) {
  if (contacts.front().other() == contacts.back().other()) {
    return;
  }
  Spare<MovingBody> spare;
  const MovingBody& body = bodies.moving(contacts.front().floor.body, spare);
  const Vec2 centre = to_world(body.leg.segment.pose, body.profile->measures().centroid);

  // Heights are from the body's centre, since the normals are only floats.
  std::vector<Support>& supports = no_supports();
  for (const FloorContact& each : contacts) {
    const Constraint& constraint = each.constraint();
    const double sole = dot(each.up(), surface_arm(constraint, each.body_is_a()));
    supports.push_back({each.up(), sole - constraint.gap(), constraint.gap(),
                        each.body_is_a() ? each.contact().piece_a : each.contact().piece_b,
                        constraint.count});
  }

  const auto top_of = [&](std::size_t i, Vec2 up) {
    if (bodies.is_wall(contacts[i].other())) {
      return infinity;
    }
    Placed floor = contacts[i].placed_floor(bodies);
    floor.pose.position -= centre;
    return top_of_feature(floor, contacts[i].floor_piece(), supports[i], up);
  };
  find_ghosts(supports, slack_of(body), top_of,
              [&](std::size_t i) { contacts[i].entry().contact = no_index; });
}

}  // namespace foretick::detail
