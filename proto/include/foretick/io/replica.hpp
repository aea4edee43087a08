#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "foretick/export.hpp"
#include "foretick/plugin.hpp"
#include "foretick/timeline.hpp"

namespace foretick::io {

/// What one update did to a replica.
struct ReplicaUpdate {
  bool from_snapshot = false;  ///< The timeline is a new one.
  bool running = false;        ///< The server's clock is.

  std::size_t hashes_checked = 0;
  Changes changes{};            ///< What its commands changed, as after a late one.
  std::vector<Event> events{};  ///< Of the ticks that it moved on by.
};

/// A client's own copy of a server's world, kept by the `Follow` call. It reads and writes that
/// service's messages in protobuf's binary form, and leaves carrying them to the client.
class FORETICK_API Replica {
 public:
  /// `rules` must include each plug-in of the world. The timeline computes `future` ahead.
  explicit Replica(std::string world, std::vector<GameRules> rules = {}, Duration future = {});

  /// A `FollowRequest` that goes on from the last update. Call it for each new stream.
  [[nodiscard]] std::string follow_request();

  /// Takes the stream's next `FollowResponse`. Empty if the update goes on in another.
  ///
  /// Throws Error{not_found} if the server runs other rules or another simulation revision,
  /// Error{conflict} if a hash differs, and Error{damaged_data} for what is no update. The timeline
  /// is then as it was, and the next request asks for a snapshot.
  std::optional<ReplicaUpdate> take(std::string_view message);

  /// The world as the server has it, with only the commands that have acted; null before the first
  /// update. To predict, try the player's own inputs on it with `what_if`.
  [[nodiscard]] const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }

 private:
  std::string world_;
  std::vector<GameRules> rules_;
  Duration future_;

  std::optional<Timeline> timeline_;
  std::string cursor_;
  std::string pieces_;  // Of an update that has not come whole.
};

/// A `SubmitRequest`, which is also a `SubmitStreamRequest`.
[[nodiscard]] FORETICK_API std::string submit_request(const std::string& world,
                                                      std::span<const Command> commands);

}  // namespace foretick::io
