#include <algorithm>
#include <list>
#include <utility>

#include "foretick/wire/wording.hpp"
#include "service/calls/arguments.hpp"
#include "service/calls/observations.hpp"
#include "service/calls/told_events.hpp"
#include "service/pages.hpp"

namespace foretick::server {
namespace {

/// A reader that takes longer than this over one update is skipped ahead.
constexpr std::chrono::seconds longest_write(2);

Instant::duration least_interval(double max_rate) {
  constexpr double lowest_rate = 1e-3;
  if (max_rate != 0 && !(max_rate >= lowest_rate)) {
    io::refuse("max_rate", "must be at least 0.001, or 0 for no limit");
  }
  return std::chrono::round<Instant::duration>(
      std::chrono::duration<double>(max_rate > 0 ? 1 / max_rate : 0));
}

}  // namespace

/// Keeps from a player all that would tell it that a command has been filed and has yet to act.
class PlayerFilter {
 public:
  /// False if the update is not to be sent at all.
  bool passes(v1::WatchResponse& update) {
    update.clear_command_batches();
    update.set_last_tick(update.tick());
    const Shown shown{update.tick(), update.running(), update.failure()};
    return std::exchange(shown_, shown) != shown || update.corrected() || update.skipped();
  }

 private:
  using Shown = std::tuple<Tick, bool, std::string>;

  std::optional<Shown> shown_;
};

/// Turns what a mailbox delivers into one stream's updates.
class UpdateWriter {
 public:
  UpdateWriter(v1::WatchRequest request, const Credentials& credentials)
      : request_(std::move(request)), region_(region_of(request_)) {
    if (credentials.player) {
      filter_.emplace();
    }
  }

  [[nodiscard]] Audience::Occasion occasion_of(const News& news) const {
    return {last_version_, told_ ? told_->open_from() : 0, news.corrected, news.is_lost()};
  }

  /// Empty if its watcher is not to hear of this one.
  std::optional<v1::WatchResponse> update_for(const Delivery& delivery) {
    const WorldState& state = *delivery.state;
    last_version_ = state.version;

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
    if (filter_ && !filter_->passes(update)) {
      return std::nullopt;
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

  v1::WatchRequest request_;
  std::optional<std::uint64_t> last_version_;
  std::optional<Region> region_;
  std::vector<EntityId> seen_;
  std::vector<EntityId> seen_before_;
  std::optional<ToldEvents> told_;
  std::optional<PlayerFilter> filter_;
};

struct SharedUpdate {
  std::list<SharedReply> parts;
  std::shared_ptr<const UpdateWriter> writer;  ///< As the update left it.
};

namespace {

Audience::Update make_update(UpdateWriter writer, const Delivery& delivery) {
  auto update = std::make_shared<SharedUpdate>();
  if (std::optional<v1::WatchResponse> whole = writer.update_for(delivery)) {
    for (auto& piece : pieces_of(std::move(*whole))) {
      update->parts.emplace_back(std::move(piece));
    }
  }
  update->writer = std::make_shared<const UpdateWriter>(std::move(writer));
  return update;
}

/// It holds no state between its steps, so a stalled reader keeps no old frames alive.
class Watcher final : public Handler {
 public:
  Watcher(Call& call, const v1::WatchRequest& request)
      : call_(call),
        interval_(least_interval(request.max_rate())),
        writer_(std::make_shared<const UpdateWriter>(request, call.credentials)),
        mailbox_(call.world(request.world())->watch(call.exchange.waker())),
        audience_(call.audiences.join((call.credentials.player ? "player " : "operator ") +
                                      request.SerializeAsString())) {}

  Next resume() override {
    const Instant now = Instant::clock::now();
    if (now < due_ && !mailbox_->is_closed()) {
      return Next::wait(due_);
    }
    std::optional<Delivery> delivery = mailbox_->take();
    if (!delivery) {
      return Next::wait();
    }

    if (call_.exchange.last_stall() > longest_write) {
      delivery->news.lose();
    }
    call_.counts.skipped_watchers += delivery->news.is_lost() ? 1 : 0;
    if (!send(*delivery)) {
      return Next::wait(now);
    }

    due_ = audience_->next_beat(interval_, now);
    return Next::wait(mailbox_->is_closed() ? now : due_);
  }

 private:
  /// False if there was nothing to send.
  bool send(const Delivery& delivery) {
    const auto make = [&] { return make_update(*writer_, delivery); };
    const bool is_alone = audience_.use_count() == 1;  // Then no update is worth keeping.
    const Audience::Update update =
        is_alone
            ? make()
            : audience_->share(delivery.state->version, writer_->occasion_of(delivery.news), make);
    writer_ = update->writer;
    for (const SharedReply& part : update->parts) {
      call_.exchange.write_shared(part);
    }
    return !update->parts.empty();
  }

  Call& call_;
  Instant::duration interval_;
  std::shared_ptr<const UpdateWriter> writer_;
  std::shared_ptr<Mailbox> mailbox_;
  std::shared_ptr<Audience> audience_;
  Instant due_ = Instant::clock::now();
};

}  // namespace

std::unique_ptr<Handler> watch(Call& call) {
  v1::WatchRequest request;
  read_request(call.exchange, request);
  request.DiscardUnknownFields();  // It is kept, and so must be small.
  return std::make_unique<Watcher>(call, request);
}

}  // namespace foretick::server
