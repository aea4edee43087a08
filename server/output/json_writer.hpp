#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "foretick/types.hpp"
#include "foretick/wire/json_line.hpp"

namespace foretick::server {

/// Writes one JSON value and a line end, piece by piece, so a large one is never held whole.
class JsonWriter {
 public:
  explicit JsonWriter(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  /// Its value is to be written next.
  JsonWriter& key(std::string_view key);

  void value(bool truth) { writer_.Bool(truth); }
  void value(std::integral auto number) { writer_.raw(std::to_string(number)); }
  void value(double number);
  void value(Vec2 vector);
  void value(const std::string& text);
  void value(const char* text) = delete;  // It would be taken for `bool`.

  void member(std::string_view name, const auto& content) { key(name).value(content); }

  void object(const auto& write_members) {
    writer_.StartObject();
    write_members();
    writer_.EndObject();
    hand_over();
  }

  void list(const auto& write_elements) {
    writer_.StartArray();
    write_elements();
    writer_.EndArray();
    hand_over();
  }

  /// A list with an object for each element.
  void objects(const auto& elements, const auto& write_members) {
    list([&] {
      for (const auto& element : elements) {
        object([&] { write_members(element); });
      }
    });
  }

 private:
  void hand_over();

  std::function<void(std::string_view)> sink_;
  io::JsonLine line_;
  io::JsonLineWriter writer_{line_};
};

}  // namespace foretick::server
