#include "transport/server.hpp"

#include "text/wording.hpp"
#include "transport/grpc_server.hpp"
#include "transport/http_server.hpp"

namespace foretick::server::transport {

struct Port {
  Socket listener{};
  std::optional<Address> address{};

  [[nodiscard]] bool is_exposed() const { return address && !address->is_loopback(); }
};

namespace {

// How long callers have to take the last of their replies.
constexpr std::chrono::milliseconds stop_grace{500};

Port open_port(const std::string& flag, const std::optional<Address>& address,
               const AccessRules& access) {
  if (!address) {
    return {};
  }
  return io::detail::within_place(flag, [&] {
    // What is checked is what is bound, whatever a name resolves to.
    const Address numeric = address->resolved();
    if (!numeric.is_loopback() && !access.token && !access.no_auth) {
      io::detail::refuse("", address->text() +
                                 " is open to other machines, so it needs a token: "
                                 "give --token-file or FORETICK_TOKEN, or else --no-auth");
    }
    Port port{Socket::listen_on(numeric)};
    port.address = port.listener.local_address();
    return port;
  });
}

}  // namespace

struct Server::Parts {
  ServerOptions options;
  std::optional<TlsContext> tls{};
  Port grpc_port{};
  Port http_port{};
  Status readiness{};

  std::optional<Gateway> gateway{};
  std::optional<GrpcServer> grpc{};
  std::optional<HttpServer> http{};
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>()) {
  if (!options.grpc && !options.http) {
    io::detail::refuse("", "--grpc and --http cannot both be off");
  }
  parts_->options = options;
  if (options.http) {
    parts_->options.access.hosts.push_back(options.http->text());
  }
  [[maybe_unused]] const Access checked(parts_->options.access);

  if (options.tls) {
    parts_->tls.emplace(*options.tls);
  }
  parts_->grpc_port = open_port("--grpc", options.grpc, options.access);
  parts_->http_port = open_port("--http", options.http, options.access);
}

Server::~Server() { stop(); }

const std::optional<Address>& Server::grpc_address() const { return parts_->grpc_port.address; }

const std::optional<Address>& Server::http_address() const { return parts_->http_port.address; }

bool Server::is_beyond_loopback() const {
  return parts_->grpc_port.is_exposed() || parts_->http_port.is_exposed();
}

void Server::start(Service& service, Sampler sampler) {
  Parts& parts = *parts_;
  const TlsContext* const tls = parts.tls ? &*parts.tls : nullptr;
  Gateway& gateway = parts.gateway.emplace(service, parts.options.access, parts.options.limits);
  gateway.set_readiness(parts.readiness);
  if (sampler) {
    gateway.metrics().add_sampler(std::move(sampler));
  }

  if (parts.grpc_port.listener) {
    parts.grpc.emplace(gateway, std::move(parts.grpc_port.listener), tls);
    gateway.metrics().add_sampler([&parts] {
      return std::vector<Sample>{
          {"foretick_grpc_connections", "Open gRPC connections.", parts.grpc->connections()}};
    });
  }
  if (parts.http_port.listener) {
    parts.http.emplace(gateway, std::move(parts.http_port.listener), tls);
  }
}

void Server::set_readiness(const Status& readiness) {
  const bool has_turned = std::exchange(parts_->readiness, readiness).code != readiness.code;
  if (parts_->gateway) {
    parts_->gateway->set_readiness(readiness);
  }
  if (parts_->grpc && has_turned) {
    parts_->grpc->set_serving(readiness.code == Code::ok);
  }
}

void Server::close() {
  if (parts_->gateway) {
    parts_->gateway->close();
  }
  if (parts_->grpc) {
    parts_->grpc->begin_stop();
  }
}

void Server::stop() {
  close();
  const Instant deadline = Clock::now() + stop_grace;
  if (parts_->http) {
    parts_->http->begin_stop();
  }
  if (parts_->grpc) {
    parts_->grpc->finish_stop(deadline);
  }
  if (parts_->http) {
    parts_->http->finish_stop(deadline);
  }
  parts_->http.reset();
  parts_->grpc.reset();
}

}  // namespace foretick::server::transport
