#pragma once

#include "service/players/allowances.hpp"
#include "service/players/signing_key.hpp"
#include "service/service.hpp"
#include "service/service_options.hpp"

namespace foretick::server {

/// Issues players' tokens, and decides which of their calls may start. Safe from many threads.
class Gate {
 public:
  explicit Gate(const ServiceOptions& options);

  [[nodiscard]] std::string issue(const Player& player);

  /// Throws CallError{unauthenticated} unless it is one that was issued and has not expired.
  [[nodiscard]] Credentials identify(std::string_view token) const;

  /// Throws if the call is closed to the player, or over its limits. The result is for the call to
  /// hold while it lasts.
  [[nodiscard]] std::shared_ptr<void> admit(const Player& player,
                                            const google::protobuf::MethodDescriptor& method);

  /// Counts a request's commands, plans or questions toward the player's rate.
  /// Throws Error{limit_exceeded} if they pass it, or the request is too large for a player.
  void charge(const Player& player, const google::protobuf::Message& request, int items);

  void drop_idle() { allowances_.drop_idle(Instant::clock::now()); }

 private:
  bool has_operator_token_;
  SigningKey key_;
  Allowances allowances_;
};

/// When its token expires. Throws CallError{unauthenticated} if it has.
Instant check_unexpired(const Player& player);

}  // namespace foretick::server
