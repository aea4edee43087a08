#include "foretick/wire/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "foretick/wire/wording.hpp"

namespace foretick::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// JSON and XML start with an ASCII character, so without a mark the zero bytes tell the encoding.
const char* encoding_of(std::string_view content) {
  if (content.starts_with("\0\0"sv)) {
    return "UTF-32BE";
  }
  if (content.size() >= 4 && content.substr(2, 2) == "\0\0"sv) {
    return "UTF-32LE";
  }
  if (content.starts_with("\xFE\xFF") || content.starts_with('\0')) {
    return "UTF-16BE";
  }
  if (content.starts_with("\xFF\xFE") || (content.size() >= 2 && content[1] == '\0')) {
    return "UTF-16LE";
  }
  return "UTF-8";
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80U; });
}

struct Transcoded {
  std::string text;  // As far as the input was valid.
  bool complete = false;
};

Transcoded transcode(std::string_view content, const char* encoding) {
  if (encoding == "UTF-8"sv && is_ascii(content)) {
    return {std::string(content), true};
  }

  std::string text(content.size() + content.size() / 2, '\0');
  char* input = const_cast<char*>(content.data());  // iconv only reads it.
  char* output = text.data();
  std::size_t input_left = content.size();
  std::size_t output_left = text.size();

  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    refuse("", std::string("this system cannot read ") + encoding + "; save the file as UTF-8");
  }
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);

  text.resize(text.size() - output_left);
  return {std::move(text), input_left == 0};
}

std::size_t base64_digit(char letter) {
  constexpr std::string_view standard =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  if (letter == '-' || letter == '_') {
    return letter == '-' ? 62 : 63;
  }
  return standard.find(letter);
}

}  // namespace

std::string to_utf8(std::string_view content) {
  const char* encoding = encoding_of(content);
  auto [text, complete] = transcode(content, encoding);
  if (text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }

  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    refuse(line_and_column(text, zero), "a zero byte; this is not a text file");
  }
  if (!complete) {
    refuse(line_and_column(text, text.size()),
           std::string("this is not ") + encoding + " text; save the file as UTF-8");
  }
  return text;
}

bool is_utf8(std::string_view text) { return is_ascii(text) || transcode(text, "UTF-8").complete; }

std::optional<std::string> from_base64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('=') + 1);
  if (text.size() % 4 == 1) {
    return std::nullopt;
  }

  std::string bytes;
  std::size_t bits = 0;
  unsigned bit_count = 0;
  for (const char letter : text) {
    const std::size_t digit = base64_digit(letter);
    if (digit == std::string_view::npos) {
      return std::nullopt;
    }
    bits = (bits << 6U) | digit;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes += static_cast<char>((bits >> bit_count) & 0xFFU);
    }
  }
  return bytes;
}

std::string line_and_column(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
      ++line;
      column = 1;
    } else if ((static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U) {
      ++column;
    }
  }
  return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

}  // namespace foretick::io
