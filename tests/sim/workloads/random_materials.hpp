#pragma once

// Belts, rolling resistance, pairs of layers, and compounds whose parts differ.

#include "foretick/command.hpp"
#include "foretick/settings.hpp"
#include "workloads/random_parts.hpp"

namespace foretick::workloads {

/// Adds to what has been drawn, from a stream of its own.
class RandomMaterials {
 public:
  RandomMaterials(std::uint64_t seed, double unit) : draw_(~seed, 1, unit) {}

  void vary(Settings& settings) {
    if (draw_.chance(0.4)) {
      settings.layer_pairs = {{"red", "blue", draw_.restitution(), draw_.uniform(0, 1)},
                              {"red", "red", draw_.restitution(), {}},
                              {"default", "blue", {}, draw_.uniform(0, 1)}};
    }
  }

  void vary(EntitySpec& entity) {
    entity.rolling_resistance = draw_.chance(0.2) ? draw_.uniform(0, 0.3) : 0;
    entity.surface_speed = draw_.chance(0.05) ? draw_.length(-3, 3) : 0;
    vary(entity.shape, entity.motion == Motion::character ? 0.5 : 0.08);
  }

  void vary(Action& action) {
    if (auto* spawn = std::get_if<Spawn>(&action)) {
      vary(spawn->entity);
    } else if (auto* shape = std::get_if<SetShape>(&action)) {
      vary(shape->shape, 0.3);
    } else if (auto* material = std::get_if<SetMaterial>(&action)) {
      material->rolling_resistance = maybe(draw_.uniform(0, 0.3));
      material->surface_speed = maybe(draw_.length(-3, 3));
    }
  }

 private:
  template <class Value>
  std::optional<Value> maybe(Value value) {
    return draw_.chance(0.4) ? std::optional(value) : std::nullopt;
  }

  /// A box or a circle that gets sensor parts stays convex, and so suits a character.
  void vary(Shape& shape, double sensor_share) {
    if (auto* compound = std::get_if<Compound>(&shape)) {
      for (Part& part : compound->parts) {
        vary(part);
      }
      if (draw_.chance(0.3)) {
        compound->parts.push_back(sensor());
      }
    } else if (draw_.chance(sensor_share)) {
      if (const auto* box = std::get_if<Box>(&shape)) {
        shape = Compound{{sensor(), {*box}}};
      } else if (const auto* circle = std::get_if<Circle>(&shape)) {
        shape = Compound{{{*circle}, sensor(), sensor()}};
      }
    }
  }

  void vary(Part& part) {
    part.density = maybe(draw_.uniform(0.5, 8));
    part.restitution = maybe(draw_.restitution());
    part.friction = maybe(draw_.uniform(0, 1));
    part.rolling_resistance = maybe(draw_.uniform(0, 0.3));
    part.surface_speed = draw_.chance(0.1) ? maybe(draw_.length(-3, 3)) : std::nullopt;
    part.layer = maybe(draw_.layer());
    part.collides_with = draw_.some_layers();
  }

  Part sensor() {
    return {.shape = draw_.chance(0.5) ? SimpleShape(Circle{draw_.length(0.2, 1.2)})
                                       : Box{draw_.length(0.3, 2), draw_.length(0.1, 0.5)},
            .position = draw_.vector(1),
            .angle = draw_.uniform(-3, 3),
            .layer = maybe(draw_.layer()),
            .collides_with = draw_.some_layers(),
            .sensor = true};
  }

  RandomParts draw_;
};

/// Calls `change` with each part of the entity's compound, if it has one.
template <class Change>
void change_parts(EntitySpec& entity, const Change& change) {
  if (auto* compound = std::get_if<Compound>(&entity.shape)) {
    std::ranges::for_each(compound->parts, change);
  }
}

}  // namespace foretick::workloads
