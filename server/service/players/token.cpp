#include "service/players/token.hpp"

#include <google/protobuf/util/json_util.h>
#include <jwt.h>

#include <cstdlib>
#include <memory>

#include "foretick/wire/lenient_reader.hpp"
#include "output/text.hpp"
#include "service/status.hpp"

namespace foretick::server {
namespace {

using Jwt = std::unique_ptr<jwt_t, decltype([](jwt_t* jwt) { jwt_free(jwt); })>;
using JwtText = std::unique_ptr<char, decltype([](char* text) { std::free(text); })>;

/// {"alg":"HS256","typ":"JWT"}. No token with another header reaches the library, so none can
/// choose how it is checked.
constexpr std::string_view only_header = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.";

constexpr std::size_t longest_token = 8192;

const unsigned char* bytes_of(const std::string& key) {
  return reinterpret_cast<const unsigned char*>(key.data());
}

void check_signing(bool has_worked) {
  if (!has_worked) {
    throw CallError(Code::internal, "libjwt cannot make a token");
  }
}

}  // namespace

std::string token_for(const Player& player, const std::string& key) {
  std::string grant;
  check_signing(google::protobuf::util::MessageToJsonString(player.grant, &grant).ok());
  jwt_t* made = nullptr;
  check_signing(jwt_new(&made) == 0);
  const Jwt jwt(made);

  check_signing(jwt_add_grant(made, "aud", player.world.c_str()) == 0 &&
                jwt_add_grant(made, "sub", std::to_string(player.grant.source()).c_str()) == 0 &&
                jwt_add_grant_int(made, "exp", player.expires.time_since_epoch().count()) == 0 &&
                jwt_add_grant(made, "instance", hash_text(player.instance).c_str()) == 0 &&
                jwt_add_grants_json(made, (R"({"grant":)" + grant + "}").c_str()) == 0 &&
                jwt_set_alg(made, JWT_ALG_HS256, bytes_of(key), static_cast<int>(key.size())) == 0);
  const JwtText token(jwt_encode_str(made));
  check_signing(token != nullptr);
  return token.get();
}

std::optional<Player> player_of(std::string_view token, const std::string& key) {
  // Without a key, the library would check no signature.
  if (key.empty() || token.size() > longest_token || !token.starts_with(only_header)) {
    return std::nullopt;
  }
  jwt_t* decoded = nullptr;
  if (jwt_decode(&decoded, std::string(token).c_str(), bytes_of(key),
                 static_cast<int>(key.size())) != 0) {
    return std::nullopt;
  }
  const Jwt jwt(decoded);

  const char* world = jwt_get_grant(decoded, "aud");
  const char* instance = jwt_get_grant(decoded, "instance");
  const JwtText grant(jwt_get_grants_json(decoded, "grant"));
  if (world == nullptr || instance == nullptr || grant == nullptr) {
    return std::nullopt;
  }
  Player player{.world = world,
                .instance = std::strtoull(instance, nullptr, 16),
                .expires = Player::Time(std::chrono::seconds(jwt_get_grant_int(decoded, "exp")))};
  io::read_json(grant.get(), player.grant);
  return player;
}

}  // namespace foretick::server
