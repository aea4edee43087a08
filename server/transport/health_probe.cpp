#include "transport/health_probe.hpp"

#include <optional>

#include "foretick/wire/wording.hpp"
#include "transport/header_text.hpp"
#include "transport/net/client_connection.hpp"

namespace foretick::server::transport {

void probe_health(const Address& address, bool tls, Clock::duration patience) {
  const Instant deadline = Clock::now() + patience;
  const auto context = tls ? std::optional(TlsContext::unverified_client()) : std::nullopt;
  ClientConnection connection(address, context ? &*context : nullptr, deadline);
  connection.send("GET /healthz HTTP/1.0\r\nHost: " + address.text() + "\r\n\r\n", deadline);

  while (connection.received().size() < 1024 && connection.receive(deadline)) {
  }

  const std::string_view line = split_at(connection.received(), '\r').first;
  if (!line.starts_with("HTTP/1.1 200 ")) {
    throw Error(ErrorCode::io_failure, address.text(),
                line.empty() ? "gave no answer" : "answered " + io::in_quotes(line));
  }
}

}  // namespace foretick::server::transport
