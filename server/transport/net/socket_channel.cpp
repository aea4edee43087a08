#include "transport/net/socket_channel.hpp"

#include <array>
#include <optional>
#include <tuple>

namespace foretick::server::transport {
namespace {

class SocketChannel final : public Channel {
 public:
  SocketChannel(TcpSocket socket, const TlsContext* tls) : socket_(std::move(socket)) {
    if (tls != nullptr) {
      session_.emplace(socket_, tls->context());
      (tls->is_server() ? SSL_set_accept_state : SSL_set_connect_state)(session_->native_handle());
    }
  }

  void receive(std::span<char> room, Done done) override {
    const asio::mutable_buffer buffer(room.data(), room.size());
    if (session_) {
      session_->async_read_some(buffer, Completion{std::move(done)});
    } else {
      socket_.async_read_some(buffer, Completion{std::move(done)});
    }
  }

  void send(std::string_view bytes, Done done) override {
    const asio::const_buffer buffer(bytes.data(), bytes.size());
    if (session_) {
      session_->async_write_some(buffer, Completion{std::move(done)});
    } else {
      socket_.async_write_some(buffer, Completion{std::move(done)});
    }
  }

  void finish(std::function<void()> done) override {
    AsioError ignored;
    std::ignore = socket_.cancel(ignored);
    if (!session_ || SSL_is_init_finished(session_->native_handle()) != 1) {
      return end_socket(std::move(done));
    }

    // We say goodbye, but do not wait for the other side to: many clients never do.
    SSL_set_shutdown(session_->native_handle(), SSL_RECEIVED_SHUTDOWN);
    session_->async_shutdown(
        [this, done = std::move(done)](const AsioError& /*fault*/) { end_socket(done); });
  }

  void close() override {
    AsioError ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  struct Completion {
    void operator()(const AsioError& fault, std::size_t size) const { done(fault ? 0 : size); }

    Done done;
  };

  void end_socket(std::function<void()> done) {
    AsioError ignored;
    std::ignore = socket_.shutdown(TcpSocket::shutdown_send, ignored);
    std::ignore = socket_.non_blocking(true, ignored);
    discard(std::move(done));
  }

  // Asio tells only one read of the input's end, and that may have come. A wait is always told.
  void discard(std::function<void()> done) {
    socket_.async_wait(TcpSocket::wait_read, [this, done = std::move(done)](AsioError fault) {
      if (!fault) {
        std::array<char, 16384> unwanted;
        socket_.read_some(asio::buffer(unwanted), fault);
      }
      return fault && fault != asio::error::would_block ? done() : discard(done);
    });
  }

  TcpSocket socket_;
  std::optional<asio::ssl::stream<TcpSocket&>> session_;
};

}  // namespace

std::unique_ptr<Channel> make_channel(TcpSocket socket, const TlsContext* tls) {
  return std::make_unique<SocketChannel>(std::move(socket), tls);
}

}  // namespace foretick::server::transport
