#pragma once

// The values that the engine accepts. They are far beyond real use, yet keep every product that a
// tick forms finite.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foretick/types.hpp"

namespace foretick::detail {

inline constexpr double max_speed = 1e12;
inline constexpr double max_acceleration = 1e12;
inline constexpr double max_angle = 1e15;
inline constexpr double max_spin = 1e5;
inline constexpr double min_mass = 1e-30;
inline constexpr double max_mass = 1e30;
inline constexpr double max_push = 1e42;  ///< For impulses, forces and torques.
inline constexpr double max_coefficient = 1e9;
inline constexpr int max_tick_rate = 100'000;
inline constexpr Tick max_tick = Tick{1} << 52U;
inline constexpr EntityId id_limit = EntityId{1} << 53U;
inline constexpr std::size_t max_name_bytes = 1024;
inline constexpr std::size_t max_listed_layers = 1024;
inline constexpr std::size_t max_layer_pairs = 4096;

/// For a push that nobody can be told was too hard.
constexpr Vec2 clamped_velocity(Vec2 velocity) {
  return {std::clamp(velocity.x, -max_speed, max_speed),
          std::clamp(velocity.y, -max_speed, max_speed)};
}

// Each check throws Error{invalid_argument}, naming the field.

void check_position(std::string_view field, Vec2 position);
void check_velocity(Vec2 velocity);
void check_angle(double angle);
void check_spin(double angular_velocity);
void check_name(std::string_view field, const std::string& name);
void check_layers(std::string_view field, const std::optional<std::vector<std::string>>& names);

/// Checks the values that are given.
void check_material(std::optional<double> mass, std::optional<double> density,
                    std::optional<double> restitution, std::optional<double> friction);
void check_surface(std::optional<double> rolling_resistance, std::optional<double> surface_speed);

}  // namespace foretick::detail
