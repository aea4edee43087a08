// Making and changing worlds.

#include "callback.hpp"
#include "objects.hpp"
#include "outputs.hpp"
#include "reader.hpp"

using namespace foretick;
using namespace foretick::c;

ft_status ft_world_create(const ft_settings* settings, const ft_options* options,
                          ft_world** world) {
  return guarded([&] {
    ft_world*& made = required("world", world);
    made = make_handle<WorldObject>(World(read_optional<Settings>("settings", settings),
                                          read_optional<Options>("options", options)));
  });
}

ft_status ft_world_restore(const ft_snapshot* snapshot, const ft_options* options,
                           ft_world** world) {
  return guarded([&] {
    ft_world*& made = required("world", world);
    made = make_handle<WorldObject>(World::restore(read_required<Snapshot>("snapshot", snapshot),
                                                   read_optional<Options>("options", options)));
  });
}

ft_status ft_world_copy(const ft_world* world, ft_world** copy) {
  return guarded([&] {
    const Use<const WorldObject> original("world", world);
    ft_world*& made = required("copy", copy);
    made = make_handle<WorldObject>(original->world, original->kinds, original->stop);
  });
}

ft_status ft_world_set_options(ft_world* world, const ft_options* options) {
  return guarded([&] {
    Use<WorldObject>("world", world)->world.set_options(read_optional<Options>("options", options));
  });
}

ft_status ft_world_set_stop_check(ft_world* world, ft_stop_function stop, void* user) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    StopCheck check = stop_check(stop, user);
    object->world.set_stop_check(check);
    object->stop = std::move(check);
  });
}

ft_status ft_world_spawn(ft_world* world, const ft_entity* entity, ft_id* id) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    set_if_wanted(id, with_argument<EntitySpec>("entity", entity, [&](const auto& spec) {
                    return object->world.spawn(spec);
                  }));
  });
}

ft_status ft_world_add_joint(ft_world* world, const ft_joint* joint, ft_id* id) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    set_if_wanted(id, with_argument<JointSpec>("joint", joint, [&](const auto& spec) {
                    return object->world.add_joint(spec);
                  }));
  });
}

ft_status ft_world_apply(ft_world* world, const ft_action* action) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    with_action(action, [&](const Action& read) { object->world.apply(read); });
  });
}

ft_status ft_world_schedule(ft_world* world, const ft_command* commands, size_t count,
                            ft_buffer* receipts) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    const std::vector<Command> batch = read_array<Command>("commands", commands, count);
    if (receipts == nullptr) {
      object->world.schedule(batch);
      return;
    }

    const Buffer<ft_receipt> buffer("receipts", receipts);
    buffer.make_room(count);
    buffer.fill(object->world.schedule(batch));
  });
}

ft_status ft_world_step(ft_world* world) {
  return guarded([&] {
    const Use<WorldObject> object("world", world);
    object->step_events = object->world.step();
  });
}

ft_status ft_world_step_events(const ft_world* world, ft_buffer* events) {
  return guarded([&] {
    const Use<const WorldObject> object("world", world);
    Buffer<ft_event>("events", events).fill(object->step_events);
  });
}

ft_status ft_world_step_stats(const ft_world* world, const ft_step_stats** stats) {
  return guarded([&] {
    const Use<const WorldObject> object("world", world);
    const ft_step_stats*& answer = required("stats", stats);
    answer = make_answer(object->world.stats());
  });
}
