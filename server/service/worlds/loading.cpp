#include "service/worlds/loading.hpp"

#include <fmt/core.h>

#include "foretick/wire/wording.hpp"
#include "output/log.hpp"

namespace foretick::server {
namespace {

bool is_below(const MemoryLimits& limits, const std::optional<MemoryLimits>& earlier) {
  return earlier && (limits.all_mib < earlier->all_mib || limits.each_mib < earlier->each_mib);
}

/// Only `data_loss` says that a world's data is at fault.
Code code_for_unloaded(Code cause) {
  if (cause == Code::not_found) {
    return Code::failed_precondition;  // It needs a behaviour that no plug-in has.
  }
  const bool is_whole = cause == Code::resource_exhausted || cause == Code::failed_precondition ||
                        cause == Code::unavailable;
  return is_whole ? cause : Code::data_loss;
}

}  // namespace

Loader::Loader(Store& store, Facilities& facilities, const RuleOptions& rules)
    : store_(store),
      facilities_(facilities),
      rules_(rules),
      limits_{static_cast<std::int64_t>(facilities.limits.max_memory_mib),
              static_cast<std::int64_t>(facilities.limits.max_world_memory_mib)},
      are_limits_lowered_(is_below(limits_, store.folder().memory_limits())),
      are_limits_stored_(limits_ == store.folder().memory_limits()) {
  if (!are_limits_lowered_) {
    note_that_all_fit();
  }
}

void Loader::note_that_all_fit() {
  if (!are_limits_stored_.exchange(true)) {
    store_.write({.change = limits_});
  }
}

std::unique_ptr<MemoryShare> Loader::reserve_for(const StoredWorld& stored) const {
  auto memory = std::make_unique<MemoryShare>(facilities_.memory);
  memory->set(are_limits_lowered_ ? 0 : stored.memory_bytes);
  return memory;
}

Place Loader::load(const StoredWorld& stored, std::unique_ptr<MemoryShare> memory,
                   const StopCheck& stop) const {
  try {
    return rebuild(stored, std::move(memory), stop);
  } catch (const std::exception&) {
    const Status cause = status_of_current_exception();
    const std::string message =
        fmt::format("world {} could not be loaded, and is left as found: {}",
                    io::in_quotes(stored.name), cause.message);
    if (!stop()) {
      log_error(message);
    }
    return UnloadedWorld{stored.key, {code_for_unloaded(cause.code), message}};
  }
}

WorldPointer Loader::rebuild(const StoredWorld& stored, std::unique_ptr<MemoryShare> memory,
                             const StopCheck& stop) const {
  check_stop(stop);
  Recovered recovered = recover(store_.folder().read(stored), facilities_.limits, rules_, stop);
  const auto state = std::make_shared<const WorldState>(std::move(recovered.state));
  const Charter& charter = *state->charter;
  if (charter.name != stored.name) {
    throw Error(ErrorCode::damaged_data, "",
                "its checkpoint is that of " + io::in_quotes(charter.name));
  }
  if (are_limits_lowered_) {
    memory->claim(state->memory_bytes());
  }
  if (!charter.warning.empty()) {
    log_warning(fmt::format("world {}: {}", io::in_quotes(stored.name), charter.warning));
  }

  const auto journal = std::make_shared<Journal>(store_, stored.key, state, recovered.backlog);
  if (!charter.rules.accepted_changes.empty()) {
    journal->write_checkpoint(stop);  // So that no log mixes two sets of rules.
  }
  return std::make_shared<HostedWorld>(state, journal, std::move(memory), facilities_);
}

}  // namespace foretick::server
