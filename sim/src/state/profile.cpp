#include "state/profile.hpp"

#include <algorithm>
#include <utility>

#include "geometry/outline.hpp"
#include "geometry/pixel_tree.hpp"
#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/parts.hpp"
#include "state/ranges.hpp"
#include "state/script.hpp"
#include "state/tolerance.hpp"

namespace foretick::detail {
namespace {

struct ShapeDigest {
  template <class... Alternatives>
  std::uint64_t operator()(const std::variant<Alternatives...>& shape) const {
    return digest_of(shape.index(), std::visit(*this, shape));
  }

  std::uint64_t operator()(const Circle& s) const { return digest_of(s.radius); }
  std::uint64_t operator()(const Box& s) const { return digest_of(s.width, s.height); }
  std::uint64_t operator()(const Radial& s) const { return digest_of(s.width, s.height); }
  std::uint64_t operator()(const Ellipse& s) const { return digest_of(s.width, s.height); }
  std::uint64_t operator()(const Capsule& s) const { return digest_of(s.a, s.b, s.radius); }
  std::uint64_t operator()(const Polygon& s) const { return digest_of(s.points); }
  std::uint64_t operator()(const Chain& s) const { return digest_of(s.points); }

  std::uint64_t operator()(const Mask& mask) const {
    const Bitmap& bitmap = mask.bitmap;
    const std::uint64_t pixels =
        bitmap.width() == 0 ? 0 : BitmapAccess::tree_of(bitmap).summary().digest;
    return digest_of(bitmap.width(), bitmap.height(), pixels, mask.pixel_size, mask.origin);
  }

  std::uint64_t operator()(const Compound& compound) const {
    Digest digest;
    for (const Part& part : compound.parts) {
      digest.add((*this)(part.shape), part.position, part.angle);
      if (has_own_values(part)) {
        digest.add(part.density, part.restitution, part.friction, part.rolling_resistance)
            .add(part.surface_speed, part.layer, part.collides_with, part.sensor);
      }
    }
    return digest.value();
  }
};

void check_fields(const EntitySpec& spec) {
  check_name("name", spec.name);
  check_range("motion", static_cast<int>(spec.motion), 0, static_cast<int>(Motion::character));
  check_material(spec.mass, spec.density, spec.restitution, spec.friction);
  check_surface(spec.rolling_resistance, spec.surface_speed);
  check_range("gravity_scale", spec.gravity_scale, -max_coefficient, max_coefficient);
  check_range("linear_damping", spec.linear_damping, 0, max_coefficient);
  check_range("angular_damping", spec.angular_damping, 0, max_coefficient);
  check_range("impact_threshold", spec.impact_threshold.value_or(0), 0, max_push);
  check_name("layer", spec.layer);
  check_layers("collides_with", spec.collides_with);
  check_layers("on_hit.layers", spec.on_hit.layers);
  if (spec.one_way) {
    check_range("one_way", *spec.one_way, max_coefficient);
    if (length(*spec.one_way) < 1 / max_coefficient) {
      throw Error(ErrorCode::invalid_argument, "one_way", "must be a direction, and not zero");
    }
  }
}

bool is_convex(const Shape& shape, const Geometry& geometry) {
  if (std::holds_alternative<Mask>(shape) || std::holds_alternative<Chain>(shape)) {
    return false;
  }
  int pieces = 0;
  geometry.for_each_piece(geometry.local_bounds(),
                          [&](std::uint32_t /*piece*/, const Aabb& /*box*/) { ++pieces; });
  return pieces == 1;
}

double coasting_reach_of(const Profile& profile) {
  const Measures& measures = profile.measures();
  const bool is_compact = measures.area >= 1.5 * measures.reach * measures.reach;
  const bool can_coast = profile.motion != Motion::fixed && profile.linear_damping == 0 &&
                         profile.angular_damping == 0 && measures.centroid == Vec2{} &&
                         is_compact && !profile.has_sensor_parts;
  return can_coast ? measures.reach + widest_flock_margin(profile) + 4 * bounds_slack(measures, {})
                   : 0;
}

/// Surfaces that neither resist rolling nor run add nothing, so that stored hashes hold.
std::uint64_t outside_digest(const EntitySpec& spec) {
  const std::uint64_t shape = ShapeDigest()(spec.shape);
  return spec.rolling_resistance == 0 && spec.surface_speed == 0
             ? shape
             : digest_of(shape, spec.rolling_resistance, spec.surface_speed);
}

bool describes(const Profile& profile, const EntitySpec& spec) {
  EntitySpec described = profile.describe();
  described.id = spec.id;
  described.user_data = spec.user_data;
  described.position = spec.position;
  described.velocity = spec.velocity;
  described.angle = spec.angle;
  described.angular_velocity = spec.angular_velocity;
  copy_logic_fields(spec, described);
  return described == spec;
}

}  // namespace

std::uint64_t profile_digest(const EntitySpec& spec) {
  return Digest()
      .add(spec.name, outside_digest(spec), spec.motion, spec.mass, spec.density)
      .add(spec.gravity_scale, spec.linear_damping, spec.angular_damping, spec.fixed_rotation)
      .add(spec.restitution, spec.friction, spec.sensor)
      .add(spec.impact_threshold)
      .add(spec.layer, spec.collides_with, spec.group, spec.collidable)
      .add(spec.on_hit.destroy, spec.on_hit.layers, spec.one_way, script_digest(spec))
      .value();
}

Profile::Profile(const EntitySpec& spec, const Geometry* known)
    : motion(spec.motion),
      sensor(spec.sensor),
      has_hit_rule(spec.on_hit.destroy || spec.on_hit.respawn ||
                   spec.on_hit.spawn.get() != nullptr),
      acts(!spec.behaviors.empty() || spec.motion == Motion::character),
      fixed_rotation(spec.fixed_rotation),
      reports_impacts(spec.impact_threshold.has_value()),
      gravity_scale(spec.gravity_scale),
      filter(spec),
      linear_damping(spec.linear_damping),
      angular_damping(spec.angular_damping),
      restitution(spec.restitution),
      friction(spec.friction),
      geometry(known != nullptr ? *known
                                : within_field("shape", [&] { return Geometry(spec.shape); })),
      rolling_resistance(spec.rolling_resistance),
      surface_speed(spec.surface_speed),
      on_hit_layers(spec.on_hit.layers),
      destroy_on_hit(spec.on_hit.destroy),
      impact_threshold(spec.impact_threshold.value_or(infinity)),
      one_way(spec.one_way),
      script(script_of(spec)),
      digest(profile_digest(spec)),
      name(spec.name),
      layer_name(spec.layer),
      given_mass(spec.mass),
      density(spec.density),
      collides_with_names(spec.collides_with),
      on_hit_layer_names(spec.on_hit.layers) {
  check_fields(spec);
  if (needs_parts(spec.shape)) {
    take_parts(spec);
  }
  if (motion == Motion::character && !is_convex(spec.shape, geometry)) {
    throw Error(ErrorCode::invalid_argument, "shape",
                "a character must be one convex shape, apart from sensor parts");
  }
  coasting_reach = coasting_reach_of(*this);
  if (motion != Motion::dynamic) {
    return;
  }
  if (geometry.pixels() != nullptr) {
    throw Error(
        ErrorCode::invalid_argument, "shape",
        "a mask cannot be dynamic; make it static or kinematic, or trace it into a polygon");
  }
  if (measures().area == 0) {
    throw Error(ErrorCode::invalid_argument, "shape",
                "a chain has no area, so it cannot be dynamic; make it static or kinematic");
  }
  inverse_mass = 1 / mass();
  inverse_inertia = fixed_rotation ? 0 : inverse_mass / measures().gyration_squared;
}

Profile::Profile(Geometry only) : geometry(std::move(only)) {}

void Profile::take_parts(const EntitySpec& spec) {
  parts = within_field("shape", [&] { return std::make_shared<const Parts>(spec, geometry); });
  if (!parts->has_solids && (motion == Motion::dynamic || motion == Motion::character)) {
    throw Error(ErrorCode::invalid_argument, "shape",
                "has only sensor parts, which weigh nothing; make it static or kinematic");
  }

  geometry = parts->solid;
  filter = parts->whole.filter;
  has_sensor_parts = parts->has_sensors;
}

const Geometry& Profile::geometry_with_sensors() const { return parts->whole.geometry; }

double Profile::mass() const {
  return given_mass.value_or(measures().area * (parts ? parts->mean_density : density));
}

const std::string& Profile::layer_name_of(std::uint16_t part) const {
  return parts && part < parts->materials.size() ? parts->stand_in_of(part).layer_name : layer_name;
}

Material Profile::material_of(std::uint16_t part) const {
  return parts ? parts->materials[part]
               : Material{restitution, friction, rolling_resistance, surface_speed};
}

EntitySpec Profile::describe() const {
  EntitySpec spec{.name = name,
                  .shape = whole().shape(),
                  .motion = motion,
                  .mass = given_mass,
                  .density = density,
                  .gravity_scale = gravity_scale,
                  .linear_damping = linear_damping,
                  .angular_damping = angular_damping,
                  .fixed_rotation = fixed_rotation,
                  .restitution = restitution,
                  .friction = friction,
                  .sensor = sensor,
                  .layer = layer_name,
                  .collides_with = collides_with_names,
                  .group = filter.group,
                  .collidable = filter.collidable,
                  .on_hit = {destroy_on_hit, on_hit_layer_names},
                  .one_way = one_way,
                  .rolling_resistance = rolling_resistance,
                  .surface_speed = surface_speed};
  if (reports_impacts) {
    spec.impact_threshold = impact_threshold;
  }
  if (script) {
    script->describe(spec);
  }
  return spec;
}

std::shared_ptr<const Profile> ProfileCache::profile_for(const EntitySpec& spec) {
  const std::uint64_t digest = profile_digest(spec);
  std::shared_ptr<const Profile>& slot = recent_[digest % recent_.size()];
  if (!slot || slot->digest != digest || !describes(*slot, spec)) {
    slot = new_profile(spec);
  }
  return slot;
}

std::shared_ptr<const Profile> ProfileCache::new_profile(const EntitySpec& spec) {
  const std::uint64_t digest = ShapeDigest()(spec.shape);
  std::shared_ptr<const Profile>& slot = by_shape_[digest % by_shape_.size()];
  const Shape* cached = slot ? &slot->geometry.outline()->source : nullptr;
  // The digest tells 0 from -0, as `==` does not.
  const bool is_known = cached && *cached == spec.shape && ShapeDigest()(*cached) == digest;

  auto profile = std::make_shared<const Profile>(spec, is_known ? &slot->geometry : nullptr);
  if (profile->geometry.outline() != nullptr && !profile->parts) {
    slot = profile;
  }
  return profile;
}

}  // namespace foretick::detail
