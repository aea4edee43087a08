#include "transport/net/listener.hpp"

#include <fcntl.h>
#include <netinet/tcp.h>

#include "output/log.hpp"
#include "transport/net/socket_channel.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::chrono::milliseconds pause_after_failure{20};

class SocketArrival final : public Arrival {
 public:
  SocketArrival(TcpSocket socket, Tcp::endpoint peer)
      : socket_(std::move(socket)), peer_(std::move(peer)) {
    fcntl(socket_.native_handle(), F_SETFD, FD_CLOEXEC);
    set_option(IPPROTO_TCP, TCP_NODELAY, 1);

    // A quiet stream whose caller's machine has vanished ends within two minutes.
    set_option(SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(IPPROTO_TCP, TCP_KEEPIDLE, 60);
    set_option(IPPROTO_TCP, TCP_KEEPINTVL, 15);
    set_option(IPPROTO_TCP, TCP_KEEPCNT, 4);
  }

  [[nodiscard]] std::string peer() const override { return address_of(peer_).text(); }

  std::unique_ptr<Channel> take_channel(const TlsContext* tls) override {
    return make_channel(std::move(socket_), tls);
  }

  int take_descriptor() override {
    socket_.native_non_blocking(true);
    return socket_.release();
  }

 private:
  void set_option(int level, int option, int value) {
    setsockopt(socket_.native_handle(), level, option, &value, sizeof value);
  }

  TcpSocket socket_;
  Tcp::endpoint peer_;
};

}  // namespace

class Listener::Acceptor {
 public:
  Acceptor(EventLoop& loop, const Address& wanted)
      : acceptor_(loop.context()), pause_(loop, [this] { accept_next(); }) {
    const Tcp::endpoint endpoint = endpoint_of(wanted);
    try {
      acceptor_.open(endpoint.protocol());
      fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);

      // A restart need not wait for old connections to expire. Two listeners still cannot share.
      acceptor_.set_option(asio::socket_base::reuse_address(true));
      acceptor_.bind(endpoint);
      acceptor_.listen();
      address = address_of(acceptor_.local_endpoint());
    } catch (const boost::system::system_error& error) {
      check_socket(error.code(), "listen on", wanted);
    }
  }

  void accept_next() {
    acceptor_.async_accept(peer_, [this](const AsioError& fault, TcpSocket socket) {
      if (!acceptor_.is_open()) {
        return;
      }
      if (fault) {
        return pause(fault);
      }
      is_failing_ = false;
      SocketArrival arrival(std::move(socket), peer_);
      accept_next();
      take(arrival);
    });
  }

  void close() { acceptor_.close(); }

  Address address;
  std::function<void(Arrival&)> take;

 private:
  // Descriptors or memory have run out, and some may soon be freed.
  void pause(const AsioError& fault) {
    if (!std::exchange(is_failing_, true)) {
      log_event(LogLevel::warning, "cannot take connections", {{"reason", fault.message()}});
    }
    pause_.set(Clock::now() + pause_after_failure);
  }

  asio::basic_socket_acceptor<Tcp, asio::io_context::executor_type> acceptor_;
  Tcp::endpoint peer_;
  Alarm pause_;
  bool is_failing_ = false;
};

Listener::Listener(EventLoop& loop, const Address& address)
    : acceptor_(std::make_unique<Acceptor>(loop, address)) {}

Listener::~Listener() = default;

const Address& Listener::address() const { return acceptor_->address; }

void Listener::accept(std::function<void(Arrival&)> take) {
  acceptor_->take = std::move(take);
  acceptor_->accept_next();
}

void Listener::close() { acceptor_->close(); }

}  // namespace foretick::server::transport
