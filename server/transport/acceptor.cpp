#include "transport/acceptor.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <system_error>

#include "output/log.hpp"

namespace foretick::server::transport {

Acceptor::Acceptor(Socket listener, std::function<void(Socket)> take)
    : listener_(std::move(listener)), take_(std::move(take)), thread_([this] { run(); }) {}

Acceptor::~Acceptor() {
  stopping_ = true;
  shutdown(listener_.descriptor(), SHUT_RDWR);
  thread_.join();
}

void Acceptor::run() {
  bool was_failing = false;
  while (listener_.wait_for(POLLIN, never) && !stopping_) {
    try {
      if (Socket socket = listener_.accept()) {
        take_(std::move(socket));
        was_failing = false;
      } else if (errno != EAGAIN && errno != ECONNABORTED && errno != EINTR && !stopping_) {
        throw std::system_error(errno, std::generic_category());
      }
    } catch (const std::exception& error) {
      // Descriptors, threads or memory have run out, and some may soon be freed.
      if (!std::exchange(was_failing, true)) {
        log_event(LogLevel::warning, "cannot take connections", {{"reason", error.what()}});
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
}

}  // namespace foretick::server::transport
