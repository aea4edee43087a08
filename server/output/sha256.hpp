#pragma once

#include <string>
#include <string_view>

namespace foretick::server {

/// Sixty-four hexadecimal digits.
[[nodiscard]] std::string sha256_text(std::string_view bytes);

}  // namespace foretick::server
