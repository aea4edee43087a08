#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "transport/acceptor.hpp"
#include "transport/gateway.hpp"
#include "transport/tls.hpp"

namespace foretick::server::transport {

/// The HTTP port. Each connection has a thread, on which its calls run too.
class HttpServer {
 public:
  /// `tls` may be null.
  HttpServer(Gateway& gateway, Socket listener, const TlsContext* tls);
  ~HttpServer();

  /// Takes no more connections, and ends every read. Responses can still be written.
  void begin_stop();

  /// Cuts the connections that are left at the deadline, and waits for their handlers.
  void finish_stop(Instant deadline);

 private:
  struct Link {
    Socket socket;
    bool is_surplus = false;
    std::thread thread{};
  };
  using Links = std::list<Link>;

  std::size_t connections();
  void take(Socket socket);
  void serve(Links::iterator link);

  Gateway& gateway_;
  const TlsContext* tls_;

  std::mutex mutex_;
  std::condition_variable link_ended_;
  Links links_;
  std::size_t surplus_ = 0;  // The links that are only there to be told of the limit.
  std::thread last_ended_;   // Each thread that ends joins the one before it.

  std::optional<Acceptor> acceptor_;
};

}  // namespace foretick::server::transport
