#include "draw/joint_figure.hpp"

namespace foretick::server {
namespace {

using Cord = JointFigure::Cord;
using Mark = JointFigure::Mark;

struct JointDrafter {
  const World& world;
  const JointState& state;

  [[nodiscard]] JointFigure between_anchors(Cord cord, Mark mark) const {
    return {{state.anchor_a, state.anchor_b}, cord, {state.anchor_b}, mark};
  }

  [[nodiscard]] static Cord cord_of(const auto& kind, Cord without_spring = Cord::solid) {
    return kind.spring ? Cord::coiled : without_spring;
  }

  JointFigure operator()(const Revolute& /*kind*/) const {
    return between_anchors(Cord::solid, Mark::ring);
  }

  JointFigure operator()(const Weld& /*kind*/) const {
    return between_anchors(Cord::solid, Mark::square);
  }

  JointFigure operator()(const Prismatic& kind) const {
    return between_anchors(cord_of(kind), Mark::square);
  }

  JointFigure operator()(const Wheel& kind) const {
    return between_anchors(cord_of(kind), Mark::ring);
  }

  JointFigure operator()(const Distance& kind) const {
    const bool is_rope = kind.limits && !kind.motor;
    const std::vector ends{state.anchor_a, state.anchor_b};
    return {ends, cord_of(kind, is_rope ? Cord::dashed : Cord::solid), ends, Mark::dot};
  }

  JointFigure operator()(const Drive& kind) const {
    return kind.target ? between_anchors(Cord::coiled, Mark::dot)
                       : JointFigure{.marked = {state.anchor_b}};
  }

  JointFigure operator()(const Pulley& kind) const {
    const Vec2 over_a = kind.over_a.value();
    const Vec2 over_b = kind.over_b.value();
    return {{state.anchor_a, over_a, over_b, state.anchor_b},
            Cord::dashed,
            {over_a, over_b},
            Mark::ring};
  }

  JointFigure operator()(const Gear& /*kind*/) const {
    std::vector<Vec2> origins;
    for (const EntityId id : {state.a, state.b}) {
      if (id != 0) {
        origins.push_back(world.state(id).position);
      }
    }
    return {.points = origins, .cord = Cord::dashed};
  }
};

}  // namespace

JointFigure joint_figure_of(const World& world, const JointState& state) {
  return std::visit(JointDrafter{world, state}, world.joint(state.id).kind);
}

}  // namespace foretick::server
