#pragma once

#include <iconv.h>

#include <string>
#include <vector>

namespace foretick::test {

inline std::string encoded(std::string text, const char* encoding) {
  std::string bytes(4 * text.size(), '\0');
  char* input = text.data();
  char* output = bytes.data();
  std::size_t input_left = text.size();
  std::size_t output_left = bytes.size();

  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  return bytes.substr(0, bytes.size() - output_left);
}

/// UTF-8 text as editors may save it: in each encoding, marked or not, with each line end.
inline std::vector<std::string> saved_forms(const std::string& text) {
  std::vector<std::string> forms;
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    std::string lines;
    for (const char letter : text) {
      lines += letter == '\n' ? std::string(line_end) : std::string(1, letter);
    }
    for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
      forms.push_back(encoded(lines, encoding));
      forms.push_back(encoded("\uFEFF" + lines, encoding));
    }
  }
  return forms;
}

}  // namespace foretick::test
