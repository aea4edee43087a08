// What changes a world.

#include "callbacks.hpp"
#include "interpreter.hpp"
#include "simulation.hpp"

namespace foretick::python {
namespace {

/// Entities that are alike, but for some fields which have a value for each.
class EntityColumns {
 public:
  /// `columns` is a dict by the names of fields. The package has checked those, and the lengths.
  EntityColumns(nb::handle model, const nb::dict& columns) {
    Reader reader;
    reader.read_at("", model, entity_);
    Fields<EntitySpec>::each(
        [&]<class Value>(const char* name, Value& field) {
          if (columns.contains(name)) {
            std::vector<Value> values;
            reader.read_at(name, columns[name], values);
            setters_.emplace_back(
                [&field, values = std::move(values)](std::size_t row) { field = values.at(row); });
          }
        },
        entity_);
  }

  EntityColumns(const EntityColumns&) = delete;
  EntityColumns& operator=(const EntityColumns&) = delete;

  /// Valid until the next call.
  const EntitySpec& at(std::size_t row) {
    for (const auto& set : setters_) {
      set(row);
    }
    return entity_;
  }

 private:
  EntitySpec entity_;
  std::vector<std::function<void(std::size_t)>> setters_;
};

std::vector<EntityId> spawn_all(World& world, EntityColumns& entities, std::size_t count) {
  World grown = world;
  std::vector<EntityId> ids;
  while (ids.size() < count) {
    if (is_interrupted()) {
      throw Error(ErrorCode::cancelled, "", "the call was stopped");
    }
    try {
      ids.push_back(grown.spawn(entities.at(ids.size())));
    } catch (const Error& error) {
      throw error.within("entities[" + std::to_string(ids.size()) + "]");
    }
  }
  world = std::move(grown);
  return ids;
}

/// Takes (model, columns, count).
nb::object spawn_many(nb::handle self, const nb::args& given) {
  EntityColumns entities(given[0], nb::cast<nb::dict>(given[1]));
  const auto count = nb::cast<std::size_t>(given[2]);
  std::vector<EntityId> ids;
  Simulation::use<World>(self, [&](World& world) { ids = spawn_all(world, entities, count); });
  return id_array_of(ids);
}

/// Takes all the steps, or none.
std::vector<Event> step(World& world, std::uint64_t ticks, bool keeps_events) {
  std::optional<World> copy;
  World& ahead = ticks > 1 ? copy.emplace(world) : world;

  std::vector<Event> events;
  for (std::uint64_t done = 0; done < ticks; ++done) {
    const std::span<const Event> news = ahead.step();
    if (keeps_events) {
      events.insert(events.end(), news.begin(), news.end());
    }
    if (copy && events.size() > world.options().limits.max_events) {
      throw Error(ErrorCode::limit_exceeded, "ticks",
                  "there are over max_events on the way; take fewer, or pass events=False");
    }
  }
  if (copy) {
    world = std::move(*copy);
  }
  return events;
}

std::vector<Receipt> schedule(World& world, const std::vector<Command>& commands) {
  return world.schedule(commands);
}

void set_stop_check(World& world, std::optional<Token> token) {
  world.set_stop_check(stop_check_of(token));
}

}  // namespace

void bind_world(nb::handle type) {
  const Methods<Simulation> methods(type);
  methods.add("set_options", &World::set_options);
  methods.add("set_world_stop_check", set_stop_check);

  methods.add("spawn", &World::spawn);
  define(type, "spawn_many", 3, spawn_many);
  methods.add("destroy", &World::destroy, {"id"});
  methods.add("apply", &World::apply);
  methods.add("add_joint", &World::add_joint);
  methods.add("remove_joint", &World::remove_joint, {"id"});

  methods.add("schedule", schedule, {"commands"});
  methods.add("step", step, {"ticks", "events"});
  methods.add("stats", &World::stats);
}

}  // namespace foretick::python
