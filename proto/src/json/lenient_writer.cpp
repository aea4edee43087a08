#include "json/lenient_writer.hpp"

#include "foretick/v1/shape.pb.h"
#include "foretick/wire/json_line.hpp"
#include "foretick/wire/wording.hpp"
#include "json/scalar.hpp"

namespace foretick::io::detail {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

void write_object(JsonLineWriter& json, const Message& message, const Message* defaults);

// RapidJSON's own digits are not always the shortest, and end a whole number with ".0".
void write_number(JsonLineWriter& json, double number) { json.raw(describe(number)); }

// "static" for MOTION_STATIC.
std::string word_of(const google::protobuf::EnumValueDescriptor& value) {
  return lower_case(value.name().substr(value.name().find('_') + 1));
}

void write_message(JsonLineWriter& json, const Message& message) {
  if (const auto* vector = dynamic_cast<const v1::Vec2*>(&message)) {
    json.StartArray();
    write_number(json, vector->x());
    write_number(json, vector->y());
    json.EndArray();
  } else {
    write_object(json, message, nullptr);
  }
}

[[noreturn]] void refuse_type(const Field& field) {
  refuse(field.name(), "cannot be written to a scene file");
}

void write_list(JsonLineWriter& json, const Message& message, const Field& field) {
  const auto& reflection = *message.GetReflection();
  if (field.is_map() ||
      (field.type() != Field::TYPE_MESSAGE && field.type() != Field::TYPE_STRING)) {
    refuse_type(field);
  }

  json.StartArray();
  for (int index = 0; index < reflection.FieldSize(message, &field); ++index) {
    if (field.type() == Field::TYPE_STRING) {
      json.text(reflection.GetRepeatedString(message, &field, index));
    } else {
      write_message(json, reflection.GetRepeatedMessage(message, &field, index));
    }
  }
  json.EndArray();
}

void write_single(JsonLineWriter& json, const Message& message, const Field& field) {
  const auto& reflection = *message.GetReflection();
  switch (field.type()) {
    case Field::TYPE_BOOL:
      json.Bool(reflection.GetBool(message, &field));
      break;
    case Field::TYPE_INT32:
      json.Int(reflection.GetInt32(message, &field));
      break;
    case Field::TYPE_UINT32:
      json.Uint(reflection.GetUInt32(message, &field));
      break;
    case Field::TYPE_INT64:
      json.Int64(reflection.GetInt64(message, &field));
      break;
    case Field::TYPE_UINT64:
      json.Uint64(reflection.GetUInt64(message, &field));
      break;
    case Field::TYPE_DOUBLE:
      write_number(json, reflection.GetDouble(message, &field));
      break;
    case Field::TYPE_STRING:
      json.text(reflection.GetString(message, &field));
      break;
    case Field::TYPE_ENUM:
      json.text(word_of(*reflection.GetEnum(message, &field)));
      break;
    case Field::TYPE_MESSAGE:
      write_message(json, reflection.GetMessage(message, &field));
      break;
    default:
      refuse_type(field);
  }
}

std::string value_text(const Message& message, const Field& field) {
  JsonLine line;
  JsonLineWriter json(line);
  (field.is_repeated() ? write_list : write_single)(json, message, field);
  return std::move(line.text);
}

bool is_as_in(const Message* defaults, const Field& field, const std::string& value) {
  return defaults != nullptr &&
         (field.is_repeated() || defaults->GetReflection()->HasField(*defaults, &field)) &&
         value_text(*defaults, field) == value;
}

void write_object(JsonLineWriter& json, const Message& message, const Message* defaults) {
  std::vector<const Field*> given;
  message.GetReflection()->ListFields(message, &given);

  json.StartObject();
  for (const Field* field : given) {
    const std::string value = value_text(message, *field);
    if (!is_as_in(defaults, *field, value)) {
      json.text(field->name());
      json.raw(value);
    }
  }
  json.EndObject();
}

}  // namespace

std::string write_json(const Message& message, const Message& defaults) {
  JsonLine line;
  JsonLineWriter json(line);
  write_object(json, message, &defaults);
  return std::move(line.text);
}

}  // namespace foretick::io::detail
