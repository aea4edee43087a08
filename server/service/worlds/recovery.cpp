#include "service/worlds/recovery.hpp"

#include <fmt/core.h>

#include "output/text.hpp"
#include "service/worlds/memory_account.hpp"
#include "service/worlds/world_image.hpp"

namespace foretick::server {
namespace {

template <class Message>
Message decoded(const Entry& entry) {
  Message message;
  if (!message.ParseFromString(entry.data)) {
    throw Error(ErrorCode::damaged_data, "", "an entry cannot be decoded");
  }
  return message;
}

/// Compares a replay with the hashes that were stored along it.
class ReplayCheck {
 public:
  explicit ReplayCheck(const WorldRules& rules) : other_rules_(rules.accepted_changes) {}

  void note_revision_of(const Entry& entry) {
    if (entry.revision != simulation_revision) {
      other_revision_ = entry.revision;
    }
  }

  void compare(const Timeline& timeline, const std::string& stored_hash) {
    if (parted_at_ || hash_text(timeline.hash()) == stored_hash) {
      return;
    }
    if (differences().empty()) {
      throw Error(ErrorCode::damaged_data, "",
                  fmt::format("replaying it gives another hash at tick {}", timeline.tick()));
    }
    parted_at_ = timeline.tick();
  }

  [[nodiscard]] std::string warning() const {
    if (differences().empty()) {
      return "";
    }
    return differences() + (parted_at_ ? fmt::format("its hash differs from tick {}", *parted_at_)
                                       : "the stored hashes agree");
  }

 private:
  /// What excuses another hash.
  [[nodiscard]] std::string differences() const {
    std::string text = other_rules_.empty() ? "" : other_rules_ + "; ";
    if (other_revision_) {
      text += fmt::format("it was stored by simulation revision {} and replayed by revision {}; ",
                          *other_revision_, simulation_revision);
    }
    return text;
  }

  std::string other_rules_;
  std::optional<std::uint32_t> other_revision_;
  std::optional<Tick> parted_at_;
};

void replay(const v1::Record& record, WorldState& state, ReplayCheck& check) {
  while (state.timeline.tick() < record.tick()) {
    state.advance();
  }
  if (record.has_hash()) {
    check.compare(state.timeline, hash_text(record.hash()));
  } else {
    state.file({record.commands(), record.request_id()},
               io::from_message(record.commands(), state.charter->kinds));
  }
  state.running = record.running();
  state.failure = record.failure();
}

}  // namespace

Entry checkpoint_of(const WorldState& state) {
  v1::Checkpoint checkpoint;
  *checkpoint.mutable_world() = image_of(state, true);
  checkpoint.set_instance(state.charter->instance);
  checkpoint.set_running(state.running);
  checkpoint.set_failure(state.failure);
  checkpoint.set_charter_bytes(state.charter->bytes);
  const CommandBytes::ByTick& command_bytes = state.command_bytes.by_tick();
  checkpoint.mutable_command_bytes()->insert(command_bytes.begin(), command_bytes.end());
  for (const auto& batch : state.recent_batches.list()) {
    *checkpoint.add_batches() = *batch;
  }
  return {checkpoint.SerializeAsString(), simulation_revision};
}

Entry record_of(const WorldState& state, const Batch* batch) {
  v1::Record record;
  record.set_tick(state.timeline.tick());
  record.set_running(state.running);
  record.set_failure(state.failure);
  if (batch != nullptr) {
    *record.mutable_commands() = batch->commands;
    record.set_request_id(batch->request_id);
  } else {
    record.set_hash(state.timeline.hash());
  }
  return {record.SerializeAsString(), simulation_revision};
}

Recovered recover(const StoredLog& log, const ServiceLimits& limits, const RuleOptions& rules,
                  const StopCheck& stop) {
  const auto checkpoint = decoded<v1::Checkpoint>(log.checkpoint);
  const v1::CreateWorldRequest& image = checkpoint.world();
  Charter charter{
      .name = image.world(),
      .window = image.window(),
      .bytes = checkpoint.has_charter_bytes() ? checkpoint.charter_bytes() : image.ByteSizeLong(),
      .rules = rules_for_stored_world(image.rules(), rules),
      .instance = checkpoint.instance()};
  io::Scene scene = read_scene(image, limits, charter.rules);
  charter.kinds = std::move(scene.kinds);

  // With no future, each command costs only the past that it changes.
  charter.window.set_future_ms(0);
  WorldState state =
      start_world(std::make_shared<Charter>(charter), scene.world, image.tick(), limits, stop, {});
  state.timeline.set_stop_check(stop);
  state.running = checkpoint.running();
  state.failure = checkpoint.failure();
  for (const v1::FiledBatch& batch : checkpoint.batches()) {
    state.recent_batches.add(batch);
  }
  state.command_bytes =
      CommandBytes({checkpoint.command_bytes().begin(), checkpoint.command_bytes().end()});

  ReplayCheck check(charter.rules);
  check.note_revision_of(log.checkpoint);
  check.compare(state.timeline, image.hash());
  std::size_t bytes = 0;
  for (const Entry& entry : log.records) {
    bytes += entry.data.size();
    check.note_revision_of(entry);
    replay(decoded<v1::Record>(entry), state, check);
  }

  charter.window = image.window();
  charter.warning = check.warning();
  state.charter = std::make_shared<Charter>(std::move(charter));
  const Tick present = state.timeline.tick();
  const World earliest = state.timeline.world(Ticks{state.timeline.first_tick() - present});
  state.timeline = start_world(state.charter, earliest, present, limits, stop, {}).timeline;
  state.timeline.set_growth_check(growth_check_for(limits));
  state.last_record = log.last_record;
  return {std::move(state), {present - image.tick(), log.records.size(), bytes}};
}

}  // namespace foretick::server
