#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace foretick::detail {

/// Something derived from its owner, made when the first of any number of readers asks for it.
/// A copy starts empty, since its owner is about to differ.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) noexcept {}
  ~Lazy() = default;

  Lazy& operator=(const Lazy& other) noexcept {
    if (this != &other) {
      reset();
    }
    return *this;
  }

  template <class Make>
  const T& get(const Make& make) const {
    if (const T* made = peek()) {
      return *made;
    }
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      value_ = std::make_shared<const T>(make());
      ready_.store(value_.get(), std::memory_order_release);
    }
    return *value_;
  }

  /// Null until it is made.
  [[nodiscard]] const T* peek() const { return ready_.load(std::memory_order_acquire); }

  /// Only for an owner that nobody is reading.
  void reset() noexcept {
    ready_.store(nullptr, std::memory_order_relaxed);
    value_.reset();
  }

 private:
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const T> value_;
  mutable std::atomic<const T*> ready_ = nullptr;
};

}  // namespace foretick::detail
