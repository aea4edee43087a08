#include "behavior/blast.hpp"

#include <algorithm>

#include "math/sort.hpp"
#include "math/stop.hpp"
#include "query/proximity.hpp"
#include "state/gait_actions.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

bool can_be_shoved(EntityView entity) {
  return entity && (entity.profile().motion == Motion::dynamic ||
                    (entity.profile().motion == Motion::character && entity.profile().mass() > 0));
}

void shove_body(const Shove& shove, Entity& body) {
  Kinetics& kinetics = body.kinetics;
  const Profile& profile = *body.identity.profile;
  kinetics.velocity = clamped_velocity(kinetics.velocity + profile.inverse_mass * shove.impulse);
  kinetics.spin =
      std::clamp(kinetics.spin + profile.inverse_inertia * shove.moment, -max_spin, max_spin);
}

void shove_character(const Shove& shove, const Rules& rules, Entity& character) {
  const Profile& profile = *character.identity.profile;
  LogicState logic = logic_state_of(character.identity);
  if (knock_back(logic.gait, character.kinetics.velocity, shove.impulse / profile.mass(),
                 gravity_on(profile, rules))) {
    set_logic_state(character.identity, std::move(logic));
  }
}

/// One blast, and what it does to each entity.
class BlastWave {
 public:
  BlastWave(const Blast& blast, const Torus& torus)
      : blast_(blast), torus_(torus), layers_(blast.layers), center_(blast.center) {
    Vec2 half_size{blast.radius, blast.radius};
    if (torus) {
      // The nearest image of anything is within half a period.
      const Vec2 period = torus->max - torus->min;
      half_size = {std::min(half_size.x, period.x / 2), std::min(half_size.y, period.y / 2)};
      center_ += shift_into(*torus, center_);
    }
    box_ = {center_ - half_size, center_ + half_size};
  }

  /// Meets the footprint of each entity that it pushes.
  [[nodiscard]] const Aabb& box() const { return box_; }

  [[nodiscard]] std::optional<Shove> shove_of(EntityView entity) const {
    if (!can_be_shoved(entity)) {
      return std::nullopt;
    }
    const std::optional<Image> image = nearest_image(entity);
    if (!image) {
      return std::nullopt;
    }

    const QueryHit& hit = image->hit;
    if (hit.distance > 0) {
      const double share = 1 - blast_.falloff * hit.distance / blast_.radius;
      const Vec2 impulse = -(share * blast_.impulse) * hit.normal;
      return Shove{hit.id, impulse, cross(hit.point - image->center_of_mass, impulse)};
    }
    // From inside it there is no nearest way out to go by.
    const Vec2 way = image->center_of_mass - center_;
    return Shove{hit.id, length(way) > 0 ? blast_.impulse * (way / length(way)) : Vec2{}};
  }

 private:
  struct Image {
    QueryHit hit;
    Vec2 center_of_mass;
  };

  [[nodiscard]] std::optional<Image> nearest_image(EntityView entity) const {
    // A grid offers more than was asked for, and which it adds must not show.
    const Aabb footprint = standing_footprint(entity).box;
    if (!overlaps(torus_, box_, footprint)) {
      return std::nullopt;
    }

    std::optional<Image> nearest;
    const auto try_geometry = [&](const Geometry& geometry, Vec2 shift) {
      Placed image{&geometry, pose_of(entity)};
      image.pose.position += shift;
      const auto hit = closest_within(center_, blast_.radius, entity.identity->id, image);
      if (hit && (!nearest || hit->distance < nearest->hit.distance)) {
        nearest = {*hit, to_world(image.pose, entity.profile().measures().centroid)};
      }
    };
    const auto is_exposed = [&](const Filter& part) { return layers_.contains(part.layer); };
    const auto try_image = [&](Vec2 shift) {
      for_each_solid_geometry(entity.profile(), is_exposed,
                              [&](const Geometry& geometry) { try_geometry(geometry, shift); });
    };
    if (torus_) {
      for_each_image(*torus_, box_, footprint, try_image);
    } else {
      try_image({});
    }
    return nearest;
  }

  const Blast& blast_;
  const Torus& torus_;
  LayerSet layers_;
  Vec2 center_;
  Aabb box_;
};

/// In order: at least those that can move and that stand in the box.
std::vector<EntityId> ids_near(const Aabb& box, const Rules& rules, const Draft& draft) {
  std::vector<EntityId> ids = draft.changed_ids();
  std::vector<std::uint32_t> rows;
  for (const Table* table : {draft.base().awake.get(), draft.base().asleep.get()}) {
    rows.clear();
    index_of(*table, rules).query({box}, rows);
    for (const std::uint32_t row : rows) {
      ids.push_back(table->id(row));
    }
  }
  sort_and_unique(ids);
  return ids;
}

}  // namespace

void set_off(const Blast& blast, const Rules& rules, Draft& draft) {
  const BlastWave wave(blast, rules.torus);
  for (const EntityId id : ids_near(wave.box(), rules, draft)) {
    poll_stop();
    if (const std::optional<Shove> shove = wave.shove_of(draft.find(id))) {
      give_shove(*shove, rules, draft);
    }
  }
}

std::vector<Shove> shoves_of(const Blast& blast, const Rules& rules, Lookout& lookout) {
  const BlastWave wave(blast, rules.torus);
  std::vector<Shove> shoves;
  for (const EntityView entity : lookout.within(wave.box())) {
    poll_stop();
    if (const std::optional<Shove> shove = wave.shove_of(entity)) {
      shoves.push_back(*shove);
    }
  }
  return shoves;
}

void give_shove(const Shove& shove, const Rules& rules, Draft& draft) {
  const EntityView victim = draft.find(shove.id);
  if (!can_be_shoved(victim)) {
    return;
  }
  Entity entity = *victim.copy();
  if (victim.profile().motion == Motion::character) {
    shove_character(shove, rules, entity);
  } else {
    shove_body(shove, entity);
  }
  draft.put(std::move(entity));
}

}  // namespace foretick::detail
