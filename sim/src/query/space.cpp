#include "foretick/space.hpp"

#include <utility>

#include "foretick/error.hpp"
#include "math/float_mode.hpp"
#include "query/queries.hpp"

namespace foretick {
namespace {

using detail::Scope;
using detail::SpaceSource;

constexpr std::size_t queries_per_block = 32;

template <class Query, class Answer>
using Solver = Answer (*)(const Scope&, const Query&);

template <class Query, class Answer>
Answer answer(const SpaceSource& source, const QueryFilter& filter, const Query& query,
              Solver<Query, Answer> solve) {
  const detail::StandardFloatMode mode;
  return solve(Scope(source, filter), query);
}

/// Throws for the first bad query of the batch, whichever thread comes to one first.
template <class Query, class Answer>
std::vector<Answer> answer_each(const SpaceSource& source, const QueryFilter& filter,
                                const std::string& name, std::span<const Query> queries,
                                Solver<Query, Answer> solve) {
  std::vector<Answer> answers(queries.size());
  std::vector<std::optional<Error>> errors(detail::block_count(queries.size(), queries_per_block));
  const auto answer_block = [&](detail::Block block) {
    const Scope scope(source, filter);
    for (std::size_t i = block.begin; i < block.end && !errors[block.index]; ++i) {
      try {
        answers[i] = solve(scope, queries[i]);
      } catch (const Error& error) {
        errors[block.index] = error.within(name + "[" + std::to_string(i) + "]");
      }
    }
  };
  source.arena().run(
      [&] { detail::for_each_block(queries.size(), queries_per_block, answer_block); });

  for (const std::optional<Error>& error : errors) {
    if (error) {
      throw Error(*error);
    }
  }
  return answers;
}

}  // namespace

Space detail::make_space(std::shared_ptr<const SpaceSource> source) {
  return Space(std::move(source));
}

Space::Space(std::shared_ptr<const SpaceSource> source) : source_(std::move(source)) {}

std::vector<EntityId> Space::at(Vec2 point, const QueryFilter& filter) const {
  return answer(*source_, filter, point, detail::entities_at);
}

std::vector<SolidRun> Space::column_at(Vec2 point, const QueryFilter& filter) const {
  return answer(*source_, filter, point, detail::runs_at);
}

std::vector<EntityId> Space::overlapping(const PlacedShape& shape,
                                         const QueryFilter& filter) const {
  return answer(*source_, filter, shape, detail::entities_in);
}

std::vector<QueryHit> Space::nearest(const Nearest& search, const QueryFilter& filter) const {
  return answer(*source_, filter, search, detail::nearest_entities);
}

std::optional<QueryHit> Space::cast_ray(const Ray& ray, const QueryFilter& filter) const {
  return answer(*source_, filter, ray, detail::first_ray_hit);
}

std::vector<QueryHit> Space::cast_ray_all(const Ray& ray, const QueryFilter& filter) const {
  return answer(*source_, filter, ray, detail::all_ray_hits);
}

std::optional<QueryHit> Space::cast_shape(const ShapeCast& cast, const QueryFilter& filter) const {
  return answer(*source_, filter, cast, detail::first_shape_hit);
}

std::vector<std::vector<EntityId>> Space::at_each(std::span<const Vec2> points,
                                                  const QueryFilter& filter) const {
  return answer_each(*source_, filter, "points", points, detail::entities_at);
}

std::vector<std::vector<SolidRun>> Space::column_at_each(std::span<const Vec2> points,
                                                         const QueryFilter& filter) const {
  return answer_each(*source_, filter, "points", points, detail::runs_at);
}

std::vector<std::vector<EntityId>> Space::overlapping_each(std::span<const PlacedShape> shapes,
                                                           const QueryFilter& filter) const {
  return answer_each(*source_, filter, "shapes", shapes, detail::entities_in);
}

std::vector<std::vector<QueryHit>> Space::nearest_each(std::span<const Nearest> searches,
                                                       const QueryFilter& filter) const {
  return answer_each(*source_, filter, "searches", searches, detail::nearest_entities);
}

std::vector<std::optional<QueryHit>> Space::cast_ray_each(std::span<const Ray> rays,
                                                          const QueryFilter& filter) const {
  return answer_each(*source_, filter, "rays", rays, detail::first_ray_hit);
}

std::vector<std::vector<QueryHit>> Space::cast_ray_all_each(std::span<const Ray> rays,
                                                            const QueryFilter& filter) const {
  return answer_each(*source_, filter, "rays", rays, detail::all_ray_hits);
}

std::vector<std::optional<QueryHit>> Space::cast_shape_each(std::span<const ShapeCast> casts,
                                                            const QueryFilter& filter) const {
  return answer_each(*source_, filter, "casts", casts, detail::first_shape_hit);
}

}  // namespace foretick
