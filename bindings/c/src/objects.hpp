#pragma once

// What each type of handle stands for.

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "callback.hpp"
#include "foretick/foretick.h"
#include "foretick/timeline.hpp"
#include "handles.hpp"

namespace foretick::c {

/// What spatial queries can be asked of.
struct SourceObject : Object {
  static constexpr std::string_view description =
      "a space, a context, a world, a timeline or a branch";

  [[nodiscard]] virtual Space space() const = 0;

  void begin_use(std::string_view argument, bool changes) const final {
    Callback::check_use(argument, made_in_);
    Object::begin_use(argument, changes);
  }

 private:
  std::uint64_t made_in_ = Callback::present();
};

struct ViewObject : SourceObject {
  static constexpr std::string_view description = "a world, a timeline or a branch";

  [[nodiscard]] virtual Outlook outlook() const = 0;
  [[nodiscard]] Space space() const override { return outlook().space(); }
};

using SceneKinds = std::map<std::string, EntitySpec>;

struct WorldObject final : ViewObject {
  using Handle = ft_world;
  static constexpr std::string_view description = "a world";

  explicit WorldObject(World start, std::shared_ptr<const SceneKinds> scene_kinds = {},
                       StopCheck its_stop = {})
      : world(std::move(start)), kinds(std::move(scene_kinds)), stop(std::move(its_stop)) {}

  [[nodiscard]] Outlook outlook() const override { return world.outlook(); }
  [[nodiscard]] Space space() const override { return world.space(); }

  World world;
  std::shared_ptr<const SceneKinds> kinds;  // Null unless it came from a scene.
  StopCheck stop;                           // The one that `world` has.
  std::span<const Event> step_events;       // They lie in `world`.
};

struct TimelineObject final : ViewObject {
  using Handle = ft_timeline;
  static constexpr std::string_view description = "a timeline";

  explicit TimelineObject(Timeline start) : timeline(std::move(start)) {}

  [[nodiscard]] Outlook outlook() const override { return static_cast<const Outlook&>(timeline); }

  Timeline timeline;
  std::vector<Event> step_events;
};

struct BranchObject final : ViewObject {
  using Handle = ft_branch;
  static constexpr std::string_view description = "a branch";

  explicit BranchObject(Branch tried) : branch(std::move(tried)) {}

  [[nodiscard]] Outlook outlook() const override { return static_cast<const Outlook&>(branch); }

  Branch branch;
};

struct SpaceObject final : SourceObject {
  using Handle = ft_space;

  explicit SpaceObject(const Space& instant) : kept(instant) {}

  [[nodiscard]] Space space() const override { return kept; }

  Space kept;
};

struct BitmapObject final : Object {
  using Handle = ft_bitmap;
  static constexpr std::string_view description = "a bitmap";

  explicit BitmapObject(Bitmap pixels) : bitmap(std::move(pixels)) {}

  Bitmap bitmap;
};

struct BookmarkObject final : Object {
  using Handle = ft_bookmark;
  static constexpr std::string_view description = "a bookmark";

  Bookmark bookmark;
};

struct RulesObject final : Object {
  using Handle = ft_rules;
  static constexpr std::string_view description = "a set of rules";

  explicit RulesObject(BehaviorRegistry start = {}) : behaviors(std::move(start)) {}

  BehaviorRegistry behaviors;
};

}  // namespace foretick::c
