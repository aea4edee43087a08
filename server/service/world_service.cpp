#include "service/world_service.hpp"

#include <google/protobuf/descriptor.h>

#include "service/router.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {

struct WorldService::Parts {
  explicit Parts(const ServiceOptions& options)
      : host(options),
        gate(options),
        router(options.limits),
        housekeeper(
            1, [this] { return keep_house(); }, housekeeping_counts) {
    housekeeper.set_running(true);
  }

  bool keep_house() {
    router.shelf().drop_expired(PageShelf::Clock::now());
    gate.drop_idle();
    host.keep_house();
    return true;
  }

  /// Why a call was stopped.
  [[nodiscard]] Status interruption(Exchange& exchange) const {
    if (stopping) {
      return {Code::unavailable, "the server is stopping"};
    }
    if (exchange.interruption() == Code::deadline_exceeded) {
      return {Code::deadline_exceeded, "the deadline passed"};
    }
    return {Code::canceled, "the caller has gone"};
  }

  Host host;
  Gate gate;
  Router router;
  CallCounts counts;
  Audiences audiences;
  std::atomic<bool> stopping = false;
  std::atomic<bool> has_stored_all = false;
  TickCounts housekeeping_counts;
  Clock housekeeper;
};

class WorldService::RoutedCall final : public Handler {
 public:
  RoutedCall(Parts& parts, const google::protobuf::MethodDescriptor& method,
             const Credentials& credentials, Exchange& exchange)
      : parts_(parts),
        method_(method.name()),
        admission_(credentials.player ? parts.gate.admit(*credentials.player, method) : nullptr),
        call_{
            parts.host,
            parts.gate,
            parts.counts,
            parts.audiences,
            credentials,
            exchange,
            [&parts, &exchange] { return parts.stopping || exchange.interruption() != Code::ok; }} {
  }

  Next resume() override {
    try {
      check_stop(call_.stop);
      const auto& player = call_.credentials.player;
      const Instant expiry = player ? check_unexpired(*player) : Instant::max();
      if (!stream_) {
        stream_ = parts_.router.route(method_, call_);
      }
      Next next = stream_ ? stream_->resume() : Next::end();
      next.latest = std::min(next.latest, expiry);
      return next;
    } catch (const StillWaiting& waiting) {
      const Status status = parts_.interruption(call_.exchange);
      throw CallError(status.code, status.message + "; " + waiting.what());
    } catch (const std::exception&) {
      if (status_of_current_exception().code != Code::canceled) {
        throw;
      }
      const Status status = parts_.interruption(call_.exchange);
      throw CallError(status.code, status.message);
    }
  }

  [[nodiscard]] std::shared_ptr<const void> take_admission() override {
    return std::move(admission_);
  }

 private:
  Parts& parts_;
  const std::string& method_;
  std::shared_ptr<void> admission_;
  Call call_;
  std::unique_ptr<Handler> stream_;
};

WorldService::WorldService(const ServiceOptions& options)
    : parts_(std::make_unique<Parts>(options)) {}

WorldService::~WorldService() { stop(); }

void WorldService::add(const std::string& name, const io::Scene& scene, const Window& window) {
  const int tick_rate = scene.world.settings().tick_rate;
  const auto in_ms = [&](Duration duration) {
    const Ticks ticks = duration.in_ticks(tick_rate);
    return (static_cast<double>(ticks.whole) + ticks.fraction) * 1000 / tick_rate;
  };
  auto charter = std::make_shared<Charter>(Charter{name, scene.kinds});
  charter->rules = rules_for_new_world(nullptr, parts_->host.rules());
  charter->window.set_past_ms(in_ms(window.past));
  charter->window.set_future_ms(in_ms(window.future));

  const ServiceLimits& limits = parts_->host.limits();
  World world = scene.world;
  world.set_options({.limits = limits.world});
  charter->origin = world;
  parts_->host.add(name,
                   [&] {
                     return start_world(charter, world, world.tick(), limits, {},
                                        growth_check_for(limits));
                   },
                   {});
}

Credentials WorldService::identify(std::string_view token) { return parts_->gate.identify(token); }

std::unique_ptr<Handler> WorldService::open(const google::protobuf::MethodDescriptor& method,
                                            const Credentials& credentials, Exchange& exchange) {
  return std::make_unique<RoutedCall>(*parts_, method, credentials, exchange);
}

bool WorldService::stop() {
  if (!parts_->stopping.exchange(true)) {
    parts_->has_stored_all = parts_->host.shut_down();
  }
  return parts_->has_stored_all;
}

Status WorldService::readiness() const {
  const Store* store = parts_->host.store();
  if (const std::string trouble = store != nullptr ? store->trouble() : ""; !trouble.empty()) {
    return {Code::unavailable, trouble};
  }
  if (const std::size_t loading = parts_->host.loading_count(); loading > 0) {
    return {Code::unavailable, "worlds that are still loading: " + std::to_string(loading)};
  }
  return {};
}

ServiceStats WorldService::stats() const {
  const Facilities& facilities = parts_->host.facilities();
  const Store* store = parts_->host.store();
  ServiceStats stats{.loading_worlds = parts_->host.loading_count(),
                     .memory_bytes = facilities.memory.bytes(),
                     .streams = parts_->router.streams(),
                     .ticks = facilities.ticks.ticks,
                     .late_ticks = facilities.ticks.late,
                     .dropped_ticks = facilities.ticks.dropped,
                     .commands = parts_->counts.commands,
                     .skipped_watchers = parts_->counts.skipped_watchers,
                     .store_commits = store != nullptr ? store->commits() : 0,
                     .store_failures = store != nullptr ? store->failures() : 0};

  for (const auto& [name, place] : parts_->host.all()) {
    const auto* world = std::get_if<std::shared_ptr<HostedWorld>>(&place);
    const StatePointer state = world != nullptr ? (*world)->state() : nullptr;
    ++stats.worlds;
    stats.running_worlds += state && state->running ? 1 : 0;
    stats.failed_worlds += !state || !state->failure.empty() ? 1 : 0;
    if (state) {
      const World present = state->timeline.world();
      stats.entities += present.size();
      stats.joints += present.joint_count();
    }
  }
  return stats;
}

}  // namespace foretick::server
