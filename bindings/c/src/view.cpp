// What a world, a timeline or a branch holds at one time.

#include <mutex>

#include "outputs.hpp"
#include "reading.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

constexpr std::string_view no_joint = "there is no joint";

/// Lends `use` a list whose memory is kept between calls. The process keeps one, and not one for
/// each thread that has ever read a large world.
template <class Work>
void with_states(const Work& use) {
  static auto& mutex = *new std::mutex;
  static auto& spare = *new std::vector<EntityState>;

  std::vector<EntityState> states;
  const auto trade = [&] {
    const std::scoped_lock lock(mutex);
    states.swap(spare);
  };
  trade();
  use(states);
  trade();
}

}  // namespace

ft_status ft_get_clock(const ft_view* view, ft_clock* clock) {
  return guarded([&] {
    const Outlook outlook = Use<const ViewObject>("view", view)->outlook();
    Output("clock", clock).set({0, outlook.tick(), outlook.first_tick(), outlook.last_tick()});
  });
}

ft_status ft_get_settings(const ft_view* view, const ft_settings** settings) {
  return guarded([&] {
    const Outlook outlook = Use<const ViewObject>("view", view)->outlook();
    const ft_settings*& answer = required("settings", settings);
    answer = make_answer(outlook.settings());
  });
}

ft_status ft_get_options(const ft_view* view, const ft_options** options) {
  return guarded([&] {
    const Outlook outlook = Use<const ViewObject>("view", view)->outlook();
    const ft_options*& answer = required("options", options);
    answer = make_answer(outlook.options());
  });
}

ft_status ft_get_failure(const ft_view* view) {
  return guarded([&] {
    if (const auto failure = Use<const ViewObject>("view", view)->outlook().failure()) {
      throw Error(*failure);
    }
  });
}

ft_status ft_get_hash(const ft_view* view, ft_time at, uint64_t* hash) {
  return guarded([&] {
    const Reading reading(view, at);
    uint64_t& answer = required("hash", hash);
    answer = reading.ask([](const auto& source, auto... then) { return source.hash(then...); });
  });
}

ft_status ft_get_world(const ft_view* view, ft_time at, ft_world** world) {
  return guarded([&] {
    const Reading reading(view, at);
    ft_world*& made = required("world", world);
    made = make_handle<WorldObject>(reading.outlook().world(reading.time()));
  });
}

ft_status ft_get_snapshot(const ft_view* view, ft_time at, const ft_snapshot** snapshot) {
  return guarded([&] {
    const Reading reading(view, at);
    const ft_snapshot*& answer = required("snapshot", snapshot);
    answer = make_answer(reading.outlook().snapshot(reading.time()));
  });
}

ft_status ft_count_entities(const ft_view* view, ft_time at, size_t* count) {
  return guarded([&] {
    const Reading reading(view, at);
    size_t& answer = required("count", count);
    answer = reading.ask([](const auto& source, auto... then) { return source.size(then...); });
  });
}

ft_status ft_count_joints(const ft_view* view, ft_time at, size_t* count) {
  return guarded([&] {
    const Reading reading(view, at);
    size_t& answer = required("count", count);
    answer = reading.outlook().joint_count(reading.time());
  });
}

ft_status ft_get_state(const ft_view* view, ft_time at, ft_id id, ft_state* state) {
  return guarded([&] {
    const Reading reading(view, at);
    Output("state", state).set(reading.ask([&](const auto& source, auto... then) {
      return source.state(id, then...);
    }));
  });
}

ft_status ft_get_entity(const ft_view* view, ft_time at, ft_id id, const ft_entity** entity) {
  return guarded([&] {
    const Reading reading(view, at);
    const ft_entity*& answer = required("entity", entity);
    answer = make_answer(reading.outlook().spec(id, reading.time()));
  });
}

ft_status ft_get_mass_data(const ft_view* view, ft_time at, ft_id id, ft_mass_data* data) {
  return guarded([&] {
    const Reading reading(view, at);
    Output("data", data).set(reading.outlook().mass_data(id, reading.time()));
  });
}

ft_status ft_get_bounds(const ft_view* view, ft_time at, ft_id id, ft_area* bounds) {
  return guarded([&] {
    const Reading reading(view, at);
    Output("bounds", bounds).set(reading.outlook().bounds(id, reading.time()));
  });
}

ft_status ft_get_joint_state(const ft_view* view, ft_time at, ft_id id, ft_joint_state* state) {
  return guarded([&] {
    const Reading reading(view, at);
    Output("state", state)
        .set(existing(reading.outlook().joint_state(id, reading.time()), no_joint, id));
  });
}

ft_status ft_get_joint(const ft_view* view, ft_time at, ft_id id, const ft_joint** joint) {
  return guarded([&] {
    const Reading reading(view, at);
    const ft_joint*& answer = required("joint", joint);
    answer = make_answer(existing(reading.outlook().joint(id, reading.time()), no_joint, id));
  });
}

ft_status ft_read_states(const ft_view* view, ft_time at, ft_buffer* states) {
  return guarded([&] {
    const Reading reading(view, at);
    const Buffer<ft_state> buffer("states", states);
    with_states([&](std::vector<EntityState>& all) {
      reading.ask([&](const auto& source, auto... then) { source.read_states(all, then...); });
      buffer.fill(all);
    });
  });
}

ft_status ft_read_joint_states(const ft_view* view, ft_time at, ft_buffer* states) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_joint_state>("states", states).fill(reading.outlook().joint_states(reading.time()));
  });
}

ft_status ft_read_contacts(const ft_view* view, ft_time at, ft_id id, ft_buffer* contacts) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_collision>("contacts", contacts).fill(reading.outlook().contacts(id, reading.time()));
  });
}

ft_status ft_read_overlaps(const ft_view* view, ft_time at, ft_buffer* pairs) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_id_pair>("pairs", pairs).fill(reading.outlook().overlaps(reading.time()).pairs);
  });
}

ft_status ft_read_named(const ft_view* view, ft_time at, const char* name, ft_buffer* ids) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_id>("ids", ids)
        .fill(reading.outlook().named(required_text("name", name), reading.time()));
  });
}

ft_status ft_read_joints_named(const ft_view* view, ft_time at, const char* name, ft_buffer* ids) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_id>("ids", ids)
        .fill(reading.outlook().joints_named(required_text("name", name), reading.time()));
  });
}

ft_status ft_read_joints_of(const ft_view* view, ft_time at, ft_id id, ft_buffer* ids) {
  return guarded([&] {
    const Reading reading(view, at);
    Buffer<ft_id>("ids", ids).fill(reading.outlook().joints_of(id, reading.time()));
  });
}

ft_status ft_read_events(const ft_view* view, ft_time from, ft_time to, ft_buffer* events) {
  return guarded([&] {
    const Reading reading(view, from, "from");
    Buffer<ft_event>("events", events)
        .fill(reading.outlook().events(reading.time(), read_time("to", to)));
  });
}

ft_status ft_bookmark_create(ft_bookmark** bookmark) {
  return guarded([&] {
    ft_bookmark*& made = required("bookmark", bookmark);
    made = make_handle<BookmarkObject>();
  });
}

ft_status ft_read_moved(const ft_view* view, ft_time at, ft_bookmark* since, ft_buffer* states) {
  return guarded([&] {
    const Reading reading(view, at);
    const Use<BookmarkObject> mark("since", since);
    const Buffer<ft_state> buffer("states", states);

    Bookmark next = mark->bookmark;  // A short buffer must leave it where it is.
    with_states([&](std::vector<EntityState>& moved) {
      reading.ask(
          [&](const auto& source, auto... then) { source.read_moved(next, moved, then...); });
      buffer.fill(moved);
    });
    mark->bookmark = std::move(next);
  });
}

ft_status ft_read_gone(const ft_bookmark* bookmark, ft_buffer* ids) {
  return guarded([&] {
    const Use<const BookmarkObject> mark("bookmark", bookmark);
    Buffer<ft_id>("ids", ids).fill(mark->bookmark.gone());
  });
}
