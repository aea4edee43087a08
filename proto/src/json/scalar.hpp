#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace foretick::io::detail {

/// A JSON value that is neither null, a list nor an object.
using Scalar = std::variant<bool, std::int64_t, std::uint64_t, double, std::string_view>;

/// A JSON number: an integer where one holds it exactly, and otherwise the nearest double.
[[nodiscard]] Scalar number_of(std::string_view digits);

/// The value as a message would quote it.
[[nodiscard]] std::string describe(const Scalar& value);

/// Sets a field that does not hold messages, or appends to it if it is repeated.
/// Throws Error{invalid_argument}, without a field, if the value does not suit its type.
void store_scalar(google::protobuf::Message& message,
                  const google::protobuf::FieldDescriptor& field, const Scalar& value);

}  // namespace foretick::io::detail
