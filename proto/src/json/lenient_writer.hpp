#pragma once

#include <string>

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace foretick::io::detail {

/// One line of ASCII that `read_json` reads back exactly, in the forms that people write. Fields
/// that are as in `defaults`, a message of the same type, are left out. Refuses maps and bytes.
[[nodiscard]] std::string write_json(const google::protobuf::Message& message,
                                     const google::protobuf::Message& defaults);

}  // namespace foretick::io::detail
