#pragma once

#include "objects.hpp"
#include "reader.hpp"

namespace foretick::c {

/// One call's question to a world, a timeline or a branch, about one time.
class Reading {
 public:
  Reading(const ft_view* view, const ft_time& at, std::string_view time_argument = "at")
      : view_("view", view), time_(read_time(time_argument, at)), is_now_(at.amount == 0) {}

  [[nodiscard]] Outlook outlook() const { return view_->outlook(); }
  [[nodiscard]] Duration time() const { return time_; }

  /// `question(world)` for a world's present, which saves making an outlook, or else
  /// `question(outlook, time)`.
  template <class Question>
  auto ask(const Question& question) const {
    const auto* object = dynamic_cast<const WorldObject*>(&*view_);
    return object != nullptr && is_now_ ? question(object->world) : question(outlook(), time_);
  }

 private:
  Use<const ViewObject> view_;
  Duration time_;
  bool is_now_;
};

}  // namespace foretick::c
