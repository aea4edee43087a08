#include "foretick/wire/encoding.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "foretick/wire/wording.hpp"

namespace foretick::io {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's streams must have these names.

// Bytes, and then zeros without end. Unlike with rapidjson::MemoryStream, one can tell those from
// a zero in the content, and a file that holds only a byte order mark is seen to have one.
class ByteSource {
 public:
  using Ch = char;

  explicit ByteSource(std::string_view bytes) : bytes_(bytes) {
    bytes.copy(head_.data(), head_.size());
  }

  [[nodiscard]] const char* Peek4() const { return head_.data(); }
  char Take() { return ++taken_ <= bytes_.size() ? bytes_[taken_ - 1] : '\0'; }

  [[nodiscard]] bool is_past_end() const { return taken_ > bytes_.size(); }

 private:
  std::string_view bytes_;
  std::array<char, 4> head_{};
  std::size_t taken_ = 0;
};

struct TextSink {
  using Ch = char;

  void Put(char byte) { text += byte; }

  std::string text;
};

// NOLINTEND(readability-identifier-naming)

// In the order of rapidjson::UTFType.
constexpr std::array encoding_names{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};

}  // namespace

std::string to_utf8(std::string_view content) {
  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;

  ByteSource bytes(content);
  rapidjson::AutoUTFInputStream<unsigned, ByteSource> input(bytes);
  TextSink output;
  output.text.reserve(content.size());

  while (input.Peek() != 0) {
    if (!Transcoder::Transcode(input, output)) {
      refuse(line_and_column(output.text, output.text.size()),
             std::string("this is not ") + encoding_names.at(input.GetType()) +
                 " text; save the file as UTF-8");
    }
  }
  if (!bytes.is_past_end()) {
    refuse(line_and_column(output.text, output.text.size()),
           "a zero byte; this is not a text file");
  }
  return std::move(output.text);
}

std::optional<char32_t> take_character(std::string_view& text) {
  rapidjson::MemoryStream input(text.data(), text.size());
  unsigned code = 0;
  const bool is_valid = rapidjson::UTF8<>::Decode(input, &code);
  text.remove_prefix(is_valid ? input.Tell() : 1);
  return is_valid ? std::optional<char32_t>(code) : std::nullopt;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) {
      return false;
    }
  }
  return true;
}

std::optional<std::string> from_base64(std::string_view text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;

  std::string digits(text.substr(0, text.find_last_not_of('=') + 1));
  if (digits.size() % 4 == 1 || digits.find('=') != std::string::npos) {
    return std::nullopt;
  }
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');

  try {
    std::string bytes;
    std::copy_n(Decoder(digits.c_str()), digits.size() * 3 / 4, std::back_inserter(bytes));
    return bytes;
  } catch (const iterators::dataflow_exception&) {
    return std::nullopt;
  }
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
