#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>

#include "state/joint_definition.hpp"

namespace foretick::detail {

/// What seldom changes about a joint. Its entities exist, and differ from one another.
struct Joint {
  /// `a`, `b` and the carrier, with 0 for each that is the world.
  [[nodiscard]] std::array<EntityId, 3> ends() const { return {a, b, carrier}; }

  JointId id = 0;
  EntityId a = 0;  ///< 0 for the world. It may be above or below `b`.
  EntityId b = 0;
  EntityId carrier = 0;  ///< Of a gear; 0 for the world.
  std::shared_ptr<const JointDefinition> definition{};
};

/// What changes about a joint from tick to tick. A new joint's is all zero. Every number is finite.
struct JointStress {
  /// For the solver to start the next tick from, which alone knows what each means. They outlast a
  /// change of the definition, so one may belong to a part that is gone or weaker.
  std::array<float, 8> impulses{};

  // As in `JointState`.
  double force = 0;
  double torque = 0;
};

/// A joint that is stored elsewhere, or none.
struct JointView {
  const Joint* joint = nullptr;
  const JointStress* stress = nullptr;

  explicit operator bool() const { return joint != nullptr; }
  const Joint* operator->() const { return joint; }
  [[nodiscard]] const JointDefinition& definition() const { return *joint->definition; }
};

inline constexpr auto id_of_joint = [](JointView view) { return view->id; };

/// What an id now stands for: a joint, or nothing.
struct JointChange {
  [[nodiscard]] JointView view() const { return joint ? JointView{&*joint, &stress} : JointView{}; }

  JointId id = 0;
  std::optional<Joint> joint{};
  JointStress stress{};
};

// Joints and entities are nodes of one graph. Where the two are listed together, as among the
// targets of commands, a joint goes by its key, which is above every entity's id and every wall's.

inline constexpr std::uint64_t first_joint_key = std::uint64_t{1} << 62U;

constexpr std::uint64_t joint_key(JointId id) { return first_joint_key + id; }
constexpr bool is_joint_key(std::uint64_t key) { return key >= first_joint_key; }
constexpr JointId joint_id_of(std::uint64_t key) { return key - first_joint_key; }

/// The entities' ids that a sorted list begins with; the rest of it is joints' keys.
[[nodiscard]] inline std::span<const EntityId> entities_among(std::span<const EntityId> sorted) {
  return {sorted.begin(), std::ranges::lower_bound(sorted, first_joint_key)};
}

/// 0 for no joint.
[[nodiscard]] std::uint64_t hash_of(JointView view);

// Equality of bits, so that 0 and -0 differ, as they do in a hash.

[[nodiscard]] bool identical(const Joint& x, const Joint& y);
[[nodiscard]] bool identical(JointView x, JointView y);

}  // namespace foretick::detail
