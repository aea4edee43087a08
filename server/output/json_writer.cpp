#include "output/json_writer.hpp"

#include <cmath>

#include "output/text.hpp"

namespace foretick::server {

JsonWriter& JsonWriter::key(std::string_view key) {
  writer_.text(key);
  return *this;
}

void JsonWriter::value(double number) {
  writer_.raw(std::isfinite(number) ? exact(number) : "null");
}

void JsonWriter::value(Vec2 vector) {
  list([&] {
    value(vector.x);
    value(vector.y);
  });
}

void JsonWriter::value(const std::string& text) { writer_.raw(json_string(text)); }

void JsonWriter::hand_over() {
  if (writer_.IsComplete()) {
    line_.text += '\n';
  }
  sink_(line_.text);
  line_.text.clear();
}

}  // namespace foretick::server
