#include "store/writes.hpp"

#include <zlib.h>

namespace foretick::server {

std::string refusal_text(const std::string& reason, bool may_yet_apply) {
  return "the change could not be stored: " + reason +
         (may_yet_apply ? "; the disk may hold it all the same, so it may apply if the server "
                          "restarts before the disk recovers"
                        : "");
}

std::uint32_t checksum_of(std::string_view data) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(data.data()), data.size()));
}

}  // namespace foretick::server
