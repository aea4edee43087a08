#include "world/spaces.hpp"

#include "behavior/scenery.hpp"

namespace foretick::detail {
namespace {

class SourceInContext : public SpaceSource {
 public:
  explicit SourceInContext(const Context& context) : rules_(context.rules), arena_(context.arena) {}

  [[nodiscard]] const Settings& settings() const final { return rules_->settings; }
  [[nodiscard]] const Arena& arena() const final { return arena_; }

 protected:
  [[nodiscard]] const Rules& rules() const { return *rules_; }

 private:
  std::shared_ptr<const Rules> rules_;
  Arena arena_;
};

/// Uses each table's own index, so a change between queries rebuilds nothing.
class StateSource final : public SourceInContext {
 public:
  StateSource(const Context& context, State state, std::vector<Change> changes)
      : SourceInContext(context), state_(std::move(state)), changes_(std::move(changes)) {}

  void visit(const Aabb& box, FunctionRef<void(const Occupant&)> visitor) const override {
    StateScenery(state_, rules()).visit({box}, [&](EntityView entity) {
      if (!std::ranges::binary_search(changes_, entity.identity->id, {}, &Change::id)) {
        visitor(occupant(entity, pose_of(entity)));
      }
    });
    for (const Change& change : changes_) {
      const EntityView entity = view_of(change.entity);
      if (entity && overlaps(rules().torus, box, standing_footprint(entity).box)) {
        visitor(occupant(entity, pose_of(entity)));
      }
    }
  }

  [[nodiscard]] Aabb bounds() const override {
    Aabb all = StateScenery(state_, rules()).bounds();
    for (const Change& change : changes_) {
      all = change.entity ? merged(all, standing_footprint(view_of(change.entity)).box) : all;
    }
    return all;
  }

  [[nodiscard]] std::size_t size() const override { return state_.size() + changes_.size(); }

 private:
  State state_;
  std::vector<Change> changes_;
};

/// Uses the footprints of the step that the instant lies in, or ends.
class StepSource final : public SourceInContext {
 public:
  /// With no `before`, the instant is the end of the step.
  StepSource(const Context& context, Frame before, Frame after, double fraction)
      : SourceInContext(context),
        before_(std::move(before)),
        after_(std::move(after)),
        fraction_(fraction) {}

  void visit(const Aabb& box, FunctionRef<void(const Occupant&)> visitor) const override {
    std::vector<EntityId> ids;
    after_.query({box}, rules(), ids);
    for (const EntityId id : ids) {
      if (!before_) {
        if (const EntityView entity = after_.find(id)) {
          visitor(occupant(entity, pose_of(entity)));
        }
        continue;
      }
      const Track track = after_.track(id, before_, rules());
      if (const std::optional<Leg> leg = track.leg_at(fraction_)) {
        const Measures& measures = track.opening().profile().measures();
        visitor(occupant(track.opening(), pose_on(leg->segment, measures, fraction_ * rules().dt)));
      }
    }
  }

  [[nodiscard]] Aabb bounds() const override {
    return bounds_.get([this] { return after_.bounds(rules()); });
  }

  [[nodiscard]] std::size_t size() const override {
    return std::max(after_.totals().entities, before_ ? before_.totals().entities : 0);
  }

 private:
  Frame before_;
  Frame after_;
  double fraction_;
  Lazy<Aabb> bounds_;
};

}  // namespace

Space space_of(const Context& context, State state, std::vector<Change> changes) {
  return make_space(std::make_shared<StateSource>(context, std::move(state), std::move(changes)));
}

Space space_at(const History& history, Ticks when) {
  FrameReader frames(history, Record::footprints);
  Frame frame = frames.at(when.whole);
  if (when.fraction > 0) {
    return make_space(std::make_shared<StepSource>(history.context, std::move(frame),
                                                   frames.at(when.whole + 1), when.fraction));
  }
  if (!frame.has_footprints()) {
    return space_of(history.context, frame.state(), {});
  }
  return make_space(std::make_shared<StepSource>(history.context, Frame(), std::move(frame), 1));
}

}  // namespace foretick::detail
