#pragma once

#include <array>
#include <memory>

#include "foretick/entity.hpp"
#include "geometry/geometry.hpp"
#include "state/filter.hpp"

namespace foretick::detail {

/// What rarely changes about an entity. Copies of a world, and entities that are alike, share one.
/// The fields that every tick reads come first.
struct Profile {
  /// Reads all of `spec` but its id, user data, pose and velocity.
  /// Throws Error{invalid_argument} for a bad value.
  explicit Profile(const EntitySpec& spec);

  /// A wall of the bounds.
  explicit Profile(Geometry half_plane);

  /// The fields of the spec that it was made from; the others keep their defaults.
  [[nodiscard]] EntitySpec describe() const;

  [[nodiscard]] const Measures& measures() const { return geometry.measures(); }

  /// Whether its path is the same whatever it meets.
  [[nodiscard]] bool is_independent() const {
    return (motion != Motion::dynamic || sensor) && !destroy_on_hit;
  }

  /// Whether a `begin` with `other` destroys it.
  [[nodiscard]] bool is_destroyed_by(const Profile& other) const {
    return destroy_on_hit && on_hit_layers.contains(other.filter.layer);
  }

  Motion motion = Motion::fixed;
  bool sensor = false;
  bool destroy_on_hit = false;
  bool fixed_rotation = false;
  double gravity_scale = 0;
  double linear_damping = 0;
  double angular_damping = 0;
  double inverse_mass = 0;  ///< Zero unless it is dynamic.
  double inverse_inertia = 0;
  double restitution = 0;
  double friction = 0;
  Geometry geometry;
  Filter filter;
  LayerSet on_hit_layers;

  std::uint64_t digest = 0;

  // As given, so that `describe` can give them back.
  std::string name;
  std::string layer_name;
  std::optional<double> given_mass;
  double density = 0;
  std::optional<std::vector<std::string>> collides_with_names;
  std::optional<std::vector<std::string>> on_hit_layer_names;
};

/// Remembers recent profiles, so that entities that are alike share one. It only saves memory.
class ProfileCache {
 public:
  [[nodiscard]] std::shared_ptr<const Profile> profile_for(const EntitySpec& spec);

 private:
  std::array<std::shared_ptr<const Profile>, 64> recent_;
};

}  // namespace foretick::detail
