#include "dynamics/bodies/pair_material.hpp"

#include "state/parts.hpp"

namespace foretick::detail {
namespace {

/// The greatest that `measure` gives for the groups of solid parts, or for an entity without any.
template <class Measure>
double most_of_groups(const Profile& profile, const Measure& measure) {
  if (!profile.parts) {
    return measure(profile);
  }

  double most = 0;
  for (const PartGroup& group : profile.parts->groups) {
    most = group.stand_in.sensor ? most : std::max(most, measure(group.stand_in));
  }
  return most;
}

}  // namespace

Material material_of_parts(const MovingBody& a, std::uint32_t piece_a, const MovingBody& b,
                           std::uint32_t piece_b, const Rules& rules) {
  const std::uint16_t part_a = a.profile->geometry.part_of(piece_a);
  const std::uint16_t part_b = b.profile->geometry.part_of(piece_b);
  return rules.layer_pairs.applied_to(
      mixed(a.profile->material_of(part_a), b.profile->material_of(part_b), is_wall(b.id)),
      a.profile->filter.of_part(part_a).layer, b.profile->filter.of_part(part_b).layer);
}

double restitution_of_parts(const Profile& a, const Profile& b, const Rules& rules) {
  return most_of_groups(a, [&](const Profile& of_a) {
    return most_of_groups(b, [&](const Profile& of_b) {
      const Material own{.restitution = std::max(of_a.restitution, of_b.restitution)};
      return rules.layer_pairs.applied_to(own, of_a.filter.layer, of_b.filter.layer).restitution;
    });
  });
}

double most_restitution_of_parts(const Profile& profile, const Rules& rules) {
  return most_of_groups(profile, [&](const Profile& group) {
    return std::max(group.restitution, rules.layer_pairs.most_restitution(group.filter.layer));
  });
}

}  // namespace foretick::detail
