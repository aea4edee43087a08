#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/status.hpp"
#include "transport/transport_options.hpp"

namespace foretick::server::transport {

/// Decides who may call. Each check takes the values of headers, which are empty if missing.
class Access {
 public:
  /// Throws Error{invalid_argument} for a host or origin that could never match.
  explicit Access(const AccessRules& rules);

  /// Whether it is the operator's. Its time does not depend on how much of the token is right.
  [[nodiscard]] Status check_token(std::string_view authorization) const;

  /// A stranger's page can point its own name at this machine, so only known names are served.
  [[nodiscard]] Status check_host(std::string_view host) const;

  /// Lets in programs, which send no origin, the server's own pages and the listed ones.
  [[nodiscard]] Status check_origin(std::string_view origin, std::string_view host) const;

  [[nodiscard]] bool lists_origin(std::string_view origin) const;

 private:
  using Digest = std::array<unsigned char, 32>;

  static Digest digest_of(std::string_view token);

  std::optional<Digest> token_;
  std::vector<std::string> hosts_;
  std::vector<std::string> origins_;
};

/// The token in an `Authorization` header, if that is of the scheme `Bearer`.
[[nodiscard]] std::optional<std::string_view> bearer_token(std::string_view authorization);

/// The token in a file's or a variable's text, without the space around it. Throws
/// Error{invalid_argument}, which does not quote it, if a header could not carry it.
[[nodiscard]] std::string parse_token(std::string_view text);

}  // namespace foretick::server::transport
