#pragma once

#include "foretick/behavior_context.hpp"
#include "foretick/foretick.h"

namespace foretick::c {

/// A call of a behaviour's C function. Turns are many and short, so their handles stay out of the
/// shared table: a thread knows only the one that it is in.
class Turn {
 public:
  explicit Turn(BehaviorContext& context);
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn();

  [[nodiscard]] ft_context* handle() const { return handle_; }

  /// Null unless `handle` is that of this thread's present turn.
  [[nodiscard]] static BehaviorContext* find(const void* handle);

 private:
  BehaviorContext& context_;
  ft_context* handle_;
  const Turn* outer_;
};

/// Throws where `Turn::find` gives null.
[[nodiscard]] BehaviorContext& context_of(const ft_context* handle);

}  // namespace foretick::c
