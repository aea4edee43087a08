#include "output/json_writer.hpp"

#include <cmath>

#include "output/text.hpp"

namespace foretick::server {

JsonWriter& JsonWriter::key(std::string_view key) {
  write("\"");
  sink_(key);
  sink_("\": ");
  needs_comma_ = false;
  return *this;
}

void JsonWriter::value(double number) { write(std::isfinite(number) ? exact(number) : "null"); }

void JsonWriter::value(Vec2 vector) {
  list([&] {
    value(vector.x);
    value(vector.y);
  });
}

void JsonWriter::value(const std::string& text) { write(json_string(text)); }

void JsonWriter::write(std::string_view token) {
  if (needs_comma_) {
    sink_(", ");
  }
  sink_(token);
  needs_comma_ = true;
}

void JsonWriter::open(std::string_view bracket) {
  write(bracket);
  needs_comma_ = false;
  ++depth_;
}

void JsonWriter::close(std::string_view bracket) {
  sink_(bracket);
  needs_comma_ = true;
  if (--depth_ == 0) {
    sink_("\n");
  }
}

}  // namespace foretick::server
