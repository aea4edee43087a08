// What any simulation says of one time. Without a time, that is its present.

#include "foretick/io/snapshot.hpp"
#include "simulation.hpp"

namespace foretick::python {
namespace {

using Engine = Simulation::Engine;
using When = std::optional<Duration>;

/// Calls `ask(world)` if that will do, and otherwise `ask(outlook, time)`.
auto ask_at(const Engine& engine, const When& when, const auto& ask) {
  const auto* world = std::get_if<World>(&engine);
  return world != nullptr && !when ? ask(*world)
                                   : ask(outlook_of(engine), when.value_or(Duration()));
}

template <class... Arguments, class Ask>
void add_read(nb::handle type, const char* name, Ask, Names names = {}) {
  const auto read = +[](const Engine& engine, Arguments... arguments, const When& when) {
    return ask_at(engine, when, [&](const auto& asked, auto... time) {
      return Ask()(asked, arguments..., time...);
    });
  };
  Methods<Simulation>(type).add(name, read, std::move(names));
}

/// The name of a member that `World` and `Outlook` both have, and a function that calls it.
#define FORETICK_READ(member) \
  #member, [](const auto& asked, const auto&... arguments) { return asked.member(arguments...); }

/// An outlook has no answer where a world throws.
template <class Answer>
Answer found(JointId id, std::optional<Answer> answer) {
  if (!answer) {
    throw Error(ErrorCode::not_found, "id", "there is no joint " + std::to_string(id) + " then");
  }
  return std::move(*answer);
}

void bind_joint_reads(nb::handle type) {
  add_read(type, FORETICK_READ(joint_count));
  add_read(type, FORETICK_READ(joints));
  add_read(type, FORETICK_READ(joint_states));
  add_read<JointId>(type, FORETICK_READ(contains_joint), {"id"});
  add_read<EntityId>(type, FORETICK_READ(joints_of), {"id"});
  add_read<const std::string&>(type, FORETICK_READ(joints_named), {"name"});

  const auto joint = [](const auto& asked, JointId id, auto... time) {
    return found<JointSpec>(id, asked.joint(id, time...));
  };
  const auto joint_state = [](const auto& asked, JointId id, auto... time) {
    return found<JointState>(id, asked.joint_state(id, time...));
  };
  add_read<JointId>(type, "joint", joint, {"id"});
  add_read<JointId>(type, "joint_state", joint_state, {"id"});
}

/// Adds a method that takes (out, time), and gives `write(states, out)`.
void add_bulk_read(nb::handle type, const char* name,
                   nb::object (*write)(std::span<const EntityState>, nb::handle)) {
  define(type, name, 2, [write](nb::handle self, const nb::args& given) {
    When when;
    Reader().read_at("", given[1], when);

    // Its memory serves the next call. It is taken away, since writing can run code that calls.
    thread_local std::vector<EntityState> spare;
    std::vector<EntityState> states = std::move(spare);
    Simulation::use<const Engine>(self, [&](const Engine& engine) {
      ask_at(engine, when,
             [&](const auto& asked, auto... at) { asked.read_states(states, at...); });
    });

    nb::object array = write(states, given[0]);
    spare = std::move(states);
    return array;
  });
}

/// A Python bookmark swaps the one that it gave for the one that this returns.
constexpr auto moved = [](const auto& asked, const std::optional<const Bookmark*>& since,
                          auto... time) {
  const auto bookmark = std::make_shared<Bookmark>(since ? **since : Bookmark());
  std::vector<EntityState> states;
  asked.read_moved(*bookmark, states, time...);
  return std::tuple(std::move(states), bookmark->gone(), bookmark);
};

constexpr auto overlaps = [](const auto& asked, auto... time) {
  const Overlaps found = asked.overlaps(time...);
  IdArray pairs;
  for (const auto& [lower, higher] : found.pairs) {
    pairs.ids.insert(pairs.ids.end(), {lower, higher});
  }
  return std::tuple(std::move(pairs), found.candidates);
};

constexpr auto space = [](const auto& asked, auto... time) {
  return std::make_shared<Space>(asked.space(time...));
};

constexpr auto snapshot = [](const auto& asked, auto... time) {
  return Bytes{io::encode_snapshot(asked.snapshot(time...))};
};

constexpr auto save = [](const auto& asked, const Bytes& file, auto... time) {
  io::save_snapshot(asked.snapshot(time...), file.content);
};

}  // namespace

void bind_reads(nb::handle type) {
  add_read(type, FORETICK_READ(size));
  add_read(type, FORETICK_READ(hash));
  add_read<EntityId>(type, FORETICK_READ(contains), {"id"});
  add_read<EntityId>(type, FORETICK_READ(state), {"id"});
  add_read<EntityId>(type, FORETICK_READ(spec), {"id"});
  add_read<EntityId>(type, FORETICK_READ(mass_data), {"id"});
  add_read<EntityId>(type, FORETICK_READ(bounds), {"id"});
  add_read<EntityId>(type, FORETICK_READ(contacts), {"id"});
  add_read<const std::string&>(type, FORETICK_READ(named), {"name"});
  bind_joint_reads(type);

  add_bulk_read(type, "states", records_of<EntityState>);
  add_bulk_read(type, "positions", positions_of);
  add_read<const std::optional<const Bookmark*>&>(type, "moved", moved);
  add_read(type, "overlaps", overlaps);
  add_read(type, "space", space);
  add_read(type, "snapshot", snapshot);
  add_read<const Bytes&>(type, "save", save);
}

}  // namespace foretick::python
