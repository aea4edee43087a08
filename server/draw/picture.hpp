#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/joint_figure.hpp"
#include "foretick/world.hpp"

namespace foretick::server {

/// An entity at one time.
struct Figure {
  Shape shape{};
  Vec2 position{};
  double angle = 0;
  std::string layer{};
  bool fixed = false;
  bool sensor = false;
};

struct Trail {
  std::string layer{};
  std::vector<PathPoint> points{};
};

/// A world's present and what is predicted of it, in the world's own coordinates.
struct Picture {
  Settings settings{};
  std::vector<Figure> figures{};  ///< Every entity, now.
  std::vector<Figure> ghosts{};   ///< Those that will have moved, or been spawned.
  std::vector<Trail> trails{};
  std::vector<Vec2> hits{};  ///< Where contacts will begin.

  std::vector<JointFigure> joints{};        ///< Every joint, now.
  std::vector<JointFigure> ghost_joints{};  ///< Those that will have moved, or been added.
  std::vector<Vec2> breaks{};               ///< Where joints will break.
};

/// Predicts the entities with `ids`, or all if there are none.
[[nodiscard]] Picture compose_picture(const World& world, Duration ahead,
                                      std::span<const EntityId> ids = {});

}  // namespace foretick::server
