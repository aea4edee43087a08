#pragma once

#include <cstddef>
#include <string_view>

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace foretick::io {

/// Fills an empty message of any type from JSON, in one pass.
///
/// It reads protobuf's canonical JSON, except for the special forms of the well-known types, and
/// also the forms that people write: see "How a file is read" in docs/scenes.md. Throws
/// Error{invalid_argument}, whose field is the path to the value at fault or a line and column,
/// and then leaves the message partly filled. A list that is longer than both `max_entities` and
/// the default of that limit gets Error{limit_exceeded}, before the rest of it is read.
void read_json(std::string_view content, google::protobuf::Message& message,
               std::size_t max_entities = 0);

}  // namespace foretick::io
