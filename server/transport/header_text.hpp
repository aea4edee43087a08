#pragma once

// Takes apart the values of headers and URLs.

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace foretick::server::transport {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// What comes before and after the first `separator`. Without one, the second is empty.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_at(std::string_view text,
                                                                     char separator);

/// The decoded value of a parameter in a URL's query. Throws `CallError` for a broken escape.
[[nodiscard]] std::optional<std::string> query_value(std::string_view query, std::string_view name);

}  // namespace foretick::server::transport
