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

  /// Answers a unary call and gives null, or gives the handler of a stream, which has yet to take
  /// its first step. Throws to fail the call.
  [[nodiscard]] std::unique_ptr<Handler> route(const std::string& method, Call& call);

  [[nodiscard]] std::size_t streams() const { return streams_; }
  [[nodiscard]] PageShelf& shelf() { return shelf_; }

 private:
  using Route = std::function<std::unique_ptr<Handler>(Call&)>;

  template <class Request, class Reply>
  Route unary(Reply (*handler)(Call&, const Request&));
  Route stream(std::unique_ptr<Handler> (*start)(Call&));

  void send(Call& call, google::protobuf::Message& reply);
  void send_kept_page(Call& call, const google::protobuf::Descriptor* type,
                      const std::string& token);

  PageShelf shelf_;
  std::atomic<std::size_t> streams_ = 0;
  std::map<std::string, Route> routes_;
};

}  // namespace foretick::server
