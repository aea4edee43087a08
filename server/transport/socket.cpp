#include "transport/socket.hpp"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <system_error>

#include "foretick/error.hpp"
#include "text/wording.hpp"

namespace foretick::server::transport {
namespace {

class Resolved {
 public:
  explicit Resolved(const Address& address) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* list = nullptr;
    const std::string port = std::to_string(address.port);
    if (const int fault = getaddrinfo(address.host.c_str(), port.c_str(), &hints, &list)) {
      throw Error(ErrorCode::not_found, address.text(), gai_strerror(fault));
    }
    list_.reset(list);
  }

  // IPv4 comes first, since a client of `localhost` may try nothing else.
  [[nodiscard]] const addrinfo& best() const {
    for (const addrinfo* entry = list_.get(); entry != nullptr; entry = entry->ai_next) {
      if (entry->ai_family == AF_INET) {
        return *entry;
      }
    }
    return *list_;
  }

  [[nodiscard]] Socket open() const {
    return Socket(::socket(best().ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  }

 private:
  std::unique_ptr<addrinfo, void (*)(addrinfo*)> list_{nullptr, freeaddrinfo};
};

void set_option(const Socket& socket, int level, int option, int value) {
  setsockopt(socket.descriptor(), level, option, &value, sizeof value);
}

[[noreturn]] void refuse_address(const Address& address, const std::string& action, int fault) {
  throw Error(
      fault == EADDRINUSE ? ErrorCode::already_exists : ErrorCode::io_failure, "",
      "cannot " + action + ' ' + address.text() + ": " + std::generic_category().message(fault));
}

Address numeric_address(const sockaddr* raw, socklen_t size) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getnameinfo(raw, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return {};
  }
  return {host.data(), static_cast<std::uint16_t>(std::stoi(port.data()))};
}

Address address_from(int descriptor, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* const raw = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  return ask(descriptor, raw, &size) == 0 ? numeric_address(raw, size) : Address{};
}

}  // namespace

std::string Address::text() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return (is_ipv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

Address Address::resolved() const {
  const Resolved found(*this);
  return numeric_address(found.best().ai_addr, found.best().ai_addrlen);
}

bool Address::is_loopback() const {
  in_addr number{};
  if (inet_pton(AF_INET, host.c_str(), &number) == 1) {
    return ntohl(number.s_addr) >> 24U == IN_LOOPBACKNET;
  }
  return host == "::1";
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
    io::detail::refuse("",
                       "must be HOST:PORT, such as 127.0.0.1:8080, 0.0.0.0:8080 or "
                       "[::1]:8080, not " +
                           io::detail::in_quotes(text));
  }
  return {std::string(host), port};
}

Socket Socket::listen_on(const Address& address) {
  const Resolved resolved(address);
  Socket socket = resolved.open();
  if (!socket) {
    refuse_address(address, "listen on", errno);
  }

  // A restart need not wait for old connections to expire. Two listeners still cannot share.
  set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
  if (bind(socket.descriptor(), resolved.best().ai_addr, resolved.best().ai_addrlen) != 0 ||
      listen(socket.descriptor(), SOMAXCONN) != 0) {
    refuse_address(address, "listen on", errno);
  }
  return socket;
}

Socket Socket::connect_to(const Address& address, Instant deadline) {
  const Resolved resolved(address);
  Socket socket = resolved.open();
  if (!socket ||
      (connect(socket.descriptor(), resolved.best().ai_addr, resolved.best().ai_addrlen) != 0 &&
       errno != EINPROGRESS)) {
    refuse_address(address, "connect to", errno);
  }

  int fault = ETIMEDOUT;
  socklen_t size = sizeof fault;
  if (socket.wait_for(POLLOUT, deadline)) {
    getsockopt(socket.descriptor(), SOL_SOCKET, SO_ERROR, &fault, &size);
  }
  if (fault != 0) {
    refuse_address(address, "connect to", fault);
  }
  return socket;
}

Socket& Socket::operator=(Socket&& other) noexcept {
  const Socket old(std::exchange(descriptor_, other.release()));
  return *this;
}

Socket::~Socket() {
  if (*this) {
    close(descriptor_);
  }
}

Socket Socket::accept() const {
  Socket socket(accept4(descriptor_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (socket) {
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);

    // A quiet stream whose caller's machine has vanished ends within two minutes.
    set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 60);
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 15);
    set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, 4);
  }
  return socket;
}

bool Socket::wait_for(short events, Instant deadline) const {
  pollfd watched{descriptor_, events, 0};
  do {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if (poll(&watched, 1, static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 3'600'000))) >
        0) {
      return true;
    }
  } while (Clock::now() < deadline);
  return false;
}

Address Socket::local_address() const { return address_from(descriptor_, getsockname); }

Address Socket::peer_address() const { return address_from(descriptor_, getpeername); }

}  // namespace foretick::server::transport
