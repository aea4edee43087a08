#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "state/profile.hpp"

namespace foretick::detail {

/// A compound's sensor parts and the distinct filters of its other parts may number this many.
inline constexpr std::size_t max_part_groups = 64;

/// One sensor part, or all the other parts that have one filter.
struct PartGroup {
  /// Those parts as if they were an entity, which turns about the centre of mass of the whole. It
  /// has their geometry, filter, layer, sensor flag and greatest restitution, and no more.
  Profile stand_in;
  std::uint16_t first_part = 0;
};

/// The parts of a compound, if any of them differs from its entity.
struct Parts {
  /// `compound` is the geometry of the spec's shape. Throws Error{invalid_argument} for a bad
  /// value, with a field such as `compound.parts[2].friction`.
  Parts(const EntitySpec& spec, const Geometry& compound);

  /// Visits geometries, as few as it can, that make up the groups whose stand-ins pass `wants`.
  void for_each_geometry(FunctionRef<bool(const Profile&)> wants,
                         FunctionRef<void(const Geometry&)> visit) const;

  [[nodiscard]] const Profile& stand_in_of(std::uint16_t part) const {
    return groups[whole.filter.parts->places[part]].stand_in;
  }

  Profile whole;   ///< A stand-in for all parts, with the filter of each.
  Geometry solid;  ///< Without the sensor parts, unless there are no others.
  std::vector<PartGroup> groups;
  std::vector<Material> materials;  ///< By part.
  double mean_density = 0;
  bool has_sensors = false;
  bool has_solids = false;
};

/// The stand-in of one part, if that is a sensor; or null.
inline const Profile* sensor_in(const Profile& profile, std::uint16_t part) {
  const bool is_sensor = profile.has_sensor_parts && part < profile.parts->materials.size() &&
                         profile.parts->stand_in_of(part).sensor;
  return is_sensor ? &profile.parts->stand_in_of(part) : nullptr;
}

/// The entity as a sensor part meets it.
inline const Profile& with_sensor_parts(const Profile& profile) {
  return profile.has_sensor_parts ? profile.parts->whole : profile;  // NOLINT(*-const-ref-*)
}

/// Visits geometries that make up the solid parts whose filters pass `wants`. Any other shape
/// counts as one such part.
void for_each_solid_geometry(const Profile& profile, FunctionRef<bool(const Filter&)> wants,
                             FunctionRef<void(const Geometry&)> visit);

/// Whether the part gives any value in place of its entity's.
[[nodiscard]] bool has_own_values(const Part& part);

/// Whether it is a compound with such a part.
[[nodiscard]] bool needs_parts(const Shape& shape);

/// Checks those values, as the constructor of `Parts` does.
void check_parts(const Shape& shape);

}  // namespace foretick::detail
