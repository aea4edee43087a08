#pragma once

#include <google/protobuf/descriptor.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "service/service.hpp"
#include "transport/interruption.hpp"

namespace foretick::server::transport {

/// An exchange whose reads and writes block, and whose handler runs on the caller's own thread.
class BlockingExchange : public Exchange {
 public:
  bool read(google::protobuf::Message& request) final {
    if (std::exchange(has_read_in_step_, true) || has_read_all_) {
      return false;
    }
    has_read_all_ = !receive(request);
    return !has_read_all_;
  }

  void write(const google::protobuf::Message& reply) final {
    const Instant start = Clock::now();
    send(reply);
    stall_ = Clock::now() - start;
  }

  [[nodiscard]] bool has_read_all() const final { return has_read_all_; }
  [[nodiscard]] Clock::duration last_stall() const final { return stall_; }

  [[nodiscard]] Waker waker() final {
    return [bell = bell_] {
      const std::scoped_lock lock(bell->mutex);
      bell->has_rung = true;
      bell->rung.notify_one();
    };
  }

  void run(Handler& handler, const google::protobuf::MethodDescriptor& method) {
    for (Next next; !(next = handler.resume()).ends; has_read_in_step_ = false) {
      if (!method.client_streaming()) {
        std::unique_lock lock(bell_->mutex);
        const Instant until = std::min(next.latest, Clock::now() + std::chrono::milliseconds(50));
        bell_->rung.wait_until(lock, until, [&] { return std::exchange(bell_->has_rung, false); });
      }
    }
  }

 private:
  struct Bell {
    std::mutex mutex;
    std::condition_variable rung;
    bool has_rung = false;
  };

  virtual bool receive(google::protobuf::Message& request) = 0;
  virtual bool send(const google::protobuf::Message& reply) = 0;

  std::shared_ptr<Bell> bell_ = std::make_shared<Bell>();
  bool has_read_in_step_ = false;
  bool has_read_all_ = false;
  Clock::duration stall_{};
};

}  // namespace foretick::server::transport
