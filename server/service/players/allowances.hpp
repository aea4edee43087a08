#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "service/players/player.hpp"
#include "service/worlds/pace.hpp"

namespace foretick::server {

/// What each player has used of its rate, streams and calls. Tokens for one source of one world
/// draw on the same. Safe from many threads.
class Allowances {
 public:
  /// Throws Error{limit_exceeded}, and spends nothing, if that would pass its rate.
  void spend(const Player& player, std::size_t cost, Instant now);

  /// The stream counts for as long as the result is held. Throws Error{limit_exceeded}.
  [[nodiscard]] std::shared_ptr<void> open_stream(const Player& player);

  /// The same for a unary call.
  [[nodiscard]] std::shared_ptr<void> open_call(const Player& player);

  /// Forgets the players that have used nothing lately.
  void drop_idle(Instant now);

 private:
  struct Account {
    Instant paid_off{};  ///< When all that it has spent will have been earned.
    std::shared_ptr<char> streams = std::make_shared<char>();  ///< Each holds a copy.
    std::shared_ptr<char> calls = std::make_shared<char>();    ///< Likewise.
  };

  Account& account_of(const Player& player);

  std::mutex mutex_;
  std::map<std::tuple<std::string, std::uint64_t, std::uint32_t>, Account> accounts_;
};

}  // namespace foretick::server
