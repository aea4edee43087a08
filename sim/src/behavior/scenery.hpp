#pragma once

#include "broadphase/body_index.hpp"
#include "query/space_source.hpp"
#include "state/state.hpp"

namespace foretick::detail {

inline Occupant occupant(EntityView entity, const Pose& pose) {
  const Profile& profile = entity.profile();
  return {entity.identity->id, {&profile.geometry, pose}, &profile.layer_name,
          profile.sensor,      profile.filter.collidable, profile.parts.get()};
}

/// The whole world as it was before a tick's commands. Behaviours read others only through this.
class Scenery {
 public:
  virtual ~Scenery() = default;

  [[nodiscard]] virtual EntityView find(EntityId id) const = 0;
  virtual void for_each_contact_of(EntityId id,
                                   FunctionRef<void(const Contact&)> visitor) const = 0;

  /// Visits at least the entities that stand in the probe's box and are on its filter's layers, in
  /// no set order and possibly more than once.
  virtual void visit(const Footprint& probe, FunctionRef<void(EntityView)> visitor) const = 0;

  /// Contains every entity.
  [[nodiscard]] virtual Aabb bounds() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
};

/// Builds a table's index only if something is looked for in it.
class StateScenery final : public Scenery {
 public:
  StateScenery(const State& state, const Rules& rules) : state_(state), rules_(rules) {}

  [[nodiscard]] EntityView find(EntityId id) const override { return state_.find(id); }

  void for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visitor) const override {
    state_.for_each_contact_of(id, visitor);
  }

  void visit(const Footprint& probe, FunctionRef<void(EntityView)> visitor) const override;
  [[nodiscard]] Aabb bounds() const override;
  [[nodiscard]] std::size_t size() const override { return state_.size(); }

 private:
  const State& state_;
  const Rules& rules_;
};

}  // namespace foretick::detail
