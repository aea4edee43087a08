#include "transport/health_probe.hpp"

#include <array>
#include <optional>

#include "text/wording.hpp"
#include "transport/header_text.hpp"
#include "transport/socket_channel.hpp"

namespace foretick::server::transport {

void probe_health(const Address& address, bool tls, Clock::duration patience) {
  const Instant deadline = Clock::now() + patience;
  const Socket socket = Socket::connect_to(address, deadline);
  const auto context = tls ? std::optional(TlsContext::unverified_client()) : std::nullopt;
  SocketChannel channel(socket, context ? &*context : nullptr);

  const std::string request = "GET /healthz HTTP/1.0\r\nHost: " + address.text() + "\r\n\r\n";
  std::array<char, 1024> response{};
  std::size_t size = 0;
  if (channel.send(request, deadline) == request.size()) {
    while (const std::size_t more = channel.receive(std::span(response).subspan(size), deadline)) {
      size += more;
    }
  }

  const std::string_view line = split_at({response.data(), size}, '\r').first;
  if (!line.starts_with("HTTP/1.1 200 ")) {
    throw Error(ErrorCode::io_failure, address.text(),
                line.empty() ? "gave no answer" : "answered " + io::detail::in_quotes(line));
  }
}

}  // namespace foretick::server::transport
