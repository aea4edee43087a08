#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "foretick/settings.hpp"
#include "foretick/space.hpp"
#include "geometry/geometry.hpp"
#include "math/function_ref.hpp"
#include "math/parallel.hpp"

namespace foretick::detail {

struct Parts;

/// What a query sees of an entity. The pointers need last only as long as the visit.
struct Occupant {
  EntityId id = 0;
  Placed shape{};  ///< Where the entity is, and not an image of it across the seam.
  const std::string* layer = nullptr;
  bool sensor = false;
  bool collidable = true;
  const Parts* parts = nullptr;  ///< If it has any, they stand for its geometry and its layer.
};

/// All entities at one instant. It never changes, and is called from many threads at once.
class SpaceSource {
 public:
  virtual ~SpaceSource() = default;

  /// Visits every entity whose bounds may overlap the box, including through the seam of wrapping
  /// bounds, in no set order and possibly more than once.
  virtual void visit(const Aabb& box, FunctionRef<void(const Occupant&)> visitor) const = 0;

  /// Contains every entity.
  [[nodiscard]] virtual Aabb bounds() const = 0;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual const Settings& settings() const = 0;
  [[nodiscard]] virtual const Arena& arena() const = 0;
};

[[nodiscard]] Space make_space(std::shared_ptr<const SpaceSource> source);

}  // namespace foretick::detail
