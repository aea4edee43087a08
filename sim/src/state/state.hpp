#pragma once

#include <array>
#include <span>
#include <vector>

#include "foretick/event.hpp"
#include "math/function_ref.hpp"
#include "state/contact.hpp"
#include "state/joint_table.hpp"
#include "state/rules.hpp"
#include "state/table.hpp"

namespace foretick::detail {

/// What behaviours may still learn of an entity that was removed from its contacts.
struct Departed {
  EntityId id = 0;
  std::string layer;
  std::uint32_t sensor_part = no_index;  ///< If the layer is that part's, and not the entity's.
};

/// Everything that a tick reads. A copy shares all of it.
///
/// Entities are split by how often they change, so that a tick hands the two dormant tables and
/// the contacts among them on to the next untouched. Between ticks, nothing awake but static
/// terrain is in solid contact with a dynamic sleeper; `broken_invariant` checks that and the rest.
struct State {
  [[nodiscard]] std::size_t size() const { return awake->size() + asleep->size() + fixed->size(); }

  [[nodiscard]] std::size_t contact_count() const {
    return live_contacts->items().size() + dormant_contacts->items().size();
  }

  [[nodiscard]] std::array<const Table*, 3> tables() const {
    return {awake.get(), asleep.get(), fixed.get()};
  }

  /// Those that hold now, given those that the world was made with. Only their gravity differs.
  [[nodiscard]] const Rules& rules(const Rules& original) const {
    return amended_rules ? *amended_rules : original;  // NOLINT(*-const-ref-*): they outlive it
  }

  [[nodiscard]] EntityView find(EntityId id) const;

  /// In id order.
  void for_each_entity(FunctionRef<void(EntityView)> visit) const;

  /// Sorted by (a, b).
  [[nodiscard]] std::vector<Contact> all_contacts() const;

  template <class Visit>
  void for_each_contact_of(EntityId id, const Visit& visit) const {
    live_contacts->for_each_of(id, visit);
    dormant_contacts->for_each_of(id, visit);
  }

  Tick tick = 0;
  SharedTable awake = empty_table();
  SharedTable asleep = empty_table();
  SharedTable fixed = empty_table();
  SharedContacts live_contacts = share({});     ///< Those with an end that is awake.
  SharedContacts dormant_contacts = share({});  ///< The rest.
  Joints joints{};

  /// What changes since the last tick have caused, for the next to report.
  std::vector<Event> notices{};
  std::vector<Departed> departed{};  ///< Those whose contacts end among the notices.

  std::shared_ptr<const Rules> amended_rules{};  ///< Null until gravity is changed.
};

/// Gives an event the user data of those of its entities that `world` can find.
template <class Entities>
void label(Event& event, const Entities& world) {
  for (const auto& [id, user_data] :
       {std::pair(event.a, &event.user_data_a), std::pair(event.b, &event.user_data_b)}) {
    if (const EntityView entity = id != 0 ? world.find(id) : EntityView{}) {
      *user_data = entity.identity->user_data;
    }
  }
}

/// The table that an entity belongs in.
[[nodiscard]] SharedTable State::*home_of(EntityView entity);

inline constexpr std::array state_tables = {&State::awake, &State::asleep, &State::fixed};

/// Differences from a state. Each contact that is dropped or added has an end among `entities`,
/// or else an end that is awake.
struct Revision {
  std::span<const Change> entities;  ///< In id order.
  FunctionRef<bool(const Contact&)> drops;
  std::span<const Contact> added{};    ///< Sorted.
  std::span<const JointRow> joints{};  ///< In id order. With all those of a removed entity.
};

/// The state with a revision made, each part in the table or list that it belongs in.
[[nodiscard]] State revised(const State& state, const Revision& revision);

// In state_joints.cpp. `awake` is the table of the state that the joints are for.

[[nodiscard]] Joints revised_joints(const Joints& joints, const Revision& revision,
                                    const Table& awake);

/// The joints with `rows`, which are in id order, each in the table that it belongs in.
[[nodiscard]] Joints placed_joints(const Joints& joints, std::span<const JointRow> rows,
                                   const Table& awake);

/// The ids, in order, of the entities that differ between two states in any bit or any contact,
/// and then the keys of the joints that differ.
/// A contact is blamed on the ends that it can affect, or on both if it can affect neither.
[[nodiscard]] std::vector<EntityId> differing_ids(const State& first, const State& second);

/// The sum of the hashes of all entities, contacts and joints, so that a few can be swapped in it.
[[nodiscard]] std::uint64_t content_hash(const State& state);

[[nodiscard]] inline std::uint64_t world_hash(const Rules& rules, Tick tick,
                                              std::uint64_t content) {
  return digest_of(rules.digest, tick, content);
}

}  // namespace foretick::detail
