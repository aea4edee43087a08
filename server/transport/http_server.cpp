#include "transport/http_server.hpp"

#include <sys/socket.h>

#include "output/log.hpp"
#include "transport/http_routes.hpp"
#include "transport/socket_channel.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::size_t max_surplus = 64;
constexpr std::chrono::seconds linger_time{2};

}  // namespace

HttpServer::HttpServer(Gateway& gateway, Socket listener, const TlsContext* tls)
    : gateway_(gateway), tls_(tls) {
  gateway.metrics().add_sampler([this] {
    return std::vector<Sample>{
        {"foretick_http_connections", "Open HTTP connections.", connections()}};
  });
  acceptor_.emplace(std::move(listener), [this](Socket socket) { take(std::move(socket)); });
}

HttpServer::~HttpServer() {
  begin_stop();
  finish_stop(Clock::now());
}

void HttpServer::take(Socket socket) {
  const std::lock_guard lock(mutex_);
  const bool is_surplus = links_.size() - surplus_ >= gateway_.limits().max_connections;
  if (is_surplus && surplus_ >= max_surplus) {
    gateway_.metrics().count_refusal(Refusal::connections);
    return;
  }

  // Nothing has changed if the thread cannot start. If it can, it ends only under the lock.
  Links added;
  added.push_back({std::move(socket), is_surplus});
  added.front().thread = std::thread(&HttpServer::serve, this, added.begin());
  links_.splice(links_.end(), added);
  surplus_ += is_surplus ? 1 : 0;
}

void HttpServer::serve(Links::iterator link) {
  try {
    SocketChannel channel(link->socket, tls_);
    const std::string peer = link->socket.peer_address().text();
    (link->is_surplus ? turn_away_http : serve_http)(gateway_, channel, peer);
    channel.finish(Clock::now() + linger_time);
  } catch (const std::exception& error) {
    log_event(LogLevel::error, "a connection failed", {{"reason", error.what()}});
  }

  std::thread earlier;
  {
    const std::lock_guard lock(mutex_);
    earlier = std::exchange(last_ended_, std::move(link->thread));
    surplus_ -= link->is_surplus ? 1 : 0;
    links_.erase(link);
    link_ended_.notify_all();
  }
  if (earlier.joinable()) {
    earlier.join();
  }
}

void HttpServer::begin_stop() {
  acceptor_.reset();
  const std::lock_guard lock(mutex_);
  for (const Link& link : links_) {
    shutdown(link.socket.descriptor(), SHUT_RD);
  }
}

void HttpServer::finish_stop(Instant deadline) {
  std::unique_lock lock(mutex_);
  link_ended_.wait_until(lock, deadline, [this] { return links_.empty(); });
  for (const Link& link : links_) {
    shutdown(link.socket.descriptor(), SHUT_RDWR);
  }
  link_ended_.wait(lock, [this] { return links_.empty(); });
  if (last_ended_.joinable()) {
    last_ended_.join();
  }
}

std::size_t HttpServer::connections() {
  const std::lock_guard lock(mutex_);
  return links_.size() - surplus_;
}

}  // namespace foretick::server::transport
