#include "transport/http_server.hpp"

#include "transport/http_routes.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::size_t max_surplus = 256;
constexpr TransportLimits surplus_limits{.request_timeout = std::chrono::seconds(1),
                                         .idle_timeout = std::chrono::seconds(1)};

}  // namespace

HttpServer::HttpServer(Gateway& gateway, const TlsContext* tls) : gateway_(gateway), tls_(tls) {
  gateway.metrics().add_sampler([this] {
    return std::vector<Sample>{
        {"foretick_http_connections", "Open HTTP connections.", connections()}};
  });
}

void HttpServer::take(Arrival& arrival) {
  if (links_.size() < gateway_.limits().max_connections) {
    return serve_http(add(arrival, false));
  }
  if (surplus_.size() >= max_surplus) {
    cut_oldest_surplus();
  }
  turn_away_http(add(arrival, true));
}

std::shared_ptr<Link> HttpServer::add(Arrival& arrival, bool is_surplus) {
  auto made = std::make_unique<Link>(gateway_, arrival.take_channel(tls_), arrival.peer(),
                                     is_surplus ? surplus_limits : gateway_.limits());
  Links& list = is_surplus ? surplus_ : links_;

  std::unique_lock lock(mutex_);
  const auto place = list.emplace(list.end());
  lock.unlock();
  std::shared_ptr<Link> link(made.release(), [this, &list, place](const Link* ended) {
    delete ended;
    const std::scoped_lock held(mutex_);
    list.erase(place);
    link_ended_.notify_all();
  });
  *place = link;
  return link;
}

// The newcomer may be a health check, and the oldest has had its chance to ask. A link takes a
// moment to end, so it goes to the back, where the next newcomer does not find it again.
void HttpServer::cut_oldest_surplus() {
  gateway_.metrics().count_refusal(Refusal::connections);
  surplus_.front().lock()->close();
  const std::scoped_lock lock(mutex_);
  surplus_.splice(surplus_.end(), surplus_, surplus_.begin());
}

void HttpServer::post_to_each(void (Link::*action)()) {
  gateway_.loop().post([this, action] {
    std::vector<std::weak_ptr<Link>> all(links_.begin(), links_.end());
    all.insert(all.end(), surplus_.begin(), surplus_.end());
    for (const auto& weak : all) {
      if (const auto link = weak.lock()) {
        (*link.*action)();
      }
    }
  });
}

void HttpServer::begin_stop() { post_to_each(&Link::wind_down); }

void HttpServer::finish_stop(Instant deadline) {
  const auto is_empty = [this] { return links_.empty() && surplus_.empty(); };
  std::unique_lock lock(mutex_);
  if (!link_ended_.wait_until(lock, deadline, is_empty)) {
    post_to_each(&Link::close);
    link_ended_.wait(lock, is_empty);
  }
}

std::size_t HttpServer::connections() {
  const std::scoped_lock lock(mutex_);
  return links_.size();
}

}  // namespace foretick::server::transport
