#pragma once

#include <string_view>

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace foretick::io::detail {

/// Fills an empty message of any type from JSON, in one pass.
///
/// It reads protobuf's canonical JSON, except for the special forms of the well-known types, and
/// also the forms that people write: see "How a file is read" in docs/scenes.md. Throws
/// Error{invalid_argument}, whose field is the path to the value at fault or a line and column,
/// and then leaves the message partly filled.
void read_json(std::string_view content, google::protobuf::Message& message);

}  // namespace foretick::io::detail
