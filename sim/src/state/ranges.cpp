#include "state/ranges.hpp"

#include "math/range_check.hpp"

namespace foretick::detail {

void check_position(std::string_view field, Vec2 position) {
  check_range(field, position, max_coordinate);
}

void check_velocity(Vec2 velocity) { check_range("velocity", velocity, max_speed); }

void check_angle(double angle) { check_range("angle", angle, -max_angle, max_angle); }

void check_spin(double angular_velocity) {
  check_range("angular_velocity", angular_velocity, -max_spin, max_spin);
}

void check_name(std::string_view field, const std::string& name) {
  if (name.size() > max_name_bytes) {
    throw Error(ErrorCode::invalid_argument, std::string(field),
                "a name may have " + std::to_string(max_name_bytes) + " bytes, not " +
                    std::to_string(name.size()));
  }
}

void check_layers(std::string_view field, const std::optional<std::vector<std::string>>& names) {
  if (!names) {
    return;
  }
  if (names->size() > max_listed_layers) {
    throw Error(ErrorCode::invalid_argument, std::string(field),
                "may list " + std::to_string(max_listed_layers) + " layers, not " +
                    std::to_string(names->size()));
  }
  for (const std::string& name : *names) {
    check_name(field, name);
  }
}

void check_material(std::optional<double> mass, std::optional<double> density,
                    std::optional<double> restitution, std::optional<double> friction) {
  check_range("mass", mass.value_or(1), min_mass, max_mass);
  check_range("density", density.value_or(1), 1 / max_coefficient, max_coefficient);
  check_range("restitution", restitution.value_or(0), 0, 1);
  check_range("friction", friction.value_or(0), 0, max_coefficient);
}

void check_surface(std::optional<double> rolling_resistance, std::optional<double> surface_speed) {
  check_range("rolling_resistance", rolling_resistance.value_or(0), 0, max_coefficient);
  check_range("surface_speed", surface_speed.value_or(0), -max_speed, max_speed);
}

}  // namespace foretick::detail
