#pragma once

// Foretick's descriptions, in Box2D's terms.

#include <box2d/box2d.h>

#include "foretick/entity.hpp"
#include "foretick/settings.hpp"

namespace foretick::bench {

inline float narrow(double value) { return static_cast<float>(value); }
inline b2Vec2 to_box2d(Vec2 vector) { return {narrow(vector.x), narrow(vector.y)}; }

/// With its type, pose and velocity.
[[nodiscard]] b2BodyDef body_like(const EntitySpec& entity);

/// With its material.
[[nodiscard]] b2ShapeDef shape_like(const EntitySpec& entity);

void add_shape(b2BodyId body, const b2ShapeDef& definition, const Shape& shape);

/// Walls take the entities' material, which must be one for all that meet them.
void add_walls(b2WorldId world, const Bounds& bounds, const EntitySpec& entity);

}  // namespace foretick::bench
