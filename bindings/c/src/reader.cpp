#include "reader.hpp"

#include <cmath>

#include "callback.hpp"
#include "fields/ticks.hpp"
#include "objects.hpp"
#include "writer.hpp"

namespace foretick::c {
namespace {

void refuse_inside_callback() {
  if (Callback::present() != 0) {
    refuse("", "cannot be given to a rollout that is started by another one's function");
  }
}

}  // namespace

std::size_t checked_enum(std::string_view field, const void* given, std::size_t count) {
  std::int32_t number = 0;
  std::memcpy(&number, given, sizeof number);
  if (number < 0 || static_cast<std::size_t>(number) >= count) {
    refuse(field,
           "must be from 0 to " + std::to_string(count - 1) + ", not " + std::to_string(number));
  }
  return static_cast<std::size_t>(number);
}

Duration read_time(std::string_view argument, const ft_time& time) {
  try {
    if (checked_enum("unit", &time.unit, 2) == FT_UNIT_MS) {
      return Milliseconds(time.amount);
    }
    if (!(std::abs(time.amount) <= 0x1p52)) {
      refuse("", "must be finite, and at most 2^52 ticks");
    }
  } catch (...) {
    rethrow_within(argument);
  }
  return bindings::ticks_of(time.amount);
}

void Reader::read(const char* given, std::string& value) {
  if (given != nullptr) {
    value = given;
  }
}

void Reader::read(const ft_bytes& given, std::string& value) {
  const auto bytes = items_of("items", given.items, given.count);
  value.assign(bytes.begin(), bytes.end());
}

void Reader::read(const ft_inputs& given, Inputs& value) {
  for (const ft_input& input : items_of("items", given.items, given.count)) {
    const std::string name = required_text("name", input.name);
    if (!value.emplace(name, input.value).second) {
      refuse(name, "is given twice");
    }
  }
}

void Reader::read(const ft_bitmap* given, Bitmap& value) {
  value = Use<const BitmapObject>("", given)->bitmap;
}

void Reader::read(const ft_rules* given, BehaviorRegistry& value) {
  if (given != nullptr) {
    value = Use<const RulesObject>("", given)->behaviors;
  }
}

void Reader::read(const ft_scorer& given, decltype(Rollout::score)& value) {
  if (given.function == nullptr) {
    return;
  }

  refuse_inside_callback();
  value = [given](const Outcome& outcome) {
    Answer memory;
    const Callback callback(Callback::Place::after_rollout);
    double score = 0;
    callback.check(given.function(memory.hold(outcome), given.user, &score));
    return score;
  };
}

void Reader::read(const ft_taker& given, decltype(Rollout::take)& value) {
  if (given.function == nullptr) {
    return;
  }

  refuse_inside_callback();
  value = [given](std::size_t plan, Outcome& outcome) {
    Answer memory;
    const Callback callback(Callback::Place::after_rollout);
    callback.check(given.function(plan, memory.hold(outcome), given.user));
    outcome = {.ended_by = outcome.ended_by, .time_ms = outcome.time_ms, .score = outcome.score};
  };
}

void Reader::read(const ft_entity* given, Prototype& value) {
  constexpr int max_depth = 8;
  constexpr int max_prototypes = 4096;
  if (given == nullptr) {
    return;
  }

  prototypes_ = prototype_depth_ == 0 ? 1 : prototypes_ + 1;
  if (prototype_depth_ == max_depth) {
    throw Error(ErrorCode::limit_exceeded, "", "entities may spawn each other at most 8 deep");
  }
  if (prototypes_ > max_prototypes) {
    throw Error(ErrorCode::limit_exceeded, "", "at most 4096 entities may be nested in one");
  }

  EntitySpec entity;
  ++prototype_depth_;
  read(given, entity);
  --prototype_depth_;
  value = entity;
}

void Reader::refuse_alternative(std::initializer_list<std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) {
    list.append(list.empty() ? "ft_" : ", ft_").append(name);
  }
  refuse("", "must point to a struct with the tag of one of these: " + list);
}

}  // namespace foretick::c
