#pragma once

#include <array>
#include <memory>

#include "foretick/entity.hpp"
#include "geometry/geometry.hpp"
#include "state/filter.hpp"
#include "state/material.hpp"

namespace foretick::detail {

struct Parts;
struct Script;

/// What rarely changes about an entity. Copies of a world, and entities that are alike, share one.
/// The fields that every tick reads come first, on a cache line that no count of owners shares.
struct alignas(64) Profile {
  /// Reads all of `spec` but its id, user data, pose, velocity and what a `LogicState` holds.
  /// Throws Error{invalid_argument} for a bad value. `known`, if any, is of the spec's shape.
  explicit Profile(const EntitySpec& spec, const Geometry* known = nullptr);

  /// A wall of the bounds, or the start of a stand-in for some parts.
  explicit Profile(Geometry only);

  /// The fields of the spec that it was made from; the others keep their defaults.
  [[nodiscard]] EntitySpec describe() const;

  [[nodiscard]] const Measures& measures() const { return geometry.measures(); }

  /// Its geometry with any sensor parts: all the room that it takes.
  [[nodiscard]] const Geometry& whole() const {
    return has_sensor_parts ? geometry_with_sensors() : geometry;
  }

  /// What it would weigh if it were dynamic.
  [[nodiscard]] double mass() const;

  // Of one part of its compound. Any other shape has only part 0.
  [[nodiscard]] const std::string& layer_name_of(std::uint16_t part) const;
  [[nodiscard]] Material material_of(std::uint16_t part) const;

  /// Whether its path is the same whatever it meets.
  [[nodiscard]] bool is_independent() const {
    return (motion != Motion::dynamic || sensor) && !has_hit_rule && !acts;
  }

  /// Whether a `begin` with a shape or a part that has this filter sets off its `on_hit` rule.
  [[nodiscard]] bool is_set_off_by(const Filter& part) const {
    return has_hit_rule && !part.is_sensor_part && on_hit_layers.contains(part.layer);
  }

  Motion motion = Motion::fixed;
  bool sensor = false;
  bool has_hit_rule = false;
  bool acts = false;  ///< It has behaviours, or is a character.
  bool fixed_rotation = false;
  bool reports_impacts = false;  ///< It has an `impact_threshold`.
  bool has_sensor_parts = false;
  double gravity_scale = 0;

  /// Its reach and a little more, or 0 if it cannot coast: if it is static or damped, swings about
  /// its centre of mass, or fills too little of its bounding circle for that to be its footprint.
  double coasting_reach = 0;

  Filter filter;
  double linear_damping = 0;
  double angular_damping = 0;
  double inverse_mass = 0;  ///< Zero unless it is dynamic.
  double inverse_inertia = 0;
  double restitution = 0;
  double friction = 0;
  Geometry geometry;                   ///< Without its sensor parts, unless it has no others.
  std::shared_ptr<const Parts> parts;  ///< Null unless a part differs from the entity.
  double rolling_resistance = 0;
  double surface_speed = 0;
  LayerSet on_hit_layers;
  bool destroy_on_hit = false;
  double impact_threshold = infinity;
  std::optional<Vec2> one_way;           ///< As given, so not of unit length.
  std::shared_ptr<const Script> script;  ///< Null for most.

  std::uint64_t digest = 0;

  // As given, so that `describe` can give them back.
  std::string name;
  std::string layer_name;
  std::optional<double> given_mass;
  double density = 0;
  std::optional<std::vector<std::string>> collides_with_names;
  std::optional<std::vector<std::string>> on_hit_layer_names;

 private:
  [[nodiscard]] const Geometry& geometry_with_sensors() const;
  void take_parts(const EntitySpec& spec);
};

/// Equal for specs that give equal profiles.
[[nodiscard]] std::uint64_t profile_digest(const EntitySpec& spec);

/// Remembers recent profiles, so that entities that are alike share one, and those that are
/// alike in shape share its pieces. It changes no result.
class ProfileCache {
 public:
  [[nodiscard]] std::shared_ptr<const Profile> profile_for(const EntitySpec& spec);

 private:
  [[nodiscard]] std::shared_ptr<const Profile> new_profile(const EntitySpec& spec);

  std::array<std::shared_ptr<const Profile>, 64> recent_;
  std::array<std::shared_ptr<const Profile>, 32> by_shape_;  // Only those with outlines.
};

}  // namespace foretick::detail
