#pragma once

// Fields that a message may leave out.

#include <cstdint>
#include <optional>
#include <utility>

#include "convert/shape.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {

template <class Value>
std::optional<Value> if_given(bool given, Value value) {
  return given ? std::optional(std::move(value)) : std::nullopt;
}

inline Vec2 required(const char* field, bool given, const v1::Vec2& vector) {
  if (!given) {
    refuse(field, "is missing; give it as [x, y]");
  }
  return from_message(vector);
}

/// A caller who wants an id assigned leaves it out.
inline void check_given_id(bool given, std::uint64_t id) {
  if (given && id == 0) {
    refuse("id", "must be 1 or more, not 0; leave it out to have one assigned");
  }
}

template <class Value, class Message>
void set_if_given(const std::optional<Value>& value, Message& message,
                  void (Message::*set)(Value)) {
  if (value) {
    (message.*set)(*value);
  }
}

template <class Message>
void set_if_given(const std::optional<Vec2>& vector, Message& message,
                  v1::Vec2* (Message::*field)()) {
  if (vector) {
    *(message.*field)() = to_message(*vector);
  }
}

}  // namespace foretick::io::detail
