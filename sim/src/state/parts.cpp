#include "state/parts.hpp"

#include <algorithm>

#include "geometry/measures.hpp"
#include "geometry/outline.hpp"
#include "math/digest.hpp"
#include "math/range_check.hpp"
#include "state/ranges.hpp"

namespace foretick::detail {
namespace {

void check_part(const Part& part) {
  check_material({}, part.density, part.restitution, part.friction);
  check_surface(part.rolling_resistance, part.surface_speed);
  check_name("layer", part.layer.value_or(""));
  check_layers("collides_with", part.collides_with);
}

Material material_of(const Part& part, const EntitySpec& spec) {
  return {part.restitution.value_or(spec.restitution), part.friction.value_or(spec.friction),
          part.rolling_resistance.value_or(spec.rolling_resistance),
          part.surface_speed.value_or(spec.surface_speed)};
}

/// One for each group.
PartFilters filters_of(std::span<const Part> parts, const EntitySpec& spec) {
  PartFilters filters;
  for (const Part& part : parts) {
    const Filter own(spec, part);
    const auto same = std::ranges::find_if(filters.distinct, [&](const Filter& known) {
      return !own.is_sensor_part && !known.is_sensor_part && known.class_key == own.class_key;
    });
    filters.places.push_back(static_cast<std::uint8_t>(same - filters.distinct.begin()));
    if (same == filters.distinct.end()) {
      filters.distinct.push_back(own);
    }

    if (filters.distinct.size() > max_part_groups) {
      throw Error(ErrorCode::invalid_argument, "compound.parts",
                  "may have " + std::to_string(max_part_groups) +
                      " sensors and different filters together, and have more");
    }
  }
  return filters;
}

Filter filter_of_all(std::span<const Part> parts, const EntitySpec& spec) {
  Filter filter(spec);
  filter.parts = std::make_shared<const PartFilters>(filters_of(parts, spec));
  for (const Filter& part : filter.parts->distinct) {
    filter.class_key = digest_of(filter.class_key, part.class_key);
  }
  return filter;
}

/// As a kinematic entity, it overlaps whatever it meets, unless that is dynamic and it is solid.
Profile stand_in_for(Geometry geometry, Filter filter) {
  Profile stand_in(std::move(geometry));
  stand_in.motion = Motion::kinematic;
  stand_in.sensor = filter.is_sensor_part;
  stand_in.filter = std::move(filter);
  return stand_in;
}

/// Moves the centre of mass of the solid parts to where their densities put it.
void weigh(std::span<const Part> given, double density, Parts& parts) {
  const double area = parts.solid.measures().area;
  if (area == 0 || std::ranges::none_of(given, [](const Part& part) { return !!part.density; })) {
    return;
  }

  std::vector<double> densities;
  for (const Part& part : given) {
    densities.push_back(part.density.value_or(density));
  }
  const Spread mass = spread_of_mass(parts.solid.outline()->tree.pieces(), densities);
  parts.solid = parts.solid.about(mass.centroid, mass.gyration_squared);
  parts.mean_density = mass.weight / area;
}

}  // namespace

Parts::Parts(const EntitySpec& spec, const Geometry& compound)
    : whole(compound), solid(compound), mean_density(spec.density) {
  check_parts(spec.shape);
  const std::span<const Part> given = std::get<Compound>(spec.shape).parts;
  has_sensors = std::ranges::any_of(given, &Part::sensor);
  has_solids = !std::ranges::all_of(given, &Part::sensor);

  if (has_sensors && has_solids) {
    solid = compound.only([&](std::uint16_t part) { return !given[part].sensor; });
  }
  weigh(given, spec.density, *this);

  const auto in_place = [&](const Geometry& some) {
    return some.about(solid.measures().centroid, solid.measures().gyration_squared);
  };
  whole = stand_in_for(has_sensors ? in_place(compound) : solid, filter_of_all(given, spec));

  const PartFilters& filters = *whole.filter.parts;
  for (std::size_t number = 0; number < given.size(); ++number) {
    const std::uint8_t place = filters.places[number];
    if (place == groups.size()) {
      const auto is_member = [&](std::uint16_t part) { return filters.places[part] == place; };
      const Geometry own =
          filters.distinct.size() == 1 ? whole.geometry : in_place(compound.only(is_member));
      groups.push_back(
          {stand_in_for(own, filters.distinct[place]), static_cast<std::uint16_t>(number)});
      groups.back().stand_in.layer_name = given[number].layer.value_or(spec.layer);
    }

    materials.push_back(material_of(given[number], spec));
    double& most = groups[place].stand_in.restitution;
    most = std::max(most, materials.back().restitution);
  }
}

void Parts::for_each_geometry(FunctionRef<bool(const Profile&)> wants,
                              FunctionRef<void(const Geometry&)> visit) const {
  const auto is_wanted = [&](const PartGroup& group) { return wants(group.stand_in); };
  if (std::ranges::all_of(groups, is_wanted)) {
    visit(whole.geometry);
    return;
  }

  const auto is_sensor_or_wanted = [&](const PartGroup& group) {
    return group.stand_in.sensor || is_wanted(group);
  };
  const bool wants_all_solids = has_solids && std::ranges::all_of(groups, is_sensor_or_wanted);
  if (wants_all_solids) {
    visit(solid);
  }
  for (const PartGroup& group : groups) {
    if ((group.stand_in.sensor || !wants_all_solids) && is_wanted(group)) {
      visit(group.stand_in.geometry);
    }
  }
}

void for_each_solid_geometry(const Profile& profile, FunctionRef<bool(const Filter&)> wants,
                             FunctionRef<void(const Geometry&)> visit) {
  if (profile.parts) {
    profile.parts->for_each_geometry(
        [&](const Profile& group) { return !group.sensor && wants(group.filter); }, visit);
  } else if (wants(profile.filter)) {
    visit(profile.geometry);
  }
}

bool has_own_values(const Part& part) {
  return part.density || part.restitution || part.friction || part.rolling_resistance ||
         part.surface_speed || part.layer || part.collides_with || part.sensor;
}

bool needs_parts(const Shape& shape) {
  const auto* compound = std::get_if<Compound>(&shape);
  return compound != nullptr && std::ranges::any_of(compound->parts, has_own_values);
}

void check_parts(const Shape& shape) {
  const auto* compound = std::get_if<Compound>(&shape);
  for (std::size_t i = 0; compound != nullptr && i < compound->parts.size(); ++i) {
    if (const Part& part = compound->parts[i]; has_own_values(part)) {
      within_field("compound.parts[" + std::to_string(i) + "]", [&] { check_part(part); });
    }
  }
}

}  // namespace foretick::detail
