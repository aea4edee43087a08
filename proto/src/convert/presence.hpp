#pragma once

// Fields that a message may leave out.

#include <optional>
#include <utility>

#include "convert/shape.hpp"
#include "text/wording.hpp"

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

}  // namespace foretick::io::detail
