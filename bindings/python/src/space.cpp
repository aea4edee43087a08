#include "space.hpp"

#include "methods.hpp"

namespace foretick::python {
namespace {

using Points = std::vector<Vec2>;

/// A space never changes, so it needs no lock.
struct SpaceAccess {
  template <class>
  static void use(nb::handle self, const auto& work) {
    const auto& space = nb::cast<const Space&>(self);
    run_released([&] { work(space); });
  }
};

/// A query for each row of the columns.
template <class Query>
std::vector<Query> batch_of(const auto& first, const auto&... others) {
  std::vector<Query> batch;
  batch.reserve(first.size());
  for (std::size_t row = 0; row < first.size(); ++row) {
    batch.push_back({first[row], others.at(row)...});
  }
  return batch;
}

auto at_each(const Space& space, const Points& points, const QueryFilter& filter) {
  return space.at_each(points, filter);
}

auto column_at_each(const Space& space, const Points& points, const QueryFilter& filter) {
  return space.column_at_each(points, filter);
}

auto overlapping_each(const Space& space, const std::vector<Shape>& shapes, const Points& positions,
                      const std::vector<double>& angles, const QueryFilter& filter) {
  return space.overlapping_each(batch_of<PlacedShape>(shapes, positions, angles), filter);
}

auto nearest_each(const Space& space, const Points& points, const std::vector<std::size_t>& counts,
                  const std::vector<double>& max_distances, const QueryFilter& filter) {
  return space.nearest_each(batch_of<Nearest>(points, counts, max_distances), filter);
}

auto cast_ray_each(const Space& space, const Points& from, const Points& to,
                   const QueryFilter& filter) {
  return space.cast_ray_each(batch_of<Ray>(from, to), filter);
}

auto cast_ray_all_each(const Space& space, const Points& from, const Points& to,
                       const QueryFilter& filter) {
  return space.cast_ray_all_each(batch_of<Ray>(from, to), filter);
}

auto cast_shape_each(const Space& space, const std::vector<Shape>& shapes, const Points& from,
                     const Points& to, const std::vector<double>& angles,
                     const QueryFilter& filter) {
  return space.cast_shape_each(batch_of<ShapeCast>(shapes, from, to, angles), filter);
}

}  // namespace

void bind_space(nb::module_& module) {
  const nb::class_<Space> type(module, "Space");
  const Methods<SpaceAccess> methods(type);

  methods.add("at", &Space::at, {"point"});
  methods.add("column_at", &Space::column_at, {"point"});
  methods.add("overlapping", &Space::overlapping);
  methods.add("nearest", &Space::nearest);
  methods.add("cast_ray", &Space::cast_ray);
  methods.add("cast_ray_all", &Space::cast_ray_all);
  methods.add("cast_shape", &Space::cast_shape);

  methods.add("at_each", at_each, {"points"});
  methods.add("column_at_each", column_at_each, {"points"});
  methods.add("overlapping_each", overlapping_each, {"shapes", "positions", "angles"});
  methods.add("nearest_each", nearest_each, {"points", "count", "max_distance"});
  methods.add("cast_ray_each", cast_ray_each, {"from", "to"});
  methods.add("cast_ray_all_each", cast_ray_all_each, {"from", "to"});
  methods.add("cast_shape_each", cast_shape_each, {"shapes", "from", "to", "angles"});
}

}  // namespace foretick::python
