#include "service/players/gate.hpp"

#include <google/protobuf/descriptor.h>

#include <algorithm>
#include <array>

#include "service/players/token.hpp"

namespace foretick::server {
namespace {

// All other calls are the operator's alone. Before adding one, see that it finds its world with
// `Call::world`, reads it through `timeline_for`, and has no time or command that `screen` misses.
constexpr std::array open_calls{"Submit", "SubmitStream", "Watch",
                                "Follow", "GetEntities",  "GetJoints"};
constexpr std::array foresight_calls{"Predict", "WhatIf", "Query"};

constexpr std::size_t largest_request = std::size_t{64} << 10U;

void check_open_to(const Player& player, const std::string& call) {
  if (std::ranges::count(foresight_calls, call) > 0) {
    if (player.grant.foresight_ms() == 0) {
      throw CallError(Code::permission_denied, call + " needs a token with foresight_ms");
    }
  } else if (std::ranges::count(open_calls, call) == 0) {
    throw CallError(Code::permission_denied, call + " needs the operator's token");
  }
}

}  // namespace

Gate::Gate(const ServiceOptions& options)
    : has_operator_token_(options.operator_token.has_value()),
      key_(options.data, options.operator_token.value_or("")) {}

std::string Gate::issue(const Player& player) {
  if (!has_operator_token_) {
    throw CallError(Code::failed_precondition,
                    "the server has no token of its own, so every caller is its operator; give it "
                    "one with --token-file");
  }
  return token_for(player, key_.get_or_make());
}

Credentials Gate::identify(std::string_view token) const {
  std::optional<Player> player = player_of(token, key_.get());
  if (!player) {
    throw CallError(Code::unauthenticated, "the token is wrong");
  }
  check_unexpired(*player);
  return {std::make_shared<const Player>(std::move(*player))};
}

std::shared_ptr<void> Gate::admit(const Player& player,
                                  const google::protobuf::MethodDescriptor& method) {
  check_open_to(player, method.name());
  allowances_.spend(player, 1, Instant::clock::now());
  return method.server_streaming() ? allowances_.open_stream(player)
                                   : allowances_.open_call(player);
}

void Gate::charge(const Player& player, const google::protobuf::Message& request, int items) {
  allowances_.spend(player, static_cast<std::size_t>(items), Instant::clock::now());
  if (request.ByteSizeLong() > largest_request) {
    throw Error(ErrorCode::limit_exceeded, "", "a player's request may take 64 KiB");
  }
}

Instant check_unexpired(const Player& player) {
  const auto left = player.expires - std::chrono::system_clock::now();
  if (left <= left.zero()) {
    throw CallError(Code::unauthenticated, "the token has expired");
  }
  return Instant::clock::now() + left;
}

}  // namespace foretick::server
