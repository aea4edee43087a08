#pragma once

#include <functional>
#include <map>

#include "service/calls/calls.hpp"
#include "service/pages.hpp"

namespace foretick::server {

/// Takes each call to its handler, and sends a long reply in pages. Safe from many threads.
class Router {
 public:
  explicit Router(const ServiceLimits& limits);

  /// Throws what the handler throws.
  void route(const std::string& method, Call& call);

  [[nodiscard]] std::size_t streams() const { return streams_; }
  [[nodiscard]] PageShelf& shelf() { return shelf_; }

 private:
  using Handler = std::function<void(Call&)>;

  template <class Request, class Reply>
  Handler unary(Reply (*handler)(Call&, const Request&));
  Handler stream(void (*handler)(Call&));

  void send(Call& call, google::protobuf::Message& reply);
  void send_kept_page(Call& call, const google::protobuf::Descriptor* type,
                      const std::string& token);

  PageShelf shelf_;
  std::atomic<std::size_t> streams_ = 0;
  std::map<std::string, Handler> handlers_;
};

}  // namespace foretick::server
