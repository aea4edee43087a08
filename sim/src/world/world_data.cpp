#include "world/world_data.hpp"

#include "math/ownership.hpp"
#include "math/range_check.hpp"

namespace foretick::detail {
namespace {

constexpr int max_threads = 1024;

/// Bodies are numbered in 32 bits, and so are both ends of every contact.
constexpr double largest_limit = 1e9;

}  // namespace

WorldData::WorldData(const WorldData& other)
    : context(other.context),
      profiles(other.profiles),
      stats(other.stats),
      draft_(other.draft_.change_count() <= few_changes ? other.draft_ : Draft(other.state())) {}

const State& WorldData::state() const {
  if (draft_.change_count() == 0) {
    return draft_.base();
  }
  return finished_.get([this] { return draft_.finish(); });
}

Draft& WorldData::edit() {
  // Finishing costs a pass over the world, so it waits until the changes are a share of that.
  const std::size_t changes = draft_.change_count();
  if (changes > few_changes &&
      (finished_.peek() != nullptr ||
       changes > (draft_.base().size() + draft_.base().joints.size()) / 2)) {
    set_state(state());
  }
  finished_.reset();
  return draft_;
}

void WorldData::set_state(State state) {
  draft_ = Draft(std::move(state));
  finished_.reset();
}

CommandLog& WorldData::edit_commands() {
  if (!is_sole_owner(context.commands)) {
    context.commands = std::make_shared<CommandLog>(*context.commands);
  }
  return const_cast<CommandLog&>(*context.commands);
}

World WorldAccess::make(Context context, State state) {
  context.stop = {};
  context.progress = {};
  context.growth = {};
  World world;
  world.data_ = std::make_unique<WorldData>(std::move(context), std::move(state));
  return world;
}

Context make_context(const Settings& settings, const Options& options) {
  const Limits& limits = options.limits;
  check_range("threads", options.threads, 0, max_threads);
  check_range("limits.max_entities", static_cast<double>(limits.max_entities), 0, largest_limit);
  check_range("limits.max_contacts", static_cast<double>(limits.max_contacts), 0, largest_limit);
  check_range("limits.max_joints", static_cast<double>(limits.max_joints), 0, largest_limit);
  check_range("limits.max_candidates", static_cast<double>(limits.max_candidates), 0,
              largest_limit);
  check_range("limits.max_horizon", static_cast<double>(limits.max_horizon), 0,
              static_cast<double>(max_tick));
  return {std::make_shared<const Rules>(settings, options.behaviors), options,
          Arena(options.threads), std::make_shared<CommandLog>()};
}

}  // namespace foretick::detail
