#include "transport/socket_channel.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <csignal>

namespace foretick::server::transport {

SocketChannel::SocketChannel(const Socket& socket, const TlsContext* tls)
    : socket_(socket), session_(tls != nullptr ? SSL_new(tls->native()) : nullptr, SSL_free) {
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

  if (tls == nullptr) {
    return;
  }
  if (!session_ || SSL_set_fd(session_.get(), socket.descriptor()) != 1) {
    throw std::bad_alloc();
  }
  (tls->is_server() ? SSL_set_accept_state : SSL_set_connect_state)(session_.get());
}

template <class Move>
std::size_t SocketChannel::move_plainly(const Move& move, short event, Instant deadline) {
  do {
    const ssize_t size = move();
    if (size >= 0) {
      return static_cast<std::size_t>(size);
    }
  } while ((errno == EAGAIN || errno == EINTR) && socket_.wait_for(event, deadline));
  return 0;
}

template <class Move>
std::size_t SocketChannel::move_securely(const Move& move, Instant deadline) {
  while (!session_failed_) {
    ERR_clear_error();
    std::size_t size = 0;
    if (move(size) == 1) {
      return size;
    }

    const int need = SSL_get_error(session_.get(), 0);
    if (need != SSL_ERROR_WANT_READ && need != SSL_ERROR_WANT_WRITE) {
      session_failed_ = need != SSL_ERROR_ZERO_RETURN;
      break;
    }
    if (Clock::now() >= deadline ||
        !socket_.wait_for(need == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT, deadline)) {
      break;
    }
  }
  return 0;
}

std::size_t SocketChannel::receive(std::span<char> room, Instant deadline) {
  // Or a caller that never pauses, and never gets to the point, would never meet its deadline.
  if (Clock::now() >= deadline) {
    return 0;
  }
  if (session_) {
    return move_securely(
        [&](std::size_t& size) {
          return SSL_read_ex(session_.get(), room.data(), room.size(), &size);
        },
        deadline);
  }
  return move_plainly([&] { return recv(socket_.descriptor(), room.data(), room.size(), 0); },
                      POLLIN, deadline);
}

std::size_t SocketChannel::send(std::string_view bytes, Instant deadline) {
  if (session_) {
    return move_securely(
        [&](std::size_t& size) {
          return SSL_write_ex(session_.get(), bytes.data(), bytes.size(), &size);
        },
        deadline);
  }
  return move_plainly([&] { return ::send(socket_.descriptor(), bytes.data(), bytes.size(), 0); },
                      POLLOUT, deadline);
}

bool SocketChannel::is_abandoned() const { return socket_.wait_for(POLLRDHUP, Clock::now()); }

void SocketChannel::finish(Instant deadline) {
  if (session_ && !session_failed_ && SSL_is_init_finished(session_.get()) == 1) {
    SSL_shutdown(session_.get());
  }
  session_.reset();
  shutdown(socket_.descriptor(), SHUT_WR);

  std::array<char, 16384> discarded;
  while (receive(discarded, deadline) > 0) {
  }
}

}  // namespace foretick::server::transport
