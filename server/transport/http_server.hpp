#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "transport/link.hpp"
#include "transport/net/listener.hpp"

namespace foretick::server::transport {

/// The HTTP port's connections, all of which the loop serves. It must outlive them.
class HttpServer {
 public:
  /// `tls` may be null.
  HttpServer(Gateway& gateway, const TlsContext* tls);

  /// On the loop.
  void take(Arrival& arrival);

  /// Has each connection end once it has no call.
  void begin_stop();

  /// Cuts the connections that are left at the deadline, and waits for their handlers.
  void finish_stop(Instant deadline);

 private:
  using Links = std::list<std::weak_ptr<Link>>;

  std::size_t connections();
  std::shared_ptr<Link> add(Arrival& arrival, bool is_surplus);
  void cut_oldest_surplus();
  void post_to_each(void (Link::*action)());

  Gateway& gateway_;
  const TlsContext* tls_;

  std::mutex mutex_;  // The lists change only on the loop, which reads them without it.
  std::condition_variable link_ended_;
  Links links_;
  Links surplus_;  // Those that are only there to be told of the limit, oldest first.
};

}  // namespace foretick::server::transport
