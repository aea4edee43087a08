#pragma once

// Messages as the bytes that carry them.

#include <string>
#include <string_view>

#include "service/service.hpp"
#include "transport/size_limit.hpp"

namespace foretick::server::transport {

/// Fills an empty message. JSON is read leniently, and no bytes at all stand for `{}`. Throws
/// `Error` or `CallError` if they are malformed, or would take far more memory than the limit.
void decode(Codec codec, std::string_view bytes, SizeLimit limit,
            google::protobuf::Message& message);

/// JSON is canonical.
[[nodiscard]] Bytes encode(Codec codec, const google::protobuf::Message& message);

/// Throws `CallError` if the bytes are not gzip, or hold more than the limit.
[[nodiscard]] std::string gunzip(std::string_view bytes, SizeLimit limit);

}  // namespace foretick::server::transport
