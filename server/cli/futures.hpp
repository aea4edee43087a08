#pragma once

#include <filesystem>
#include <set>

#include "cli/roster.hpp"
#include "foretick/outlook.hpp"

namespace foretick::server {

struct PlanFile {
  std::filesystem::path path{};
  std::vector<Plan> plans{};
};

struct Future {
  Outcome outcome;
  const Roster& roster;  ///< It names what the outcome's forecast lists.
};

/// A scene's future without a plan and with each of a file's, and the names of what is in them.
class Futures {
 public:
  /// Throws for a plan that is refused.
  Futures(const Outlook& outlook, Duration ahead, PlanFile file = {});

  Futures(const Futures&) = delete;
  Futures& operator=(const Futures&) = delete;

  /// As `find_entities`, among the entities of the present, those that commands spawn in time, and
  /// those that exist at the end of any future. It plays the futures if only that can tell.
  [[nodiscard]] std::vector<EntityId> find(const char* flag, std::span<const std::string> words,
                                           const Until& until = {});

  /// The plain future, and then one for each plan, up to `ahead`.
  [[nodiscard]] std::vector<Future> play(Rollout rollout);

 private:
  using EndReader = std::function<void(const World& end, const Outcome&, Roster&)>;

  [[nodiscard]] std::vector<Outcome> roll_out(Rollout rollout, const EndReader& read_end);
  void add_plan(const World& present, const Plan& plan, Roster& roster);
  void foresee(const Action& action, const Receipt& receipt, Roster& roster);
  void note_offspring(const OnHit& on_hit, std::span<const Behavior> behaviors);

  const Outlook& outlook_;
  Ticks ahead_;
  PlanFile file_;

  std::vector<Roster> rosters_;  // What all futures share, and then one for each.
  bool names_may_change_ = false;
  std::set<std::string> unforeseen_names_;  // Only playing tells which ids these get.
};

}  // namespace foretick::server
