#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "math/vec.hpp"

namespace foretick::detail {

/// A body as the tick begins. One with no inverse mass moves at its velocity, whatever leans on it.
struct SolverBody {
  Vec2 velocity{};
  double spin = 0;
  Vec2 acceleration{};  ///< From gravity and forces.
  double spin_acceleration = 0;
  double inverse_mass = 0;
  double inverse_inertia = 0;
};

constexpr bool is_movable(const SolverBody& body) { return body.inverse_mass > 0; }

/// What carries over from one tick to the next at a contact point, in the solver's own units.
/// Zero for a new point.
struct WarmStart {
  float normal = 0;
  float tangent = 0;
};

struct SolverPoint {
  Vec2 arm_a{};  ///< From each body's centre of mass to the point.
  Vec2 arm_b{};
  double separation = 0;  ///< If positive, the bodies may close this gap before they push.
  WarmStart warm{};       ///< Read, and replaced.
};

/// One manifold. At least one of its bodies has an inverse mass.
struct SolverContact {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 normal{};  ///< Unit, from `a` toward `b`.
  double friction = 0;

  /// Depth that the bodies were placed in each other with. It is undone by moving them, at up to
  /// `parting_speed`, and gives them no velocity. Any further depth pushes back like a spring,
  /// which is held to the same speed.
  double overlap = 0;
  double parting_speed = 0;

  std::uint32_t count = 0;
  std::array<SolverPoint, 2> points{};

  /// Written: the tick's total along the normal. Exactly 0 if it never pushed.
  double impulse = 0;

  /// Written, for `next_overlap`: how much of the final depth is the spring's. Infinite unless
  /// bodies of this contact's group were being parted.
  double spring_depth = infinity;
};

/// A contact wherever it is stored, with a copy of what the solver's serial passes read of it.
struct ContactRef {
  ContactRef() = default;
  ContactRef(SolverContact& stored, double dt);

  SolverContact* contact = nullptr;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t count = 0;
  bool needs_parting = false;
};

/// The `overlap` of a manifold that is now `depth` deep, from last tick's `overlap` and
/// `spring_depth`. Parting a crowd presses some of it together, and that must not spring back.
[[nodiscard]] double next_overlap(double overlap, double spring_depth, double depth);

/// What became of a body by the end of the tick.
struct SolverMotion {
  bool pushed = false;  ///< If not, it flew freely, and the other fields mean nothing.
  Vec2 displacement{};  ///< Of the centre of mass.
  double turn = 0;
  Vec2 velocity{};
  double spin = 0;
};

/// Advances bodies that rest on each other by one tick, in fixed substeps.
///
/// A *group* is a set of movable bodies that contacts join. A group's bits depend only on its own
/// bodies and contacts and on the order of those contacts: not on other groups, body numbers,
/// threads or vector width. An instance only keeps memory for reuse.
class ContactSolver {
 public:
  ContactSolver();
  ContactSolver(ContactSolver&& other) noexcept;
  ContactSolver& operator=(ContactSolver&& other) noexcept;
  ~ContactSolver();

  /// `motions` has one element for each body.
  void solve(std::span<const SolverBody> bodies, std::span<const ContactRef> contacts, double dt,
             std::span<SolverMotion> motions);

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;  ///< Made on first use.
};

}  // namespace foretick::detail
