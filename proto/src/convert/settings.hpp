#pragma once

#include "foretick/settings.hpp"
#include "foretick/v1/settings.pb.h"

namespace foretick::io::detail {

[[nodiscard]] Settings from_message(const v1::Settings& message);
[[nodiscard]] v1::Settings to_message(const Settings& settings);

}  // namespace foretick::io::detail
