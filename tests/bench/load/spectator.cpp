#include "load/spectator.hpp"

namespace foretick::bench {

Spectator::Spectator(const std::string& address, const v1::WatchRequest& request, Traffic& traffic,
                     grpc::CompletionQueue& queue)
    : stub_(channel_to(address)),
      updates_(stub_.PrepareCall(&context_, path_of("Watch"), &queue)),
      tally_(traffic) {
  on_open_ = [this, bytes = request.SerializeAsString()](bool) {
    const grpc::Slice slice(bytes);
    updates_->WriteLast({&slice, 1}, {}, &on_asked_);
  };
  on_asked_ = [this](bool) { updates_->Read(&update_, &on_update_); };
  on_update_ = [this](bool succeeded) {
    tally_.note_update(succeeded ? update_.Length() : 0);
    if (succeeded) {
      updates_->Read(&update_, &on_update_);
    }
  };
  updates_->StartCall(&on_open_);
}

}  // namespace foretick::bench
