// Timelines and their branches.

#include "callback.hpp"
#include "objects.hpp"
#include "outputs.hpp"
#include "reader.hpp"

using namespace foretick;
using namespace foretick::c;

namespace {

/// Runs `change`, and gives the caller its `Changes` if they are wanted.
template <class Change>
void change_timeline(Timeline& timeline, const ft_changes** changes, const Change& change) {
  if (changes == nullptr) {
    change(timeline);
    return;
  }

  // On a copy, in case there is then no memory for the answer.
  Timeline changed = timeline;
  *changes = make_answer(change(changed));
  timeline = std::move(changed);
}

}  // namespace

ft_status ft_timeline_create(const ft_world* world, const ft_window* window,
                             ft_timeline** timeline) {
  return guarded([&] {
    const Use<const WorldObject> start("world", world);
    ft_timeline*& made = required("timeline", timeline);
    made = make_handle<TimelineObject>(
        Timeline(start->world, read_optional<Window>("window", window), start->stop));
  });
}

ft_status ft_timeline_copy(const ft_timeline* timeline, ft_timeline** copy) {
  return guarded([&] {
    const Use<const TimelineObject> original("timeline", timeline);
    ft_timeline*& made = required("copy", copy);
    made = make_handle<TimelineObject>(original->timeline);
  });
}

ft_status ft_timeline_set_stop_check(ft_timeline* timeline, ft_stop_function stop, void* user) {
  return guarded([&] {
    Use<TimelineObject>("timeline", timeline)->timeline.set_stop_check(stop_check(stop, user));
  });
}

ft_status ft_timeline_submit(ft_timeline* timeline, const ft_command* commands, size_t count,
                             const ft_changes** changes) {
  return guarded([&] {
    const Use<TimelineObject> object("timeline", timeline);
    const std::vector<Command> batch = read_array<Command>("commands", commands, count);
    change_timeline(object->timeline, changes, [&](Timeline& own) { return own.submit(batch); });
  });
}

ft_status ft_timeline_commands(const ft_timeline* timeline, int64_t from, int64_t to,
                               const ft_plan** commands) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    const ft_plan*& answer = required("commands", commands);
    answer = make_answer(Plan{object->timeline.commands(from, to)});
  });
}

ft_status ft_timeline_command(const ft_timeline* timeline, uint32_t source, uint64_t sequence,
                              const ft_command** command) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    const ft_command*& answer = required("command", command);
    const std::optional<Command> found = object->timeline.command(source, sequence);
    if (!found) {
      throw Error(ErrorCode::not_found, "sequence", "no command of that name is remembered");
    }
    answer = make_answer(*found);
  });
}

ft_status ft_timeline_advance(ft_timeline* timeline) {
  return guarded([&] {
    const Use<TimelineObject> object("timeline", timeline);
    object->step_events = object->timeline.advance();
  });
}

ft_status ft_timeline_step_events(const ft_timeline* timeline, ft_buffer* events) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    Buffer<ft_event>("events", events).fill(object->step_events);
  });
}

ft_status ft_timeline_final_events(const ft_timeline* timeline, ft_buffer* events) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    Buffer<ft_event>("events", events).fill(object->timeline.final_events());
  });
}

ft_status ft_timeline_what_if(const ft_timeline* timeline, const ft_plan* plans, size_t count,
                              ft_branch** branches) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    if (count > 0 && branches == nullptr) {
      refuse("branches", "is null");
    }

    std::vector<Owned<ft_branch>> made;
    for (Branch& branch : object->timeline.what_if(read_array<Plan>("plans", plans, count))) {
      made.push_back(Owned<ft_branch>(make_handle<BranchObject>(std::move(branch))));
    }
    std::ranges::transform(made, branches, [](auto& handle) { return handle.release(); });
  });
}

ft_status ft_branch_changes(const ft_branch* branch, const ft_changes** changes) {
  return guarded([&] {
    const Use<const BranchObject> object("branch", branch);
    const ft_changes*& answer = required("changes", changes);
    answer = make_answer(object->branch.changes());
  });
}

ft_status ft_timeline_adopt(ft_timeline* timeline, const ft_branch* branch,
                            const ft_changes** changes) {
  return guarded([&] {
    const Use<TimelineObject> object("timeline", timeline);
    const Use<const BranchObject> tried("branch", branch);
    change_timeline(object->timeline, changes,
                    [&](Timeline& own) { return own.adopt(tried->branch); });
  });
}

ft_status ft_timeline_memory_bytes(const ft_timeline* timeline, size_t* bytes) {
  return guarded([&] {
    const Use<const TimelineObject> object("timeline", timeline);
    required("bytes", bytes) = object->timeline.memory_bytes();
  });
}
