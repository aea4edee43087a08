#include "transport/net/event_loop.hpp"

#include <mutex>

#include "output/log.hpp"
#include "transport/net/asio.hpp"

namespace foretick::server::transport {

struct EventLoop::Parts {
  // If it were told that it has one thread, what that one posts could be overtaken by others'
  // tasks.
  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> busy{context.get_executor()};
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::post(std::function<void()> task) { asio::post(context(), std::move(task)); }

void EventLoop::stop() { context().stop(); }

void EventLoop::run() {
  while (!context().stopped()) {
    try {
      context().run();
    } catch (const std::exception& error) {
      log_event(LogLevel::error, "a connection failed", {{"reason", error.what()}});
    }
  }
}

bool EventLoop::run_ready(Clock::duration patience) {
  return context().poll() > 0 || context().run_one_for(patience) > 0;
}

asio::io_context& EventLoop::context() { return parts_->context; }

// A later time only changes `due_`, and the wait is taken up again when the earlier one ends.
class Alarm::Timer : public std::enable_shared_from_this<Timer> {
 public:
  Timer(EventLoop& loop, std::function<void()> ring)
      : timer_(loop.context()), ring_(std::move(ring)) {}

  void set(Instant due) {
    const std::scoped_lock lock(mutex_);
    due_ = due;
    if (due_ < awaited_) {
      await();
    }
  }

 private:
  void await() {
    awaited_ = due_;
    timer_.expires_at(due_);
    timer_.async_wait([weak = weak_from_this()](const AsioError& cancelled) {
      if (const auto self = cancelled ? nullptr : weak.lock()) {
        self->ring_if_due();
      }
    });
  }

  void ring_if_due() {
    std::unique_lock lock(mutex_);
    awaited_ = never;
    if (due_ <= Clock::now()) {
      due_ = never;
      lock.unlock();
      ring_();
    } else if (due_ != never) {
      await();
    }
  }

  std::mutex mutex_;
  asio::steady_timer timer_;
  std::function<void()> ring_;
  Instant due_ = never;
  Instant awaited_ = never;
};

Alarm::Alarm(EventLoop& loop, std::function<void()> ring)
    : timer_(std::make_shared<Timer>(loop, std::move(ring))) {}

void Alarm::set(Instant due) { timer_->set(due); }

}  // namespace foretick::server::transport
