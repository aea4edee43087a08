#pragma once

// The caller's memory, for a call to fill. Each is checked when it is made, before any work is
// done.

#include <cstring>
#include <string_view>

#include "status.hpp"
#include "writer.hpp"

namespace foretick::c {

/// Stores as much of a struct as the caller's release knows, under the caller's tag.
template <class C>
void store(C value, ft_tag tag, std::size_t size, void* place) {
  if constexpr (Tagged<C>) {
    value.struct_tag = tag;
  }
  std::memcpy(place, &value, size);
}

template <class C>
[[nodiscard]] std::size_t size_in(std::string_view argument, ft_tag tag) {
  return within(argument, [&] { return size_in<C>(tag); });
}

/// One tagged struct.
template <class C>
class Output {
 public:
  Output(std::string_view argument, C* place)
      : place_(&required(argument, place)), size_(size_in<C>(argument, tag_at(place))) {}

  void set(const C& value) const { store(value, tag_at(place_), size_, place_); }

  template <bindings::Described Struct>
  void set(const Struct& value) const {
    set(flat<C>(value));
  }

 private:
  C* place_;
  std::size_t size_;
};

/// An `ft_buffer` of `C`.
template <class C>
class Buffer {
 public:
  Buffer(std::string_view argument, ft_buffer* buffer)
      : argument_(argument),
        buffer_(required(argument, buffer)),
        checked_(buffer_),
        item_size_(size_in<C>(argument, checked_.item_tag)) {
    if (checked_.items == nullptr && checked_.capacity != 0) {
      refuse(argument, "has a capacity, but its items are null");
    }
  }

  /// Tells the caller the count, and throws unless so many fit.
  void make_room(std::size_t count) const {
    buffer_.count = count;
    if (count > checked_.capacity) {
      throw Misuse(FT_SHORT_BUFFER, argument_,
                   "holds " + std::to_string(checked_.capacity) + " items, but there are " +
                       std::to_string(count));
    }
  }

  /// `index` must be below the count that room was made for.
  void set(std::size_t index, const C& item) const {
    std::byte* place = static_cast<std::byte*>(checked_.items) + index * item_size_;
    store(item, checked_.item_tag, item_size_, place);
  }

  template <class Range>
  void fill(const Range& values) const {
    make_room(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      set(i, flat<C>(values[i]));
    }
  }

 private:
  std::string_view argument_;
  ft_buffer& buffer_;
  ft_buffer checked_;  // A callback may change the caller's own meanwhile.
  std::size_t item_size_;
};

/// For an argument that the caller may leave null.
template <class T>
void set_if_wanted(T* place, T value) {
  if (place != nullptr) {
    *place = value;
  }
}

}  // namespace foretick::c
