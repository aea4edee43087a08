#include "service/worlds/host.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/info.h>

#include "foretick/wire/wording.hpp"
#include "output/log.hpp"
#include "output/text.hpp"
#include "service/worlds/recovery.hpp"

namespace foretick::server {
namespace {

using io::in_quotes;

/// A load or a checkpoint that takes longer no longer keeps the next one waiting.
constexpr std::chrono::milliseconds longest_chore_tenure(100);

/// From the start of a shutdown. Checkpoints only make the next start quicker.
constexpr std::chrono::milliseconds time_for_presents(3000);
constexpr std::chrono::milliseconds time_for_checkpoints(2000);

/// Logs a failure, but not a stop. False for either.
bool attempt(const std::string& name, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception&) {
    if (const Status status = status_of_current_exception(); status.code != Code::canceled) {
      log_error(fmt::format("world {}: {}", in_quotes(name), status.message));
    }
    return false;
  }
}

void await_durable(const WriteOutcome& outcome, const StopCheck& stop) {
  if (const std::exception_ptr failure = failure_of(outcome, stop)) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

Host::Host(const ServiceOptions& options)
    : facilities_(options.limits),
      rules_(options.rules),
      bulk_work_(static_cast<std::size_t>(tbb::info::default_concurrency()), longest_chore_tenure),
      checkpoints_(1, longest_chore_tenure) {
  if (options.data) {
    store_ = std::make_unique<Store>(*options.data);
    loader_.emplace(*store_, facilities_, rules_);
    start_loads();
  }
}

Host::~Host() {
  if (!is_stopping_) {
    shut_down();
  }
}

StatePointer Host::add(const std::string& name, const std::function<WorldState()>& make,
                       const StopCheck& stop) {
  check_plain_name("world", name);
  const CreationPointer creation = hold_name(name, stop);
  StatePointer state;
  WriteOutcome outcome;
  try {
    facilities_.memory.check_room_for(0);
    state = std::make_shared<const WorldState>(make());
    check_stop(stop);
    keep_name(name, creation);
    outcome = establish(state, creation);
  } catch (...) {
    end_creation(name, creation, nullptr);
    throw;
  }
  await_durable(outcome, stop);
  return state;
}

Host::CreationPointer Host::hold_name(const std::string& name, const StopCheck& stop) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(creations_, [](const auto& named) {
    const StopCheck* is_stopped = named.second->stop;
    return is_stopped != nullptr && *is_stopped && (*is_stopped)();
  });

  if (places_.contains(name) || creations_.contains(name) || loads_.contains(name)) {
    throw Error(ErrorCode::already_exists, "world", in_quotes(name) + " exists already");
  }
  if (places_.size() + creations_.size() + loads_.size() >= limits().max_worlds) {
    throw Error(ErrorCode::limit_exceeded, "max_worlds",
                fmt::format("the server holds its limit of {} worlds", limits().max_worlds));
  }
  return creations_[name] = std::make_shared<Creation>(Creation{&stop});
}

void Host::keep_name(const std::string& name, const CreationPointer& creation) {
  const std::scoped_lock lock(mutex_);
  const auto found = creations_.find(name);
  if (found == creations_.end() || found->second != creation) {
    throw Error(ErrorCode::cancelled, "", "the call was stopped");
  }
  creation->stop = nullptr;
}

WriteOutcome Host::establish(const StatePointer& state, const CreationPointer& creation) {
  const std::string& name = state->charter->name;
  const std::size_t bytes = state->memory_bytes();
  facilities_.memory.check_room_for(bytes);
  auto memory = std::make_unique<MemoryShare>(facilities_.memory);
  memory->claim(bytes);
  if (!store_) {
    end_creation(name, creation,
                 std::make_shared<HostedWorld>(state, nullptr, std::move(memory), facilities_));
    return {};
  }

  store_->check_unlocked();
  const WorldKey key = store_->new_key();
  auto world = std::make_shared<HostedWorld>(state, std::make_shared<Journal>(*store_, key, state),
                                             std::move(memory), facilities_);
  auto end = [this, name, creation, world = std::move(world)](const auto& failure) mutable {
    const WorldPointer made = std::move(world);
    end_creation(name, creation, failure ? nullptr : made);
  };
  return store_->write({key, AddWorld{name, checkpoint_of(*state), bytes}}, std::move(end));
}

void Host::end_creation(const std::string& name, const CreationPointer& creation,
                        WorldPointer world) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = creations_.find(name);
      found != creations_.end() && found->second == creation) {
    creations_.erase(found);
  }
  if (world) {
    places_.emplace(name, std::move(world));
  }
}

Place Host::place_of(const std::string& name) const {
  check_plain_name("world", name);
  const std::scoped_lock lock(mutex_);
  const auto found = places_.find(name);
  if (found == places_.end()) {
    throw Error(ErrorCode::not_found, "world", "there is none named " + in_quotes(name));
  }
  return found->second;
}

WorldPointer Host::find(const std::string& name, const StopCheck& stop) {
  await_load([&] { return loads_.contains(name) ? loads_.at(name) : nullptr; }, stop);
  const Place place = place_of(name);
  if (const auto* unloaded = std::get_if<UnloadedWorld>(&place)) {
    throw CallError(unloaded->status.code, unloaded->status.message);
  }
  return std::get<WorldPointer>(place);
}

Host::Places Host::all() const {
  const std::scoped_lock lock(mutex_);
  return places_;
}

std::map<std::string, WorldPointer> Host::hosted() const {
  std::map<std::string, WorldPointer> worlds;
  for (const auto& [name, place] : all()) {
    if (const auto* world = std::get_if<WorldPointer>(&place)) {
      worlds.emplace(name, *world);
    }
  }
  return worlds;
}

void Host::remove(const std::string& name, std::optional<std::uint64_t> if_version,
                  const StopCheck& stop) {
  if (!if_version) {
    give_up_load(name);
  }
  const Place place = if_version ? Place(find(name, stop)) : place_of(name);
  const auto* unloaded = std::get_if<UnloadedWorld>(&place);
  if (unloaded != nullptr) {
    store_->remove(unloaded->key);
  } else {
    std::get<WorldPointer>(place)->remove(if_version, stop);
  }

  // Two callers may remove one unloaded world, and its name may have been taken again since.
  const std::scoped_lock lock(mutex_);
  const auto found = places_.find(name);
  if (found != places_.end() && found->second.index() == place.index()) {
    places_.erase(found);
  }
  if (unloaded != nullptr) {
    note_if_all_fit();
  }
}

void Host::keep_house() {
  report_slow_loads();
  for (const auto& named : hosted()) {
    if (!is_stopping_ && named.second->begin_upkeep()) {
      chores_.start([this, named] {
        const Lane lane(checkpoints_);
        attempt(named.first,
                [&] { named.second->keep_up([this] { return is_stopping_.load(); }); });
      });
    }
  }
}

bool Host::shut_down() {
  const Instant start = Instant::clock::now();
  is_stopping_ = true;
  bool stored_all = true;

  std::map<std::string, WriteOutcome> presents;
  for (const auto& named : hosted()) {
    stored_all &= attempt(named.first, [&] { presents[named.first] = named.second->shut_down(); });
  }
  for (const auto& named : presents) {
    const WriteOutcome& outcome = named.second;
    stored_all &= attempt(named.first, [&] {
      if (outcome.valid() &&
          outcome.wait_until(start + time_for_presents) != std::future_status::ready) {
        throw StillWaiting();
      }
      await_durable(outcome, {});
    });
  }

  if (store_) {
    store_->stop_waiting();
    write_last_checkpoints(start + time_for_checkpoints);
  }
  return stored_all;
}

void Host::write_last_checkpoints(Instant deadline) {
  const StopCheck is_late = [deadline] { return Instant::clock::now() > deadline; };
  std::vector<std::shared_future<void>> checkpoints;
  for (const auto& named : hosted()) {
    if (named.second->journal()->is_all_in_checkpoint()) {
      continue;
    }
    auto lane = std::make_shared<Lane>(bulk_work_);
    if (is_late()) {
      return;
    }
    checkpoints.push_back(chores_.start([named, is_late, lane = std::move(lane)] {
      attempt(named.first, [&] { named.second->journal()->write_checkpoint(is_late); });
    }));
  }
  for (const std::shared_future<void>& checkpoint : checkpoints) {
    checkpoint.wait_until(deadline);
  }
}

}  // namespace foretick::server
