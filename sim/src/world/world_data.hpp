#pragma once

#include "foretick/world.hpp"
#include "world/history.hpp"

namespace foretick::detail {

/// What a `World` is made of.
struct WorldData {
  /// No more changes than this are copied or scanned, and not worked into the tables first.
  static constexpr std::size_t few_changes = 64;

  WorldData(Context given, State state) : context(std::move(given)), draft_(std::move(state)) {}
  WorldData(const WorldData& other);
  WorldData& operator=(const WorldData&) = delete;
  ~WorldData() = default;

  /// The state, with the changes since the last step still apart from it.
  [[nodiscard]] const Draft& draft() const { return draft_; }

  /// The state with those changes worked in.
  [[nodiscard]] const State& state() const;

  /// Those that hold now.
  [[nodiscard]] const Rules& rules() const { return draft_.base().rules(*context.rules); }

  [[nodiscard]] Draft& edit();
  void set_state(State state);

  /// The log, no longer shared with any copy.
  [[nodiscard]] CommandLog& edit_commands();

  Context context;
  ProfileCache profiles;
  StepStats stats;

  // Not copied.
  std::vector<Event> events;
  std::optional<Stepper> stepper{std::in_place};  ///< Optional only so that it can be replaced.

 private:
  Draft draft_;
  Lazy<State> finished_;
};

/// Lets the rest of the engine into a `World`.
struct WorldAccess {
  [[nodiscard]] static const WorldData& data(const World& world) { return *world.data_; }
  [[nodiscard]] static World make(Context context, State state);
};

/// Throws Error{invalid_argument} for a bad setting or option.
[[nodiscard]] Context make_context(const Settings& settings, const Options& options);

}  // namespace foretick::detail
