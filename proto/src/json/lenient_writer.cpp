#include "json/lenient_writer.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

#include "foretick/v1/shape.pb.h"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

std::string object_text(const Message& message, const Message* defaults);

std::string number_text(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::string string_text(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true);
}

// "static" for MOTION_STATIC.
std::string word_of(const google::protobuf::EnumValueDescriptor& value) {
  return lower_case(value.name().substr(value.name().find('_') + 1));
}

std::string message_text(const Message& message) {
  if (const auto* vector = dynamic_cast<const v1::Vec2*>(&message)) {
    return '[' + number_text(vector->x()) + ", " + number_text(vector->y()) + ']';
  }
  return object_text(message, nullptr);
}

[[noreturn]] void refuse_type(const Field& field) {
  refuse(field.name(), "cannot be written to a scene file");
}

std::string list_text(const Message& message, const Field& field) {
  const auto& reflection = *message.GetReflection();
  if (field.is_map() ||
      (field.type() != Field::TYPE_MESSAGE && field.type() != Field::TYPE_STRING)) {
    refuse_type(field);
  }

  std::string text = "[";
  for (int index = 0; index < reflection.FieldSize(message, &field); ++index) {
    text += index == 0 ? "" : ", ";
    text += field.type() == Field::TYPE_STRING
                ? string_text(reflection.GetRepeatedString(message, &field, index))
                : message_text(reflection.GetRepeatedMessage(message, &field, index));
  }
  return text + ']';
}

std::string value_text(const Message& message, const Field& field) {
  if (field.is_repeated()) {
    return list_text(message, field);
  }

  const auto& reflection = *message.GetReflection();
  switch (field.type()) {
    case Field::TYPE_BOOL:
      return reflection.GetBool(message, &field) ? "true" : "false";
    case Field::TYPE_INT32:
      return std::to_string(reflection.GetInt32(message, &field));
    case Field::TYPE_UINT32:
      return std::to_string(reflection.GetUInt32(message, &field));
    case Field::TYPE_INT64:
      return std::to_string(reflection.GetInt64(message, &field));
    case Field::TYPE_UINT64:
      return std::to_string(reflection.GetUInt64(message, &field));
    case Field::TYPE_DOUBLE:
      return number_text(reflection.GetDouble(message, &field));
    case Field::TYPE_STRING:
      return string_text(reflection.GetString(message, &field));
    case Field::TYPE_ENUM:
      return string_text(word_of(*reflection.GetEnum(message, &field)));
    case Field::TYPE_MESSAGE:
      return message_text(reflection.GetMessage(message, &field));
    default:
      refuse_type(field);
  }
}

bool is_as_in(const Message* defaults, const Field& field, const std::string& value) {
  return defaults != nullptr &&
         (field.is_repeated() || defaults->GetReflection()->HasField(*defaults, &field)) &&
         value_text(*defaults, field) == value;
}

std::string object_text(const Message& message, const Message* defaults) {
  std::vector<const Field*> given;
  message.GetReflection()->ListFields(message, &given);

  std::string members;
  for (const Field* field : given) {
    const std::string value = value_text(message, *field);
    if (!is_as_in(defaults, *field, value)) {
      members.append(members.empty() ? "\"" : ", \"").append(field->name()).append("\": ");
      members += value;
    }
  }
  return '{' + members + '}';
}

}  // namespace

std::string write_json(const Message& message, const Message& defaults) {
  return object_text(message, &defaults);
}

}  // namespace foretick::io::detail
