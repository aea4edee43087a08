#include "handles.hpp"

#include <cstdint>
#include <mutex>
#include <unordered_map>

#include "status.hpp"

namespace foretick::c {
namespace {

struct Table {
  std::mutex mutex;
  std::unordered_map<const void*, std::shared_ptr<Object>> objects;
};

/// Never destroyed: a garbage collector may free a handle while the process ends.
Table& table() {
  static Table& only = *new Table;
  return only;
}

}  // namespace

void Object::begin_use(std::string_view argument, bool changes) const {
  int readers = readers_.load();
  do {
    if (readers == being_changed || (changes && readers != 0)) {
      throw Misuse(FT_BUSY, argument, "is in use by another call");
    }
  } while (!readers_.compare_exchange_weak(readers, changes ? being_changed : readers + 1));
}

void Object::end_use(bool changes) const { readers_ -= changes ? being_changed : 1; }

void* unused_handle() {
  static std::atomic<std::uintptr_t> next = 1;

  // Odd, as no struct's address is. Only a 32-bit count can come round to a live handle.
  const auto draw = [] {
    return reinterpret_cast<void*>(next += 2);  // NOLINT(performance-no-int-to-ptr)
  };
  void* handle = draw();
  while (sizeof handle < sizeof(std::uint64_t) && find_object(handle)) {
    handle = draw();
  }
  return handle;
}

void keep(const void* key, std::shared_ptr<Object> object) {
  const std::scoped_lock lock(table().mutex);
  table().objects[key] = std::move(object);
}

bool release(const void* key) {
  // The object goes after the lock, since an answer releases the handles in it.
  const auto entry = [&] {
    const std::scoped_lock lock(table().mutex);
    return table().objects.extract(key);
  }();
  return !entry.empty();
}

std::shared_ptr<Object> find_object(const void* key) {
  const std::scoped_lock lock(table().mutex);
  const auto found = table().objects.find(key);
  return found != table().objects.end() ? found->second : nullptr;
}

void refuse_handle(std::string_view argument, const void* handle, std::string_view description) {
  std::string reason = "is null";
  if (find_object(handle)) {
    reason = "is not " + std::string(description);
  } else if (handle != nullptr) {
    reason = "has been freed, or never was a handle";
  }
  throw Misuse(FT_BAD_HANDLE, argument, reason);
}

}  // namespace foretick::c

ft_status ft_free(const void* handle_or_answer) {
  using namespace foretick::c;
  return guarded([&] {
    if (handle_or_answer != nullptr && !release(handle_or_answer)) {
      refuse_handle("handle_or_answer", handle_or_answer, "a handle");
    }
  });
}
