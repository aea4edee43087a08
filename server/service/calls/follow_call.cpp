#include "service/calls/arguments.hpp"
#include "service/calls/follow_updates.hpp"
#include "service/pages.hpp"

namespace foretick::server {
namespace {

/// A slow reader gets fewer updates, each of more ticks, and at last a snapshot.
class Follower final : public Handler {
 public:
  Follower(Call& call, const v1::FollowRequest& request)
      : call_(call),
        updates_(request.cursor()),
        mailbox_(call.world(request.world())->watch(call.exchange.waker())) {}

  Next resume() override {
    const std::optional<Delivery> delivery = mailbox_->take();
    if (!delivery) {
      return Next::wait();
    }

    WorldState state = *delivery->state;
    state.timeline.set_stop_check(call_.stop);
    if (std::optional<v1::FollowResponse> update = updates_.update_for(state)) {
      ReplySize(call_.host.limits()).add(update->ByteSizeLong());
      for (const auto& piece : pieces_of(std::move(*update))) {
        call_.exchange.write(*piece);
      }
    }
    return Next::wait(Instant::clock::now());
  }

 private:
  Call& call_;
  FollowUpdates updates_;
  std::shared_ptr<Mailbox> mailbox_;
};

}  // namespace

std::unique_ptr<Handler> follow(Call& call) {
  v1::FollowRequest request;
  read_request(call.exchange, request);
  return std::make_unique<Follower>(call, request);
}

}  // namespace foretick::server
