#include "service/worlds/host.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/log.hpp"
#include "output/text.hpp"
#include "service/worlds/recovery.hpp"
#include "text/wording.hpp"

namespace foretick::server {
namespace {

using io::detail::in_quotes;
using WorldPointer = std::shared_ptr<HostedWorld>;

/// Only `data_loss` says that its data is at fault.
Code code_for_unloaded(Code cause) {
  if (cause == Code::failed_precondition || cause == Code::not_found) {
    return Code::failed_precondition;  // It lacks a plug-in, or a behaviour.
  }
  return cause == Code::resource_exhausted ? cause : Code::data_loss;
}

bool is_being_made(const Host::Place& place) {
  const auto* world = std::get_if<WorldPointer>(&place);
  return world != nullptr && *world == nullptr;
}

}  // namespace

Host::Host(const ServiceOptions& options) : facilities_(options.limits), rules_(options.rules) {
  if (!options.data) {
    return;
  }
  store_ = std::make_unique<Store>(*options.data);
  for (const StoredName& stored : store_->found()) {
    places_.emplace(stored.name, load(stored));
  }
  for (const auto& [name, place] : places_) {
    if (const auto* world = std::get_if<WorldPointer>(&place)) {
      (*world)->resume();
    }
  }
}

Host::Place Host::load(const StoredName& stored) {
  try {
    Recovered recovered = recover(store_->read(stored.key), limits(), rules_);
    const auto state = std::make_shared<const WorldState>(std::move(recovered.state));
    if (!state->charter->warning.empty()) {
      log_warning(fmt::format("world {}: {}", in_quotes(stored.name), state->charter->warning));
    }
    const auto journal = std::make_shared<Journal>(*store_, stored.key, state, recovered.backlog);
    auto world = std::make_shared<HostedWorld>(state, journal, facilities_);
    if (!state->charter->rules.accepted_changes.empty()) {
      journal->write_checkpoint();  // So that no log mixes two sets of rules.
    }
    return world;
  } catch (const std::exception&) {
    const Status cause = status_of_current_exception();
    const std::string message =
        fmt::format("world {} could not be loaded, and is left as found: {}",
                    in_quotes(stored.name), cause.message);
    log_error(message);
    return UnloadedWorld{stored.key, {code_for_unloaded(cause.code), message}};
  }
}

StatePointer Host::add(const std::string& name, const std::function<WorldState()>& make) {
  check_plain_name("world", name);
  hold_name(name);
  try {
    facilities_.memory.check_room_for(0);
    auto state = std::make_shared<const WorldState>(make());
    WorldPointer world = establish(state);

    const std::scoped_lock lock(mutex_);
    places_[name] = std::move(world);
    return state;
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    places_.erase(name);
    throw;
  }
}

void Host::hold_name(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (places_.contains(name)) {
    throw Error(ErrorCode::already_exists, "world", in_quotes(name) + " exists already");
  }
  if (places_.size() >= limits().max_worlds) {
    throw Error(ErrorCode::limit_exceeded, "max_worlds",
                fmt::format("the server holds its limit of {} worlds", limits().max_worlds));
  }
  places_.emplace(name, nullptr);
}

WorldPointer Host::establish(const StatePointer& state) {
  facilities_.memory.check_room_for(state->memory_bytes());
  if (!store_) {
    return std::make_shared<HostedWorld>(state, nullptr, facilities_);
  }

  const WorldKey key = store_->new_key();
  auto world = std::make_shared<HostedWorld>(state, std::make_shared<Journal>(*store_, key, state),
                                             facilities_);
  store_->write_and_wait({key, AddWorld{state->charter->name, checkpoint_of(*state)}});
  return world;
}

Host::Place Host::place_of(const std::string& name) const {
  check_plain_name("world", name);
  const std::scoped_lock lock(mutex_);
  const auto found = places_.find(name);
  if (found == places_.end() || is_being_made(found->second)) {
    throw Error(ErrorCode::not_found, "world", "there is none named " + in_quotes(name));
  }
  return found->second;
}

WorldPointer Host::find(const std::string& name) const {
  const Place place = place_of(name);
  if (const auto* unloaded = std::get_if<UnloadedWorld>(&place)) {
    throw CallError(unloaded->status.code, unloaded->status.message);
  }
  return std::get<WorldPointer>(place);
}

Host::Places Host::all() const {
  const std::scoped_lock lock(mutex_);
  Places places = places_;
  std::erase_if(places, [](const auto& named) { return is_being_made(named.second); });
  return places;
}

void Host::remove(const std::string& name, std::optional<std::uint64_t> if_version,
                  const StopCheck& stop) {
  const Place place = if_version ? Place(find(name)) : place_of(name);
  const auto* unloaded = std::get_if<UnloadedWorld>(&place);
  if (unloaded != nullptr) {
    store_->write_and_wait({unloaded->key, RemoveWorld{}});
  } else {
    std::get<WorldPointer>(place)->remove(if_version, stop);
  }

  // Two callers may remove one unloaded world, and its name may have been taken again since.
  const std::scoped_lock lock(mutex_);
  const auto found = places_.find(name);
  if (found != places_.end() && found->second.index() == place.index()) {
    places_.erase(found);
  }
}

void Host::checkpoint_what_is_due() const { store_each(&HostedWorld::checkpoint_if_due); }

bool Host::shut_down() { return store_each(&HostedWorld::shut_down); }

bool Host::store_each(void (HostedWorld::*store_world)()) const {
  bool stored_all = true;
  for (const auto& [name, place] : all()) {
    try {
      if (const auto* world = std::get_if<WorldPointer>(&place)) {
        std::invoke(store_world, **world);
      }
    } catch (const std::exception& error) {
      log_error(fmt::format("world {}: {}", in_quotes(name), error.what()));
      stored_all = false;
    }
  }
  return stored_all;
}

}  // namespace foretick::server
