#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "foretick/io/scene.hpp"
#include "foretick/wire/messages.hpp"
#include "service/worlds/batches.hpp"
#include "service/worlds/chronicle.hpp"
#include "service/worlds/world_rules.hpp"

namespace foretick::server {

/// Random, so that a world which is loaded or made again does not repeat an earlier one's.
[[nodiscard]] std::uint64_t first_version();

/// What never changes about a hosted world.
struct Charter {
  std::string name{};
  io::Kinds kinds{};
  v1::Window window{};    ///< With both its fields.
  std::size_t bytes = 0;  ///< An estimate of its shapes and kinds, which no frame counts.
  std::string warning{};  ///< From loading it.
  WorldRules rules{};
  std::uint64_t instance = first_version();  ///< Tells it from others that have had its name.
  std::optional<World> origin{};             ///< What it restarts from. It is never stored.
};

/// A batch of commands, as it came.
struct Batch {
  const io::CommandMessages& commands;
  const std::string& request_id;
};

/// A hosted world at one moment. A change is made to a copy, so readers need no lock.
struct WorldState {
  /// Moves the present on by one tick.
  void advance();

  /// The batch that this one repeats, if it does.
  /// Throws Error{conflict} if its request id came with other commands.
  [[nodiscard]] const v1::FiledBatch* original_of(const Batch& batch) const;

  /// `commands` are those of `batch`.
  Changes file(const Batch& batch, std::span<const Command> commands);

  /// An estimate.
  [[nodiscard]] std::size_t memory_bytes() const;

  std::shared_ptr<const Charter> charter;
  Timeline timeline;
  bool running = false;
  std::string failure{};  ///< Why its clock stopped by itself.

  std::uint64_t version = first_version();  ///< Goes up with each change.
  std::uint64_t batch_count = 0;
  RecentBatches recent_batches{};
  CommandBytes command_bytes{};
  Chronicle chronicle{};

  /// The number of its last record in the store, and null or a failure once that is written.
  std::int64_t last_record = 0;
  std::shared_future<std::exception_ptr> stored{};
};

using StatePointer = std::shared_ptr<const WorldState>;

void write_receipts(std::span<const Receipt> receipts,
                    google::protobuf::RepeatedPtrField<v1::Receipt>& messages);

}  // namespace foretick::server
