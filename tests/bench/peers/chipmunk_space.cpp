#include "peers/chipmunk_space.hpp"

#include <chipmunk/chipmunk.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <sstream>
#include <variant>

#include "peers/primitives.hpp"

namespace foretick::bench {
namespace {

constexpr cpCollisionType entity_type = 1;

/// The default of 0.1 suits pixels. It would let bodies of unit size sink a tenth into each other.
constexpr double collision_slop = 0.005;

/// As in Box2D. Chipmunk has no default but never to sleep.
constexpr double seconds_to_sleep = 0.5;

/// A Chipmunk built with assertions, as Debian's is, says so on standard output. That would spoil
/// the JSON, so it is sent to standard error.
cpSpace* new_space() {
  std::fflush(stdout);
  const int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  cpSpace* space = cpSpaceNew();

  std::fflush(stdout);
  dup2(output, STDOUT_FILENO);
  close(output);
  return space;
}

cpVect to_chipmunk(Vec2 vector) { return cpv(vector.x, vector.y); }

cpBool count_contact(cpArbiter* /*arbiter*/, cpSpace* /*space*/, cpDataPointer count) {
  ++*static_cast<std::size_t*>(count);
  return cpTrue;
}

/// The body's user data is the side of the stage.
void move_and_wrap(cpBody* body, cpFloat seconds) {
  cpBodyUpdatePosition(body, seconds);

  const double side = *static_cast<const double*>(cpBodyGetUserData(body));
  const auto [x, y] = cpBodyGetPosition(body);
  if (x < 0 || x > side || y < 0 || y > side) {
    cpBodySetPosition(body, cpv(x - side * std::floor(x / side), y - side * std::floor(y / side)));
  }
}

cpBody* new_body(Motion motion) {
  if (motion == Motion::fixed) {
    return cpBodyNewStatic();
  }
  return motion == Motion::dynamic ? cpBodyNew(0, 0) : cpBodyNewKinematic();
}

struct ShapeMaker {
  cpBody* body;

  cpShape* operator()(const Disc& disc) const {
    return cpCircleShapeNew(body, disc.radius, to_chipmunk(disc.centre));
  }

  cpShape* operator()(const Box& box) const {
    return cpBoxShapeNew(body, box.width, box.height, 0);
  }

  cpShape* operator()(const Capsule& capsule) const {
    return cpSegmentShapeNew(body, to_chipmunk(capsule.a), to_chipmunk(capsule.b), capsule.radius);
  }

  cpShape* operator()(const Polygon& polygon) const {
    std::vector<cpVect> points(polygon.points.size());
    std::ranges::transform(polygon.points, points.begin(), to_chipmunk);
    return cpPolyShapeNew(body, static_cast<int>(points.size()), points.data(), cpTransformIdentity,
                          0);
  }

  cpShape* operator()(const Line& line) const { return (*this)(Capsule{line.a, line.b, 0}); }
};

/// A pair takes the larger restitution, which Chipmunk cannot do. It comes to the same to give
/// every shape the largest, since a workload's dynamic entities all have that.
double largest_restitution(const workloads::Workload& workload) {
  return std::ranges::max_element(workload.entities, {}, &EntitySpec::restitution)->restitution;
}

}  // namespace

ChipmunkSpace::ChipmunkSpace(const workloads::Workload& workload, const ChipmunkSettings& settings)
    : space_(new_space()),
      side_(workload.settings.bounds ? workload.side() : 0),
      tick_seconds_(1.0 / workload.settings.tick_rate),
      restitution_(largest_restitution(workload)),
      seekers_(seekers_of(workload)) {
  cpSpaceSetGravity(space_, to_chipmunk(workload.settings.gravity));
  cpSpaceSetIterations(space_, settings.iterations);
  cpSpaceSetCollisionSlop(space_, collision_slop);
  if (settings.hash) {
    use_hash(*settings.hash);
  }

  if (settings.features == Features::bare) {
    cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space_, entity_type, entity_type);
    handler->beginFunc = count_contact;
    handler->userData = &contacts_begun_;
  } else if (workload.settings.sleep) {
    cpSpaceSetSleepTimeThreshold(space_, seconds_to_sleep);
  }

  for (const EntitySpec& entity : workload.entities) {
    add_entity(entity, has_edge(workload, Edge::wrap));
  }
  if (has_edge(workload, Edge::bounce)) {
    add_walls();
  }
}

ChipmunkSpace::~ChipmunkSpace() {
  cpSpaceFree(space_);
  std::ranges::for_each(shapes_, cpShapeFree);
  std::ranges::for_each(bodies_, cpBodyFree);
}

void ChipmunkSpace::step() {
  for (const Seeker& seeker : seekers_) {
    cpBody* body = bodies_[seeker.index];
    const auto [x, y] = cpBodyGetPosition(body);
    cpBodySetVelocity(body, to_chipmunk(seeker.velocity_at({x, y}, tick_seconds_)));
  }
  cpSpaceStep(space_, tick_seconds_);
}

void ChipmunkSpace::use_hash(const SpatialHash& hash) {
  cpSpaceUseSpatialHash(space_, hash.cell_size, hash.cells);

  std::ostringstream name;
  name << "Chipmunk, hash of " << std::setprecision(2) << hash.cell_size;
  name_ = name.str();
}

std::vector<EntityState> ChipmunkSpace::states() const {
  std::vector<EntityState> states;
  for (const cpBody* body : bodies_) {
    const auto [x, y] = cpBodyGetPosition(body);
    states.push_back({.id = states.size() + 1, .position = {x, y}, .angle = cpBodyGetAngle(body)});
  }
  return states;
}

void ChipmunkSpace::add_entity(const EntitySpec& entity, bool wraps) {
  cpBody* body = cpSpaceAddBody(space_, new_body(entity.motion));
  bodies_.push_back(body);
  cpBodySetPosition(body, to_chipmunk(entity.position));
  cpBodySetVelocity(body, to_chipmunk(entity.velocity));
  cpBodySetAngle(body, entity.angle);
  cpBodySetAngularVelocity(body, entity.angular_velocity);
  if (wraps) {
    cpBodySetUserData(body, &side_);
    cpBodySetPositionUpdateFunc(body, move_and_wrap);
  }
  add_shapes(entity, body);
}

void ChipmunkSpace::add_shapes(const EntitySpec& entity, cpBody* body) {
  for (const Primitive& primitive : primitives_of(entity.shape)) {
    cpShape* shape = cpSpaceAddShape(space_, std::visit(ShapeMaker{body}, primitive));
    shapes_.push_back(shape);
    if (entity.motion == Motion::dynamic) {
      cpShapeSetDensity(shape, entity.density);
    }
    cpShapeSetCollisionType(shape, entity_type);
    cpShapeSetFilter(shape,
                     cpShapeFilterNew(CP_NO_GROUP, layers_.own(entity), layers_.accepted(entity)));

    // Chipmunk multiplies the two shapes' coefficients.
    cpShapeSetElasticity(shape, std::sqrt(restitution_));
    cpShapeSetFriction(shape, std::sqrt(entity.friction));
  }
}

void ChipmunkSpace::add_walls() {
  constexpr double radius = 1;
  const double low = -radius;
  const double high = side_ + radius;
  const std::array corners{cpv(low, low), cpv(high, low), cpv(high, high), cpv(low, high)};

  // Walls take the entities' material, which is one for the whole of a workload.
  const cpShape* entity = shapes_.front();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    cpShape* wall = cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[i],
                                      corners[(i + 1) % corners.size()], radius);
    cpShapeSetElasticity(wall, cpShapeGetElasticity(entity));
    cpShapeSetFriction(wall, cpShapeGetFriction(entity));
    shapes_.push_back(cpSpaceAddShape(space_, wall));
  }
}

}  // namespace foretick::bench
