#pragma once

#include <atomic>
#include <vector>

#include "behavior/blast.hpp"
#include "behavior/lookout.hpp"
#include "state/action.hpp"
#include "state/script.hpp"

namespace foretick::detail {

/// What all of a tick's behaviours share.
struct Stage {
  const Scenery& scenery;
  const Rules& rules;
  const Limits& limits;
  Tick tick = 0;
  std::size_t living = 0;  ///< Entities, after the tick's commands.
};

/// What all of a tick's behaviours have made so far.
struct Births {
  std::atomic<std::size_t> entities = 0;
  std::atomic<std::size_t> joints = 0;
};

struct Letter {
  EntityId receiver = 0;
  Message message{};
};

/// An obstacle bore or stopped a character.
struct Bump {
  EntityId character = 0;
  EntityId obstacle = 0;
  Vec2 point{};
  Vec2 normal{};  ///< Toward the character.
  double approach = 0;
  std::uint16_t part = 0;  ///< Of the obstacle's compound.
};

/// What some actors did, each list in the order of their ids.
struct Deeds {
  void clear();

  std::vector<Entity> changed;
  std::vector<std::pair<EntityId, Cause>> destroyed;
  std::vector<std::pair<EntityId, Entity>> children;              ///< With their parents.
  std::vector<std::pair<EntityId, CheckedAction>> joint_actions;  ///< With their actors.
  std::vector<std::pair<EntityId, Shove>> shoves;  ///< With those that set off their blasts.
  std::vector<Event> events;
  std::vector<Letter> letters;
  std::vector<Load> loads;
  std::vector<Bump> bumps;
  std::vector<Read> reads;
  std::vector<IdPair> links;  ///< Pairs that a timeline must run together.
  ProfileCache profiles;
};

/// The id of the `number`th entity that `parent` spawns in a tick, or of the joint that it adds.
[[nodiscard]] inline EntityId child_id(EntityId parent, Tick tick, std::int64_t number) {
  return first_derived_id + digest_of(parent, tick, number) % first_derived_id;
}

/// One entity's turn at the start of a tick. It works on a copy, and writes only to `deeds`.
class Actor {
 public:
  /// `commanded` is the world after this tick's commands.
  Actor(EntityView entity, const Stage& given, const Draft& commanded, Deeds& output,
        Births& births);

  /// Takes its messages, runs those of its behaviours that are awake, and walks if it is a
  /// character.
  void act();

  [[nodiscard]] EntityId id() const { return self.identity.id; }
  [[nodiscard]] const Profile& profile() const { return *self.identity.profile; }

  /// The same for any motion type: a static entity ignores it, and a character is thrown.
  void set_velocity(Vec2 velocity);

  /// The offset to the target, the short way round, if there is one.
  [[nodiscard]] std::optional<Vec2> offset_to(const Target& target);

  [[nodiscard]] double random();

  /// The kinematic entity or character that a character stands on, as its commands and behaviours
  /// leave it in this tick. The two are in contact, so a timeline never runs one without the other.
  [[nodiscard]] std::optional<Kinetics> foresee_platform() const;

  /// An entity without an id, to be given to `spawn`.
  [[nodiscard]] Entity make_child(const EntitySpec& spec,
                                  std::shared_ptr<const Profile> profile) const;
  EntityId spawn(Entity child);

  /// The world after this tick's commands. A timeline runs an entity together with its joints and
  /// their ends, so only those may be read here.
  [[nodiscard]] const Draft& commanded() const { return commanded_; }

  /// Checks an action on a joint, leaves it for when all turns are over, and returns the joint's
  /// id.
  JointId act_on_joint(Action action);

  /// For an action that `edit_entity` takes. One that does not suit it is skipped with an event.
  void edit(const Action& action);

  /// The running behaviour gets no turn before that tick, unless something wakes it.
  void sleep_until(Tick tick);

  const Stage& stage;
  Deeds& deeds;
  Lookout lookout;
  Entity self;
  LogicState logic;
  std::size_t behavior = 0;  ///< Which one is running.
  Cause end = Cause::none;   ///< Why it is to be destroyed.

 private:
  void take_messages();
  void run_behaviors();
  void try_to_edit(const Action& action, Tick tick);

  EntityView original_;
  const Draft& commanded_;
  Births& births_;
  std::optional<SetBehaviors> next_behaviors_;
  std::uint64_t draws_ = 0;
  std::int64_t children_ = 0;
  std::int64_t joints_ = 0;
  int riders_ = 0;  ///< How many stand on each other, for the top one of whom this is a rehearsal.
};

// In builtins.cpp.

void run_behavior(const Behavior& behavior, Actor& actor);

/// The velocity that a platform will have in this tick, as far as its own state tells.
[[nodiscard]] Vec2 expected_velocity(EntityView entity, const Rules& rules);

/// How many shots an entity fires in this tick, whatever it sees.
[[nodiscard]] std::size_t certain_shots(EntityView entity, const Stage& stage);

/// In walking.cpp.
void walk(Actor& actor);

}  // namespace foretick::detail
