#include "transport/server.hpp"

#include <future>
#include <thread>

#include "foretick/wire/wording.hpp"
#include "transport/grpc/grpc_server.hpp"
#include "transport/http_server.hpp"

namespace foretick::server::transport {

struct Port {
  std::unique_ptr<Listener> listener{};
  std::optional<Address> address{};

  [[nodiscard]] bool is_exposed() const { return address && !address->is_loopback(); }
};

namespace {

// How long callers have to take the last of their replies.
constexpr std::chrono::milliseconds stop_grace{500};

Port open_port(EventLoop& loop, const std::string& flag, const std::optional<Address>& address,
               const AccessRules& access) {
  if (!address) {
    return {};
  }
  return io::within_place(flag, [&] {
    // What is checked is what is bound, whatever a name resolves to.
    const Address numeric = address->resolved();
    if (!numeric.is_loopback() && !access.token && !access.no_auth) {
      io::refuse("", address->text() +
                         " is open to other machines, so it needs a token: "
                         "give --token-file or FORETICK_TOKEN, or else --no-auth");
    }
    Port port{std::make_unique<Listener>(loop, numeric)};
    port.address = port.listener->address();
    return port;
  });
}

}  // namespace

struct Server::Parts {
  /// Waits until the loop has let go of the port.
  void close(const Port& port) {
    if (port.listener && loop_thread.joinable()) {
      const auto closed = std::make_shared<std::promise<void>>();
      loop.post([&port, closed] {
        port.listener->close();
        closed->set_value();
      });
      closed->get_future().wait();
    }
  }

  EventLoop loop;
  std::thread loop_thread;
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
    io::refuse("", "--grpc and --http cannot both be off");
  }
  parts_->options = options;
  if (options.http) {
    parts_->options.access.hosts.push_back(options.http->text());
  }
  [[maybe_unused]] const Access checked(parts_->options.access);

  if (options.tls) {
    parts_->tls.emplace(*options.tls);
  }
  parts_->grpc_port = open_port(parts_->loop, "--grpc", options.grpc, options.access);
  parts_->http_port = open_port(parts_->loop, "--http", options.http, options.access);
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
  Gateway& gateway =
      parts.gateway.emplace(parts.loop, service, parts.options.access, parts.options.limits);
  gateway.set_readiness(parts.readiness);
  if (sampler) {
    gateway.metrics().add_sampler(std::move(sampler));
  }

  if (parts.grpc_port.listener) {
    parts.grpc.emplace(gateway, tls);
    parts.grpc_port.listener->accept([&parts](Arrival& arrival) { parts.grpc->take(arrival); });
    gateway.metrics().add_sampler([&parts] {
      return std::vector<Sample>{
          {"foretick_grpc_connections", "Open gRPC connections.", parts.grpc->connections()}};
    });
  }
  if (parts.http_port.listener) {
    parts.http.emplace(gateway, tls);
    parts.http_port.listener->accept([&parts](Arrival& arrival) { parts.http->take(arrival); });
  }
  parts.loop_thread = std::thread([&parts] { parts.loop.run(); });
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
    parts_->close(parts_->grpc_port);
    parts_->grpc->begin_stop();
  }
}

void Server::stop() {
  Parts& parts = *parts_;
  if (!parts.loop_thread.joinable()) {
    return;
  }
  close();
  parts.close(parts.http_port);
  parts.gateway->cancel_calls();

  const Instant deadline = Clock::now() + stop_grace;
  if (parts.http) {
    parts.http->begin_stop();
  }
  if (parts.grpc) {
    parts.grpc->finish_stop(deadline);
  }
  if (parts.http) {
    parts.http->finish_stop(deadline);
  }
  parts.gateway->await_steps();

  // After what has been posted, so that none of it outlives the gateway.
  parts.loop.post([&parts] { parts.loop.stop(); });
  parts.loop_thread.join();
  parts.http.reset();
  parts.grpc.reset();
}

}  // namespace foretick::server::transport
