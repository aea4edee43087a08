#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace foretick::detail {

/// Leaves the elements that `resize` adds unwritten.
template <class T>
struct UninitializedAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T>);

  UninitializedAllocator() = default;

  template <class Other>
  UninitializedAllocator(const UninitializedAllocator<Other>& /*other*/) noexcept {}

  template <class... Args>
  void construct([[maybe_unused]] T* place, Args&&... args) {
    if constexpr (sizeof...(Args) > 0) {
      std::construct_at(place, std::forward<Args>(args)...);
    }
  }
};

/// An array that a parallel pass is about to fill. Zeroing it first would be a serial pass.
template <class T>
using Buffer = std::vector<T, UninitializedAllocator<T>>;

/// Room for a value that a function may make there, to return a reference to it.
template <class T>
union Spare {
  static_assert(std::is_trivially_copyable_v<T>);

  Spare() {}  // NOLINT(modernize-use-equals-default): that would write the value's defaults.
  T value;
};

/// The heap memory that a vector holds itself.
template <class Vector>
std::size_t heap_bytes(const Vector& vector) {
  return vector.capacity() * sizeof(typename Vector::value_type);
}

}  // namespace foretick::detail
