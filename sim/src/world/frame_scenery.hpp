#pragma once

#include "behavior/scenery.hpp"
#include "world/frame.hpp"

namespace foretick::detail {

/// A frame's state, found through the footprints of the step that led to it.
class FrameScenery final : public Scenery {
 public:
  FrameScenery(const Frame& frame, const Rules& rules) : frame_(frame), rules_(rules) {}

  [[nodiscard]] EntityView find(EntityId id) const override { return frame_.find(id); }

  void for_each_contact_of(EntityId id, FunctionRef<void(const Contact&)> visitor) const override {
    frame_.for_each_contact_of(id, visitor);
  }

  void visit(const Footprint& probe, FunctionRef<void(EntityView)> visitor) const override {
    if (!frame_.has_footprints()) {
      StateScenery(state(), rules_).visit(probe, visitor);
      return;
    }
    std::vector<EntityId> ids;
    frame_.query(probe, rules_, ids);
    for (const EntityId id : ids) {
      if (const EntityView entity = frame_.find(id)) {
        visitor(entity);
      }
    }
  }

  [[nodiscard]] Aabb bounds() const override {
    return bounds_.get([this] {
      return frame_.has_footprints() ? frame_.bounds(rules_)
                                     : StateScenery(state(), rules_).bounds();
    });
  }

  [[nodiscard]] std::size_t size() const override { return frame_.totals().entities; }

 private:
  [[nodiscard]] const State& state() const {
    return state_.get([this] { return frame_.state(); });
  }

  const Frame& frame_;
  const Rules& rules_;
  Lazy<State> state_;
  Lazy<Aabb> bounds_;
};

}  // namespace foretick::detail
