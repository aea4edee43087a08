#pragma once

#include <optional>
#include <string_view>

namespace foretick::server {

/// One of the viewer's files, which are compiled into the program.
struct Asset {
  std::string_view content_type;
  std::string_view body;
};

/// The file at the path of a URL, without its query. "/" is the page.
[[nodiscard]] std::optional<Asset> find_asset(std::string_view path);

}  // namespace foretick::server
