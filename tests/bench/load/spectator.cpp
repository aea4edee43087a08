#include "load/spectator.hpp"

#include <utility>

namespace foretick::bench {
namespace {

/// A position and a velocity for each entity.
constexpr std::size_t least_update_bytes = sizeof(double) * 4 * match_entities;

}  // namespace

Spectator::Spectator(const std::string& address, const v1::WatchRequest& request, Traffic& traffic,
                     grpc::CompletionQueue& queue)
    : stub_(channel_to(address)), updates_(stub_.PrepareCall(&context_, path_of("Watch"), &queue)) {
  on_open_ = [this, bytes = request.SerializeAsString()](bool) {
    const grpc::Slice slice(bytes);
    updates_->WriteLast({&slice, 1}, {}, &on_asked_);
  };
  on_asked_ = [this](bool) { updates_->Read(&update_, &on_update_); };
  on_update_ = [this, &traffic](bool succeeded) {
    traffic.seated += std::exchange(is_seated_, true) ? 0 : 1;
    ++(succeeded && update_.Length() >= least_update_bytes ? traffic.updates : traffic.faults);
    if (succeeded) {
      updates_->Read(&update_, &on_update_);
    }
  };
  updates_->StartCall(&on_open_);
}

}  // namespace foretick::bench
