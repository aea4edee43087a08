#pragma once

// What `Space` answers, one query at a time. Each checks its argument.

#include "query/scope.hpp"

namespace foretick::detail {

[[nodiscard]] std::vector<EntityId> entities_at(const Scope& scope, const Vec2& point);
[[nodiscard]] std::vector<SolidRun> runs_at(const Scope& scope, const Vec2& point);
[[nodiscard]] std::vector<EntityId> entities_in(const Scope& scope, const PlacedShape& shape);
[[nodiscard]] std::vector<QueryHit> nearest_entities(const Scope& scope, const Nearest& search);
[[nodiscard]] std::optional<QueryHit> first_ray_hit(const Scope& scope, const Ray& ray);
[[nodiscard]] std::vector<QueryHit> all_ray_hits(const Scope& scope, const Ray& ray);
[[nodiscard]] std::optional<QueryHit> first_shape_hit(const Scope& scope, const ShapeCast& cast);

}  // namespace foretick::detail
