// Spatial queries, of a space or of a behaviour's context.

#include <functional>

#include "outputs.hpp"
#include "reading.hpp"
#include "turn.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

std::vector<Vec2> read_points(const ft_vec2* first, std::size_t count) {
  std::vector<Vec2> points;
  for (const ft_vec2& point : items_of("points", first, count)) {
    points.push_back({point.x, point.y});
  }
  return points;
}

// What one question found, as a list.

template <class Find>
std::span<const Find> finds_in(const std::vector<Find>& answer) {
  return answer;
}

std::span<const QueryHit> finds_in(const std::optional<QueryHit>& answer) {
  return answer ? std::span(&*answer, 1) : std::span<const QueryHit>();
}

ft_query_hit item_of(EntityId id) { return flat<ft_query_hit>(QueryHit{.id = id}); }
ft_query_hit item_of(const QueryHit& hit) { return flat<ft_query_hit>(hit); }
ft_solid_run item_of(const SolidRun& run) { return flat<ft_solid_run>(run); }

template <class C, class Answers>
void fill_with_finds(const Buffer<C>& buffer, const Answers& answers) {
  std::size_t count = 0;
  for (const auto& answer : answers) {
    count += finds_in(answer).size();
  }
  buffer.make_room(count);

  std::size_t next = 0;
  for (std::size_t question = 0; question < answers.size(); ++question) {
    for (const auto& find : finds_in(answers[question])) {
      C item = item_of(find);
      item.question = static_cast<std::uint32_t>(question);
      buffer.set(next++, item);
    }
  }
}

/// How a space answers a batch of some kind of question, and how a context answers one, if it can.
template <class Question, class Found>
struct Query {
  std::vector<Found> (Space::*of_space)(std::span<const Question>, const QueryFilter&) const;
  std::function<Found(BehaviorContext&, const Question&, const QueryFilter&)> of_context{};

  [[nodiscard]] std::vector<Found> ask(const ft_source* source,
                                       const std::vector<Question>& questions,
                                       const ft_query_filter* given_filter) const {
    const auto filter = read_optional<QueryFilter>("filter", given_filter);
    BehaviorContext* context = Turn::find(source);
    if (context == nullptr) {
      const Use<const SourceObject> object("source", source);
      return (object->space().*of_space)(questions, filter);
    }
    if (!of_context) {
      refuse("source", "is a context, which cannot answer this query");
    }

    std::vector<Found> answers;
    answers.reserve(questions.size());
    for (const Question& question : questions) {
      answers.push_back(of_context(*context, question, filter));
    }
    return answers;
  }
};

using Ids = std::vector<EntityId>;
using Hits = std::vector<QueryHit>;
using FirstHit = std::optional<QueryHit>;

}  // namespace

ft_status ft_get_space(const ft_view* view, ft_time at, ft_space** space) {
  return guarded([&] {
    const Reading reading(view, at);
    ft_space*& made = required("space", space);
    made = make_handle<SpaceObject>(
        reading.ask([](const auto& source, auto... then) { return source.space(then...); }));
  });
}

ft_status ft_query_points(const ft_source* source, const ft_vec2* points, size_t count,
                          const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<Vec2, Ids> query{&Space::at_each, &BehaviorContext::at};
    fill_with_finds(buffer, query.ask(source, read_points(points, count), filter));
  });
}

ft_status ft_query_columns(const ft_source* source, const ft_vec2* points, size_t count,
                           const ft_query_filter* filter, ft_buffer* runs) {
  return guarded([&] {
    const Buffer<ft_solid_run> buffer("runs", runs);
    const Query<Vec2, std::vector<SolidRun>> query{&Space::column_at_each};
    fill_with_finds(buffer, query.ask(source, read_points(points, count), filter));
  });
}

ft_status ft_query_overlaps(const ft_source* source, const ft_placed_shape* shapes, size_t count,
                            const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<PlacedShape, Ids> query{&Space::overlapping_each, &BehaviorContext::overlapping};
    fill_with_finds(buffer,
                    query.ask(source, read_array<PlacedShape>("shapes", shapes, count), filter));
  });
}

ft_status ft_query_nearest(const ft_source* source, const ft_nearest* searches, size_t count,
                           const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<Nearest, Hits> query{&Space::nearest_each, &BehaviorContext::nearest};
    fill_with_finds(buffer,
                    query.ask(source, read_array<Nearest>("searches", searches, count), filter));
  });
}

ft_status ft_cast_rays(const ft_source* source, const ft_ray* rays, size_t count,
                       const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<Ray, FirstHit> query{&Space::cast_ray_each, &BehaviorContext::cast_ray};
    fill_with_finds(buffer, query.ask(source, read_array<Ray>("rays", rays, count), filter));
  });
}

ft_status ft_cast_rays_all(const ft_source* source, const ft_ray* rays, size_t count,
                           const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<Ray, Hits> query{&Space::cast_ray_all_each};
    fill_with_finds(buffer, query.ask(source, read_array<Ray>("rays", rays, count), filter));
  });
}

ft_status ft_cast_shapes(const ft_source* source, const ft_shape_cast* casts, size_t count,
                         const ft_query_filter* filter, ft_buffer* hits) {
  return guarded([&] {
    const Buffer<ft_query_hit> buffer("hits", hits);
    const Query<ShapeCast, FirstHit> query{&Space::cast_shape_each, &BehaviorContext::cast_shape};
    fill_with_finds(buffer,
                    query.ask(source, read_array<ShapeCast>("casts", casts, count), filter));
  });
}
