// Questions about one instant: what is where, and what each entity is.

#include <algorithm>
#include <set>

#include "foretick/wire/messages.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"

namespace foretick::server {
namespace {

using io::from_message;
using io::required;

QueryFilter filter_of(const v1::QueryFilter& message) {
  return {
      .layers = message.has_layers() ? std::optional(from_message(message.layers())) : std::nullopt,
      .ignore = message.ignore(),
      .sensors = message.sensors(),
      .non_collidable = message.non_collidable()};
}

Shape shape_of(const v1::Shape& message) {
  return io::within("shape", [&] { return from_message(message); });
}

/// Writes the answer to a question of any type.
class Answerer {
 public:
  Answerer(const Space& space, const v1::Question& question, v1::Answer& answer)
      : space_(space),
        question_(question),
        filter_(filter_of(question.filter())),
        answer_(answer) {}

  void answer() {
    switch (question_.type_case()) {
      case v1::Question::kPoint:
        return add(space_.at(from_message(question_.point()), filter_));
      case v1::Question::kColumn:
        return add(space_.column_at(from_message(question_.column()), filter_));
      case v1::Question::kOverlap:
        return io::within("overlap", [&] { ask(question_.overlap()); });
      case v1::Question::kNearest:
        return io::within("nearest", [&] { ask(question_.nearest()); });
      case v1::Question::kRay:
        return io::within("ray", [&] { ask(question_.ray()); });
      case v1::Question::kShapeCast:
        return io::within("shape_cast", [&] { ask(question_.shape_cast()); });
      case v1::Question::TYPE_NOT_SET:
        io::refuse("", "needs one of point, overlap, nearest, ray, shape_cast and column");
    }
  }

 private:
  void ask(const v1::PlacedShape& placed) {
    add(space_.overlapping(
        {shape_of(placed.shape()), from_message(placed.position()), placed.angle()}, filter_));
  }

  void ask(const v1::Nearest& message) {
    Nearest search{required("point", message.has_point(), message.point())};
    search.count = message.has_count() ? message.count() : search.count;
    search.max_distance = message.has_max_distance() ? message.max_distance() : search.max_distance;
    add(space_.nearest(search, filter_));
  }

  void ask(const v1::Ray& message) {
    const Ray ray{required("from", message.has_from(), message.from()),
                  required("to", message.has_to(), message.to())};
    if (message.all()) {
      add(space_.cast_ray_all(ray, filter_));
    } else {
      add(space_.cast_ray(ray, filter_));
    }
  }

  void ask(const v1::ShapeCast& cast) {
    add(space_.cast_shape({shape_of(cast.shape()), required("from", cast.has_from(), cast.from()),
                           required("to", cast.has_to(), cast.to()), cast.angle()},
                          filter_));
  }

  template <class Found>
  void add(const std::vector<Found>& list) {
    for (const Found& found : list) {
      add(found);
    }
  }

  void add(const std::optional<QueryHit>& hit) {
    if (hit) {
      add(*hit);
    }
  }

  void add(EntityId id) { answer_.add_ids(id); }

  void add(const QueryHit& hit) {
    v1::QueryHit& message = *answer_.add_hits();
    message.set_id(hit.id);
    message.set_distance(hit.distance);
    write_vector(hit.point, message.mutable_point());
    write_vector(hit.normal, message.mutable_normal());
  }

  void add(const SolidRun& run) {
    v1::SolidRun& message = *answer_.add_runs();
    message.set_id(run.id);
    message.set_top(run.top);
    message.set_bottom(run.bottom);
  }

  const Space& space_;
  const v1::Question& question_;
  QueryFilter filter_;
  v1::Answer& answer_;
};

std::vector<EntityId> asked_ids(const Call& call, const World& world,
                                const v1::GetEntitiesRequest& request) {
  std::vector<EntityId> ids;
  if (request.ids().empty() && request.names().empty()) {
    std::ranges::transform(world.states(), std::back_inserter(ids), &EntityState::id);
    return ids;
  }

  std::ranges::copy_if(request.ids(), std::back_inserter(ids),
                       [&](EntityId id) { return world.contains(id); });
  for (const std::string& name : std::set(request.names().begin(), request.names().end())) {
    check_stop(call.stop);
    std::ranges::copy(world.named(name), std::back_inserter(ids));
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

}  // namespace

v1::QueryResponse query(Call& call, const v1::QueryRequest& request) {
  const ServiceLimits& limits = call.host.limits();
  check_count("questions", request.questions_size(), "max_questions", limits.max_questions);
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  const Space space = timeline.space(time_of(timeline, request));

  v1::QueryResponse reply;
  reply.set_tick(timeline.tick());
  for (int index = 0; index < request.questions_size(); ++index) {
    reply.add_answers()->set_question(static_cast<std::uint32_t>(index));
  }

  ReplySize size(limits);
  for_each_item(call, "questions", request.questions_size(), [&](int index) {
    v1::Answer& answer = *reply.mutable_answers(index);
    Answerer(space, request.questions(index), answer).answer();
    size.add(answer.ByteSizeLong());
  });
  return reply;
}

v1::GetEntitiesResponse get_entities(Call& call, const v1::GetEntitiesRequest& request) {
  const Timeline timeline = timeline_for(call, *call.world(request.world())->state());
  const World world = timeline.world(time_of(timeline, request));

  v1::GetEntitiesResponse reply;
  ReplySize size(call.host.limits());
  for (const EntityId id : asked_ids(call, world, request)) {
    check_stop(call.stop);
    v1::DescribedEntity& described = *reply.add_entities();
    *described.mutable_entity() = io::to_message(world.spec(id));
    described.set_profile(world.state(id).profile);
    if (request.contacts()) {
      write_contacts(world.contacts(id), *described.mutable_contacts());
    }
    if (request.mass_data()) {
      write_mass_data(world.mass_data(id), *described.mutable_mass_data());
    }
    if (request.bounds()) {
      write_area(world.bounds(id), *described.mutable_bounds());
    }
    size.add(described.ByteSizeLong());
  }
  return reply;
}

}  // namespace foretick::server
