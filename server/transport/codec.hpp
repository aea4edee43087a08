#pragma once

// Messages as the bytes that carry them.

#include <cstddef>
#include <string>
#include <string_view>

#include "service/service.hpp"

namespace foretick::server::transport {

/// Fills an empty message. JSON is read leniently, and no bytes at all stand for `{}`. Throws
/// `Error` or `CallError` if they are malformed, or would take far more memory than `max_bytes`.
void decode(Codec codec, std::string_view bytes, std::size_t max_bytes,
            google::protobuf::Message& message);

/// JSON is canonical.
[[nodiscard]] Bytes encode(Codec codec, const google::protobuf::Message& message);

/// Throws `CallError` if the bytes are not gzip, or hold over `max_bytes`.
[[nodiscard]] std::string gunzip(std::string_view bytes, std::size_t max_bytes);

/// Throws CallError{resource_exhausted} if `size` is over `max_bytes`.
void check_message_size(std::size_t size, std::size_t max_bytes);

}  // namespace foretick::server::transport
