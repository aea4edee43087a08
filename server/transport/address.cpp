#include "transport/address.hpp"

#include <charconv>

#include "foretick/wire/wording.hpp"

namespace foretick::server::transport {

std::string Address::text() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return (is_ipv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

Address Address::reachable() const {
  if (host == "0.0.0.0") {
    return {"127.0.0.1", port};
  }
  return {host == "::" ? "::1" : host, port};
}

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const bool has_host = colon != std::string_view::npos;
  std::string_view host = has_host ? text.substr(0, colon) : "127.0.0.1";
  const std::string_view digits = has_host ? text.substr(colon + 1) : text;

  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) {
    host = host.substr(1, host.size() - 2);
  }
  std::uint16_t port = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, fault] = std::from_chars(digits.data(), end, port);
  if (fault != std::errc{} || stop != end || host.empty() ||
      host.find_first_of(bracketed ? "/[]" : "/[]:") != std::string_view::npos) {
    io::refuse("",
               "must be HOST:PORT, such as 127.0.0.1:8080, 0.0.0.0:8080 or "
               "[::1]:8080, not " +
                   io::in_quotes(text));
  }
  return {std::string(host), port};
}

}  // namespace foretick::server::transport
