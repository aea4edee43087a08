#pragma once

#include <string_view>

#include "service/status.hpp"

namespace foretick::server::transport {

/// As Connect spells it: "not_found".
[[nodiscard]] std::string_view name_of(Code code);

/// The HTTP status of a unary Connect call that ends so.
[[nodiscard]] int http_status_of(Code code);

/// Connect's form of an error: {"code": "not_found", "message": "..."}.
[[nodiscard]] std::string error_json(const Status& status);

}  // namespace foretick::server::transport
