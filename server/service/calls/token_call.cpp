#include <fmt/core.h>

#include "foretick/wire/wording.hpp"
#include "service/calls/calls.hpp"
#include "service/players/grant.hpp"

namespace foretick::server {

v1::IssueTokenResponse issue_token(Call& call, const v1::IssueTokenRequest& request) {
  using std::chrono::seconds;
  constexpr seconds longest = std::chrono::weeks(1);
  const seconds lifetime(request.has_lifetime_seconds() ? request.lifetime_seconds() : 3600);
  if (lifetime < seconds(1) || lifetime > longest) {
    io::refuse("lifetime_seconds",
               fmt::format("must be from 1 to {}, not {}", longest.count(), lifetime.count()));
  }

  const v1::Grant grant = io::within("grant", [&] { return completed(request.grant()); });
  const std::shared_ptr<const Charter> charter = call.world(request.world())->state()->charter;
  const Player player{charter->name, charter->instance, grant,
                      std::chrono::ceil<seconds>(std::chrono::system_clock::now()) + lifetime};

  v1::IssueTokenResponse reply;
  reply.set_token(call.gate.issue(player));
  reply.set_expires_at(player.expires.time_since_epoch().count());
  *reply.mutable_grant() = grant;
  *reply.mutable_rules() = charter->rules.message;
  return reply;
}

}  // namespace foretick::server
