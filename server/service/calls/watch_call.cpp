#include <algorithm>
#include <thread>
#include <utility>

#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"
#include "service/calls/told_events.hpp"
#include "service/pages.hpp"
#include "text/wording.hpp"

namespace foretick::server {
namespace {

constexpr std::chrono::milliseconds between_stop_checks(50);

/// A reader that takes longer than this over one update is skipped ahead.
constexpr std::chrono::seconds longest_write(2);

Instant::duration least_interval(double max_rate) {
  constexpr double lowest_rate = 1e-3;
  if (max_rate != 0 && !(max_rate >= lowest_rate)) {
    io::detail::refuse("max_rate", "must be at least 0.001, or 0 for no limit");
  }
  return std::chrono::round<Instant::duration>(
      std::chrono::duration<double>(max_rate > 0 ? 1 / max_rate : 0));
}

/// Turns what a mailbox delivers into one stream's updates.
class UpdateWriter {
 public:
  explicit UpdateWriter(const v1::WatchRequest& request)
      : request_(request), region_(region_of(request)) {}

  v1::WatchResponse update_for(const Delivery& delivery) {
    const WorldState& state = *delivery.state;
    v1::WatchResponse update;
    update.set_tick(state.timeline.tick());
    update.set_first_tick(state.timeline.first_tick());
    update.set_last_tick(state.timeline.last_tick());
    update.set_running(state.running);
    update.set_failure(state.failure);
    update.set_command_batches(state.batch_count);
    write_vector(state.timeline.settings().gravity, update.mutable_gravity());
    update.set_corrected(delivery.news.corrected);
    update.set_skipped(delivery.news.is_lost());

    add_states(state.timeline, update);
    if (!request_.omit_events()) {
      add_events(state.timeline, delivery.news, update);
    }
    return update;
  }

 private:
  void add_states(const Timeline& timeline, v1::WatchResponse& update) {
    if (!region_) {
      write(timeline.states(),
            request_.joints() ? timeline.joint_states() : std::vector<JointState>(), update);
      return;
    }
    seen_before_ = std::exchange(seen_, region_->entities_in(timeline.space()));
    const Forecast present =
        timeline.predict(seen_, Ticks{}, {.events = false, .joints = request_.joints()});
    write(states_of(present.entities), states_of(present.joints), update);
  }

  void write(std::span<const EntityState> entities, std::span<const JointState> joints,
             v1::WatchResponse& update) const {
    if (request_.packed()) {
      write_packed(entities, *update.mutable_packed());
      write_packed(joints, *update.mutable_packed_joints());
    } else {
      write_states(entities, *update.mutable_entities());
      write_states(joints, *update.mutable_joints());
    }
  }

  void add_events(const Timeline& timeline, const News& news, v1::WatchResponse& update) {
    if (!told_ || news.is_lost()) {
      told_.emplace(timeline.tick());
    }
    EventUpdate fresh = told_->update(timeline, news);

    // A withdrawal is sent wherever it was, since its entities may have left the region since.
    for (std::vector<Event>* events : {&fresh.events, &fresh.added}) {
      std::erase_if(*events, [&](const Event& event) { return !is_in_view(event); });
    }
    write_event_list(fresh.events, *update.mutable_events());
    write_event_list(fresh.withdrawn, *update.mutable_withdrawn());
    write_event_list(fresh.added, *update.mutable_added());
  }

  [[nodiscard]] bool is_in_view(const Event& event) const {
    const auto is_seen = [&](EntityId id) {
      return std::ranges::binary_search(seen_, id) || std::ranges::binary_search(seen_before_, id);
    };
    const bool has_point = event.type != EventType::end && event.type != EventType::skipped;
    return !region_ || is_seen(event.a) || is_seen(event.b) ||
           (has_point && region_->meets({event.point, event.point}));
  }

  const v1::WatchRequest& request_;
  std::optional<Region> region_;
  std::vector<EntityId> seen_;
  std::vector<EntityId> seen_before_;
  std::optional<ToldEvents> told_;
};

Delivery next_delivery(const Call& call, Mailbox& mailbox, Instant earliest) {
  for (Instant now; (now = Instant::clock::now()) < earliest;) {
    check_stop(call.stop);
    std::this_thread::sleep_until(std::min(earliest, now + between_stop_checks));
  }
  while (true) {
    check_stop(call.stop);
    if (std::optional<Delivery> delivery = mailbox.take(between_stop_checks)) {
      return std::move(*delivery);
    }
  }
}

bool send(Exchange& exchange, v1::WatchResponse& update) {
  if (update.ByteSizeLong() <= page_bytes) {
    return exchange.write(update);
  }
  const Pages pages = split(update);
  return std::ranges::all_of(pages, [&](const auto& page) {
    static_cast<v1::WatchResponse&>(*page).set_more(page != pages.back());
    return exchange.write(*page);
  });
}

}  // namespace

void watch(Call& call) {
  v1::WatchRequest request;
  read_request(call.exchange, request);
  const Instant::duration interval = least_interval(request.max_rate());
  UpdateWriter writer(request);
  const std::shared_ptr<Mailbox> mailbox = call.host.find(request.world())->watch();

  // No state is held during a write, so a stalled reader keeps no old frames alive.
  bool was_slow = false;
  for (Instant due = Instant::clock::now();;) {
    Delivery delivery = next_delivery(call, *mailbox, due);
    due = std::max(due + interval, Instant::clock::now() + interval / 2);
    if (was_slow) {
      delivery.news.lose();
    }
    call.counts.skipped_watchers += delivery.news.is_lost() ? 1 : 0;
    v1::WatchResponse update = writer.update_for(std::exchange(delivery, {}));

    const Instant started = Instant::clock::now();
    if (!send(call.exchange, update)) {
      break;
    }
    was_slow = Instant::clock::now() - started > longest_write;
  }
  check_stop(call.stop);
}

}  // namespace foretick::server
