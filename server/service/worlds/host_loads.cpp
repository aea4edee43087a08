// How a host loads its stored worlds while it already answers calls.

#include <algorithm>

#include "output/log.hpp"
#include "service/worlds/host.hpp"

namespace foretick::server {
namespace {

constexpr std::chrono::seconds between_load_reports(5);

}  // namespace

void Host::start_loads() {
  std::vector<LoadPointer> queue;
  for (const StoredWorld& stored : store_->folder().found()) {
    const LoadPointer& load = queue.emplace_back(std::make_shared<Load>());
    load->stored = stored;
    load->memory = loader_->reserve_for(stored);
    loads_.emplace(stored.name, load);
  }
  note_if_all_fit();
  if (queue.empty()) {
    return;
  }

  log_event(LogLevel::info, "loading", {{"worlds", std::to_string(queue.size())}});
  next_load_report_ = Instant::clock::now() + between_load_reports;
  chores_.start([this, queue = std::move(queue)] {
    for (const LoadPointer& load : queue) {
      if (!is_stopping_) {
        start_load(load, std::make_shared<Lane>(bulk_work_));
      }
    }
  });
}

void Host::start_load(const LoadPointer& load, std::shared_ptr<Lane> lane) {
  if (load->has_started.exchange(true)) {
    return;
  }
  chores_.start([this, load, lane = std::move(lane)] {
    const StopCheck stop = [&] { return is_stopping_ || load->is_given_up; };
    end_load(*load, loader_->load(load->stored, std::move(load->memory), stop));
    load->ending.set_value();
  });
}

void Host::end_load(Load& load, const Place& place) {
  // Under the lock, so that a shutdown finds every world whose clock has started.
  const std::scoped_lock lock(mutex_);
  if (is_stopping_ || load.is_given_up) {
    return;
  }
  if (const auto* world = std::get_if<WorldPointer>(&place)) {
    (*world)->resume();
  }
  loads_.erase(load.stored.name);
  places_.emplace(load.stored.name, place);
  note_if_all_fit();
  if (loads_.empty()) {
    log_note("loaded");
  }
}

/// `wanted` is asked under the lock, until it gives null. A world that is wanted jumps the queue.
void Host::await_load(const std::function<LoadPointer()>& wanted, const StopCheck& stop) {
  constexpr std::chrono::milliseconds between_checks(20);
  while (true) {
    std::unique_lock lock(mutex_);
    const LoadPointer load = wanted();
    lock.unlock();
    if (!load) {
      return;
    }
    check_stop(stop);
    start_load(load, nullptr);
    load->end.wait_for(between_checks);
  }
}

void Host::await_loads(const StopCheck& stop) {
  await_load([&] { return loads_.empty() ? nullptr : loads_.begin()->second; }, stop);
}

std::size_t Host::loading_count() const {
  const std::scoped_lock lock(mutex_);
  return loads_.size();
}

void Host::give_up_load(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto load = loads_.extract(name)) {
    load.mapped()->is_given_up = true;
    places_.emplace(name, UnloadedWorld{load.mapped()->stored.key,
                                        {Code::unavailable, "a DeleteWorld ended its loading"}});
  }
}

/// Needs the lock.
void Host::note_if_all_fit() {
  const auto is_too_large = [](const auto& named) {
    const auto* unloaded = std::get_if<UnloadedWorld>(&named.second);
    return unloaded != nullptr && unloaded->status.code == Code::resource_exhausted;
  };
  if (loads_.empty() && std::ranges::none_of(places_, is_too_large)) {
    loader_->note_that_all_fit();
  }
}

void Host::report_slow_loads() {
  const std::scoped_lock lock(mutex_);
  if (loads_.empty() || Instant::clock::now() < next_load_report_) {
    return;
  }
  next_load_report_ = Instant::clock::now() + between_load_reports;
  log_event(LogLevel::warning, "still loading",
            {{"worlds", std::to_string(loads_.size())}, {"first", loads_.begin()->first}});
}

}  // namespace foretick::server
