#include "transport/carrier.hpp"

namespace foretick::server::transport {
namespace {

// Only the last task owns the carrier, since the others run before it.
class PostingCarrier final : public Carrier {
 public:
  PostingCarrier(EventLoop& loop, std::shared_ptr<Carrier> carrier)
      : loop_(loop), carrier_(std::move(carrier)) {}

  void receive() override {
    loop_.post([carrier = carrier_.get()] { carrier->receive(); });
  }

  void send(Bytes reply) override {
    loop_.post([carrier = carrier_.get(), reply = std::move(reply)] { carrier->send(reply); });
  }

  void finish(Status status, Bytes reply) override {
    loop_.post([carrier = std::move(carrier_), status = std::move(status),
                reply = std::move(reply)] { carrier->finish(status, reply); });
  }

 private:
  EventLoop& loop_;
  std::shared_ptr<Carrier> carrier_;
};

}  // namespace

Request Request::failed(const std::exception_ptr& failure) {
  return {.decode = [failure](SizeLimit, google::protobuf::Message&) {
    std::rethrow_exception(failure);
  }};
}

std::shared_ptr<Carrier> on_loop(EventLoop& loop, std::shared_ptr<Carrier> carrier) {
  return std::make_shared<PostingCarrier>(loop, std::move(carrier));
}

}  // namespace foretick::server::transport
