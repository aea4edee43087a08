#include "service/worlds/world_state.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <random>

#include "foretick/wire/wording.hpp"
#include "store/writes.hpp"

namespace foretick::server {
namespace {

std::uint32_t checksum_of_commands(const io::CommandMessages& commands) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream stream(&sink);
    stream.SetSerializationDeterministic(true);  // Maps have no order of their own.
    for (const v1::Command& command : commands) {
      stream.WriteVarint64(command.ByteSizeLong());
      command.SerializeWithCachedSizes(&stream);
    }
  }
  return checksum_of(bytes);
}

// The log holds each command as it came and as it was checked.
std::size_t held_bytes(const io::CommandMessages& commands) {
  std::size_t bytes = 0;
  for (const v1::Command& command : commands) {
    bytes += 2 * command.ByteSizeLong();
  }
  return bytes;
}

}  // namespace

std::uint64_t first_version() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(1, std::uint64_t{1} << 52U)(device);
}

void WorldState::advance() {
  const Tick first = timeline.first_tick();
  const std::vector<Command> leaving = timeline.commands(first, first + 1);
  timeline.advance();
  if (timeline.first_tick() > first) {
    chronicle.note_final(first, leaving);
  }
  command_bytes.forget_before(timeline.first_tick());
  failure.clear();
}

const v1::FiledBatch* WorldState::original_of(const Batch& batch) const {
  const v1::FiledBatch* original =
      batch.request_id.empty() ? nullptr : recent_batches.find(batch.request_id);
  if (original != nullptr && original->checksum() != checksum_of_commands(batch.commands)) {
    throw Error(ErrorCode::conflict, "request_id",
                io::in_quotes(batch.request_id) + " has already come with other commands");
  }
  return original;
}

Changes WorldState::file(const Batch& batch, std::span<const Command> commands) {
  const Timeline before = timeline;
  Changes changes = timeline.submit(commands);
  chronicle.note_batch(before, commands, changes.receipts);
  ++batch_count;
  if (!changes.receipts.empty()) {
    command_bytes.add(std::ranges::max(changes.receipts, {}, &Receipt::tick).tick, timeline.tick(),
                      held_bytes(batch.commands));
  }
  if (!batch.request_id.empty()) {
    v1::FiledBatch filed;
    filed.set_request_id(batch.request_id);
    filed.set_checksum(checksum_of_commands(batch.commands));
    write_receipts(changes.receipts, *filed.mutable_receipts());
    recent_batches.add(std::move(filed));
  }
  return changes;
}

std::size_t WorldState::memory_bytes() const {
  return charter->bytes + timeline.memory_bytes() + command_bytes.total() +
         recent_batches.memory_bytes();
}

void write_receipts(std::span<const Receipt> receipts,
                    google::protobuf::RepeatedPtrField<v1::Receipt>& messages) {
  for (const Receipt& receipt : receipts) {
    v1::Receipt& message = *messages.Add();
    message.set_source(receipt.source);
    message.set_sequence(receipt.sequence);
    message.set_tick(receipt.tick);
  }
}

}  // namespace foretick::server
