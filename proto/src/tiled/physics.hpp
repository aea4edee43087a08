#pragma once

// The few classes and custom properties that mean something to the engine.

#include <compare>
#include <optional>

#include "foretick/io/level.hpp"
#include "tiled/warnings.hpp"

namespace foretick::io::tiled {

/// The only solid face of a one-way entity.
enum class Face { all, up, down, left, right };

/// What is empty was not said.
struct Physics {
  std::optional<bool> collidable{};
  std::optional<bool> sensor{};
  std::optional<Face> one_way{};
  std::optional<double> friction{};
  std::optional<double> restitution{};
  std::optional<double> rolling_resistance{};
  std::optional<double> surface_speed{};

  [[nodiscard]] bool is_sensor() const { return sensor.value_or(false); }
  [[nodiscard]] bool is_one_way() const { return one_way.value_or(Face::all) != Face::all; }

  friend auto operator<=>(const Physics&, const Physics&) = default;
};

/// A value that does not suit its property is passed over, with a warning.
[[nodiscard]] Physics physics_of(const Annotation& annotation, Warnings& warnings);

/// `base`, with what `top` says in its place.
[[nodiscard]] Physics overlaid(Physics base, const Physics& top);

/// Sets all but `collidable`, which also depends on the layer.
void set_physics(EntitySpec& entity, const Physics& physics);

}  // namespace foretick::io::tiled
