#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "foretick/types.hpp"

namespace foretick::server {

/// Writes one JSON value and a line end, piece by piece, so a large one is never held whole.
class JsonWriter {
 public:
  explicit JsonWriter(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  /// `key` must need no escaping. Its value is to be written next.
  JsonWriter& key(std::string_view key);

  void value(bool truth) { write(truth ? "true" : "false"); }
  void value(std::integral auto number) { write(std::to_string(number)); }
  void value(double number);
  void value(Vec2 vector);
  void value(const std::string& text);
  void value(const char* text) = delete;  // It would be taken for `bool`.

  void member(std::string_view name, const auto& content) { key(name).value(content); }

  void object(const auto& write_members) {
    open("{");
    write_members();
    close("}");
  }

  void list(const auto& write_elements) {
    open("[");
    write_elements();
    close("]");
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
  void write(std::string_view token);
  void open(std::string_view bracket);
  void close(std::string_view bracket);

  std::function<void(std::string_view)> sink_;
  int depth_ = 0;
  bool needs_comma_ = false;
};

}  // namespace foretick::server
