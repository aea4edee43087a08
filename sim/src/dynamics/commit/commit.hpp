#pragma once

#include "dynamics/commit/event_order.hpp"
#include "dynamics/commit/next_contacts.hpp"
#include "dynamics/commit/pair_loads.hpp"
#include "dynamics/commit/sleep.hpp"
#include "dynamics/sensors/sensing.hpp"

namespace foretick::detail {

/// What a tick's stages found.
struct Findings : SolvedTick {
  std::span<const IslandResult> islands;
  const Sensing& sensing;
};

struct Committed {
  Draft draft;  ///< Of the next state.
  std::vector<Event> events;
  std::size_t touching_pairs = 0;
};

/// The last stage of a tick: works out the next state's contacts, removes the dead, wakes what was
/// disturbed, puts what is calm to sleep, and orders the events. An instance only keeps memory.
class Commit {
 public:
  /// `awake` holds where each awake body's first leg leads.
  [[nodiscard]] Committed run(const Findings& findings, std::shared_ptr<Table> awake);

  /// Adds to a tick's events some that came of them, and are labelled.
  void add_events(std::vector<Event>& events, std::span<const Event> more, const Bodies& bodies);

  void recycle(std::vector<Event> events) { order_.recycle(std::move(events)); }
  void recycle(std::vector<Contact> contacts) { contacts_.recycle(std::move(contacts)); }

 private:
  void follow_island_legs(const Findings& findings, std::span<Kinetics> next);
  void report_surveyed_events(const Findings& findings);
  void put_to_sleep(const Findings& findings, const Table& awake, Draft& draft);
  void wake_disturbed(const Bodies& bodies, Draft& draft);
  void remove_dead(const Bodies& bodies, Draft& draft);

  PerBlock<std::vector<const IslandLeg*>> other_legs_;
  std::vector<const IslandLeg*> deflected_sleepers_;
  Deaths deaths_;
  std::vector<PairChange> changes_;
  IndexMap restarted_;
  std::vector<double> first_restart_times_;  // Numbered as `restarted_` has them.

  std::vector<Event> early_events_;  // Before the islands' own, where they tie.
  std::vector<Event> late_events_;
  NextContacts contacts_;
  PairLoads loads_;
  EventOrder order_;
  SleepFinder sleep_;
};

}  // namespace foretick::detail
