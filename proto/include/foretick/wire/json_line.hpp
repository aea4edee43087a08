#pragma once

#include <rapidjson/prettywriter.h>

#include <string>
#include <string_view>

namespace foretick::io {

/// Where a `JsonLineWriter` writes. The owner may take text away at any time.
struct JsonLine {
  using Ch = char;

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's streams must have these names.
  void Put(char letter) {
    if (letter != '\n') {
      text += letter;
    } else if (text.ends_with(',')) {
      text += ' ';
    }
  }

  // RapidJSON 1.1.0 declares its own too late for its ASCII encoding to find.
  friend void PutUnsafe(JsonLine& line, char letter) { line.Put(letter); }

  static void Flush() {}
  // NOLINTEND(readability-identifier-naming)

  std::string text;
};

/// RapidJSON's writer, set to write one line with a space after each comma and colon. What is not
/// ASCII in a `String` is escaped.
class JsonLineWriter
    : public rapidjson::PrettyWriter<JsonLine, rapidjson::UTF8<>, rapidjson::ASCII<>> {
 public:
  explicit JsonLineWriter(JsonLine& line) : PrettyWriter(line) { SetIndent(' ', 0); }

  void text(std::string_view text) {
    String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  }

  /// A value that is JSON already.
  void raw(std::string_view json) { RawValue(json.data(), json.size(), rapidjson::kStringType); }
};

}  // namespace foretick::io
