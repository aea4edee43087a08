#include "transport/access.hpp"

#include <arpa/inet.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "transport/header_text.hpp"

namespace foretick::server::transport {
namespace {

using io::in_quotes;
using io::lower_case;

// "Game.example.:8080" gives "game.example", and "[::1]:8080" gives "[::1]".
std::string host_name_of(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  if (last != std::string_view::npos && authority[last] == ':') {
    authority = authority.substr(0, last);
  }
  if (authority.ends_with('.')) {
    authority.remove_suffix(1);
  }
  return lower_case(authority);
}

bool is_numeric_host(const std::string& name) {
  in6_addr address{};
  if (name.starts_with('[') && name.ends_with(']')) {
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  }
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

// As a browser sends it: in lower case, and without the scheme's own port.
std::string normal_origin(std::string_view origin) {
  std::string text = lower_case(origin);
  if (text.ends_with('/')) {
    text.pop_back();
  }
  if ((text.starts_with("http://") && text.ends_with(":80")) ||
      (text.starts_with("https://") && text.ends_with(":443"))) {
    text.erase(text.rfind(':'));
  }
  return text;
}

std::string checked_host(const std::string& host) {
  std::string name = host_name_of(host);
  if (name != "*" && (name.empty() || name.find_first_of("/*@, ") != std::string::npos)) {
    io::refuse("--allow-host", "must be a name such as game.example, or *, not " + in_quotes(host));
  }
  return name;
}

std::string checked_origin(const std::string& origin) {
  std::string text = normal_origin(origin);
  const std::size_t mark = text.find("://");
  if (mark == std::string::npos || text.find_first_of("/*@, ", mark + 3) != std::string::npos) {
    io::refuse("--allow-origin",
               "must be a scheme and host such as https://game.example, "
               "not " +
                   in_quotes(origin));
  }
  return text;
}

bool is_among(const std::vector<std::string>& list, std::string_view text) {
  return std::ranges::find(list, text) != list.end();
}

}  // namespace

Access::Access(const AccessRules& rules) : hosts_{"localhost"} {
  if (rules.token) {
    token_ = digest_of(*rules.token);
  }
  std::ranges::transform(rules.hosts, std::back_inserter(hosts_), checked_host);
  std::ranges::transform(rules.origins, std::back_inserter(origins_), checked_origin);
}

// Digests are compared, so that the token's length stays secret too.
Access::Digest Access::digest_of(std::string_view token) {
  Digest digest{};
  if (SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data()) ==
      nullptr) {
    throw CallError(Code::internal, "OpenSSL cannot compute SHA-256");
  }
  return digest;
}

Status Access::check_token(std::string_view authorization) const {
  if (!token_) {
    return {};
  }

  const std::optional<std::string_view> token = bearer_token(authorization);
  if (!token) {
    return {Code::unauthenticated, "this server needs a token, as `Authorization: Bearer TOKEN`"};
  }
  const Digest given = digest_of(*token);
  if (CRYPTO_memcmp(given.data(), token_->data(), given.size()) != 0) {
    return {Code::unauthenticated, "the token is wrong"};
  }
  return {};
}

Status Access::check_host(std::string_view host) const {
  const std::string name = host_name_of(host);
  if (host.empty() || is_numeric_host(name) || is_among(hosts_, name) || is_among(hosts_, "*")) {
    return {};
  }
  return {Code::permission_denied,
          "this server does not answer to the name " + in_quotes(name) + "; see --allow-host"};
}

Status Access::check_origin(std::string_view origin, std::string_view host) const {
  // Either scheme counts as our own, since a proxy may be the one that speaks TLS.
  const auto is_own = [&](const std::string& scheme) {
    return !host.empty() && normal_origin(origin) == normal_origin(scheme + std::string(host));
  };
  if (origin.empty() || is_own("http://") || is_own("https://") || lists_origin(origin)) {
    return {};
  }
  return {Code::permission_denied,
          "pages from " + in_quotes(origin) + " may not call this server; see --allow-origin"};
}

bool Access::lists_origin(std::string_view origin) const {
  return is_among(origins_, normal_origin(origin));
}

std::optional<std::string_view> bearer_token(std::string_view authorization) {
  const auto [scheme, token] = split_at(authorization, ' ');
  return lower_case(scheme) == "bearer" ? std::optional(trimmed(token)) : std::nullopt;
}

std::string parse_token(std::string_view text) {
  std::string token(trimmed(io::to_utf8(text)));
  if (token.empty()) {
    io::refuse("", "holds no token");
  }
  if (!std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    io::refuse("", "must hold one token of ASCII letters, digits and punctuation");
  }
  return token;
}

}  // namespace foretick::server::transport
