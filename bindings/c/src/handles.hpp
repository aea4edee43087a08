#pragma once

// A handle is a number in the guise of a pointer. It is looked up and never followed, and is not
// given out again, so one that is stale or made up is an error and not a crash.

#include <atomic>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace foretick::c {

/// What a handle or an answer stands for. Each subclass has a `description`, such as "a world".
class Object {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  /// Many calls may read it, or one may change it. Throws FT_BUSY rather than wait, since the
  /// other call may be further up this thread's stack.
  virtual void begin_use(std::string_view argument, bool changes) const;
  void end_use(bool changes) const;

 private:
  static constexpr int being_changed = -1;

  mutable std::atomic<int> readers_ = 0;
};

/// A value that no live handle has, and no address of a struct.
[[nodiscard]] void* unused_handle();

/// Keeps an object until `release` is called with the same key.
void keep(const void* key, std::shared_ptr<Object> object);

/// False if there is no such key. A call that is using the object keeps it alive.
bool release(const void* key);

/// Null if there is no such key.
[[nodiscard]] std::shared_ptr<Object> find_object(const void* key);

[[noreturn]] void refuse_handle(std::string_view argument, const void* handle,
                                std::string_view description);

/// A new handle for a new `T`, for the caller to free.
template <class T, class... Arguments>
[[nodiscard]] typename T::Handle* make_handle(Arguments&&... arguments) {
  void* handle = unused_handle();
  keep(handle, std::make_shared<T>(std::forward<Arguments>(arguments)...));
  return static_cast<typename T::Handle*>(handle);
}

struct Releaser {
  void operator()(const void* key) const { release(key); }
};

/// A handle or an answer that is not the caller's, or not yet.
template <class Handle>
using Owned = std::unique_ptr<Handle, Releaser>;

/// One call's hold on the `T` behind a handle: to read it if `T` is const, or else to change it.
template <class T>
class Use {
 public:
  Use(std::string_view argument, const void* handle)
      : object_(std::dynamic_pointer_cast<T>(find_object(handle))) {
    if (!object_) {
      refuse_handle(argument, handle, T::description);
    }
    object_->begin_use(argument, changes);
  }

  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;
  ~Use() { object_->end_use(changes); }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_.get(); }

 private:
  static constexpr bool changes = !std::is_const_v<T>;

  std::shared_ptr<T> object_;
};

}  // namespace foretick::c
