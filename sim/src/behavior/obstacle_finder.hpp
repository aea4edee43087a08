#pragma once

#include "behavior/actor.hpp"
#include "behavior/character/figure.hpp"
#include "narrowphase/manifold.hpp"

namespace foretick::detail {

/// Decides what each entity near a character is to it in this tick.
class ObstacleFinder {
 public:
  ObstacleFinder(Actor& actor, const Walker& walker);

  /// As `move_character` asks. What the other members give is of the last call.
  void find(const Aabb& box, std::vector<Obstacle>& obstacles);

  /// Whether to be stopped by an obstacle is to touch that entity.
  [[nodiscard]] bool is_real(EntityId id) const {
    return !std::ranges::binary_search(phantoms_, id);
  }

  [[nodiscard]] const std::vector<EntityId>& floors() const { return floors_; }  ///< See `Poise`.
  [[nodiscard]] const std::vector<EntityId>& waded() const { return waded_; }    ///< See `Gait`.

 private:
  [[nodiscard]] std::optional<Obstacle> obstacle_of(EntityView other);
  [[nodiscard]] std::optional<Obstacle> character_obstacle(EntityView other);
  [[nodiscard]] std::optional<Obstacle> loose_floor(EntityView other);
  [[nodiscard]] bool is_jointed(EntityId other);
  [[nodiscard]] bool is_underfoot(EntityView other, bool jointed);
  [[nodiscard]] const std::vector<Manifold>& manifolds_with(EntityView other, double margin);

  Actor& actor_;
  const Rules& rules_;
  const Profile& own_;
  const Walker& walker_;
  double travel_;  ///< The furthest that it goes by itself.
  std::optional<Kinetics> platform_;

  std::vector<EntityId> phantoms_;
  std::vector<EntityId> floors_;
  std::vector<EntityId> waded_;
  std::vector<Manifold> manifolds_;
};

}  // namespace foretick::detail
