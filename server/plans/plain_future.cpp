#include "plans/plain_future.hpp"

namespace foretick::server {

Outcome plain_future(const Outlook& outlook, const Rollout& rollout) {
  try {
    const Plan nothing;
    return std::move(outlook.roll_out(std::span(&nothing, 1), rollout).front());
  } catch (const Error& error) {
    constexpr std::string_view place = "plans[0].";
    std::string field = error.field();
    if ((field + '.').starts_with(place)) {
      field.erase(0, place.size());
    }
    throw Error(error.code(), field, error.reason());
  }
}

}  // namespace foretick::server
