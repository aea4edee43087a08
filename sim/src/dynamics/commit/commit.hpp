#pragma once

#include "dynamics/commit/event_order.hpp"
#include "dynamics/commit/sleep.hpp"
#include "dynamics/impacts/islands.hpp"

namespace foretick::detail {

/// What a tick's stages found.
struct Findings {
  const Bodies& bodies;
  const Narrowphase& narrowphase;
  std::span<const IslandResult> islands;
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

  /// Adds to a tick's events some that came of them.
  void add_events(std::vector<Event>& events, std::span<const Event> more, const Bodies& bodies);

  void recycle(std::vector<Event> events) { order_.recycle(std::move(events)); }

 private:
  struct Death {
    double time = 0;
    Body body = 0;
  };

  void follow_island_legs(const Findings& findings, std::span<Kinetics> next);
  void end_lost_contacts(const Findings& findings);
  void begin_held_contacts(const Findings& findings);
  [[nodiscard]] std::vector<Contact> next_contacts(const Findings& findings,
                                                   std::span<Kinetics> next);
  void keep_contacts(const Bodies& bodies, std::span<const Contact> contacts,
                     std::span<const ContactEnds> ends, std::span<Kinetics> next,
                     std::vector<Contact>& kept);
  void keep_contact(const Bodies& bodies, const Contact& contact, Pair pair,
                    std::span<Kinetics> next, std::vector<Contact>& kept);
  [[nodiscard]] double time_of_death(Body body) const;
  void wake_disturbed(const Bodies& bodies, Draft& draft);
  void remove_dead(const Bodies& bodies, Draft& draft);
  void put_to_sleep(const Bodies& bodies, const Table& awake, Draft& draft);
  void report_end(IdPair ids, double fraction);

  PerBlock<std::vector<const IslandLeg*>> other_legs_;
  std::vector<const IslandLeg*> deflected_sleepers_;
  std::vector<Body> touched_sleepers_;
  std::vector<Death> deaths_;
  IndexMap dead_;  // Numbers bodies as `deaths_` does.
  std::vector<PairChange> changes_;
  std::vector<Pair> solid_pairs_;
  IndexMap beginners_;
  std::vector<double> first_restart_times_;

  PerBlock<std::vector<Event>> lost_;
  std::vector<Event> early_events_;  // Before the islands' own, where they tie.
  std::vector<Event> late_events_;
  EventOrder order_;
  SleepFinder sleep_;
};

}  // namespace foretick::detail
