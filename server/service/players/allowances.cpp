#include "service/players/allowances.hpp"

#include <fmt/core.h>

#include "foretick/error.hpp"

namespace foretick::server {

void Allowances::spend(const Player& player, std::size_t cost, Instant now) {
  constexpr Instant::duration burst = std::chrono::seconds(1);
  const std::uint32_t rate = player.grant.max_rate();

  const std::scoped_lock lock(mutex_);
  Account& account = account_of(player);
  const Instant paid_off =
      std::max(account.paid_off, now) + burst * static_cast<Instant::rep>(cost) / rate;
  if (paid_off > now + burst) {
    throw Error(
        ErrorCode::limit_exceeded, "max_rate",
        fmt::format("the token allows {} calls, commands, plans and questions a second", rate));
  }
  account.paid_off = paid_off;
}

std::shared_ptr<void> Allowances::open_stream(const Player& player) {
  const std::scoped_lock lock(mutex_);
  const Account& account = account_of(player);
  if (account.streams.use_count() > player.grant.max_streams()) {
    throw Error(ErrorCode::limit_exceeded, "max_streams",
                fmt::format("the token allows {} streams at once", player.grant.max_streams()));
  }
  return account.streams;
}

std::shared_ptr<void> Allowances::open_call(const Player& player) {
  // A second of inputs at 60 Hz, and a small share of the server's calls.
  constexpr int most_calls = 64;

  const std::scoped_lock lock(mutex_);
  const Account& account = account_of(player);
  if (account.calls.use_count() > most_calls) {
    throw Error(ErrorCode::limit_exceeded, "",
                fmt::format("a player may have {} calls at once, beside its streams", most_calls));
  }
  return account.calls;
}

void Allowances::drop_idle(Instant now) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(accounts_, [&](const auto& entry) {
    const auto& [paid_off, streams, calls] = entry.second;
    return paid_off <= now && streams.use_count() == 1 && calls.use_count() == 1;
  });
}

Allowances::Account& Allowances::account_of(const Player& player) {
  return accounts_[{player.world, player.instance, player.grant.source()}];
}

}  // namespace foretick::server
