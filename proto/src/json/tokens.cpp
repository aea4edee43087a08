#include "json/tokens.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

constexpr std::size_t max_nesting = 256;  // The parser recurses.

// RapidJSON asks for these names, and calls them through templates.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

// The parser ends a comment only at a line feed, which old Macintosh files lack.
struct AnyLineEnds : rapidjson::MemoryStream {
  using MemoryStream::MemoryStream;

  char Take() {
    const char letter = MemoryStream::Take();
    return letter == '\r' ? '\n' : letter;
  }
};

class Relay : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Relay> {
 public:
  using Size = rapidjson::SizeType;

  explicit Relay(TokenHandler& handler) : handler_(handler) {}

  bool Null() { return pass(&TokenHandler::null); }
  bool Bool(bool value) { return pass(&TokenHandler::boolean, value); }

  bool RawNumber(const char* digits, Size size, bool /*copy*/) {
    return pass(&TokenHandler::number, std::string_view(digits, size));
  }

  bool String(const char* text, Size size, bool /*copy*/) {
    return pass_text(&TokenHandler::string, {text, size});
  }

  bool Key(const char* text, Size size, bool /*copy*/) {
    return pass_text(&TokenHandler::key, {text, size});
  }

  bool StartObject() { return nest(&TokenHandler::begin_object); }
  bool StartArray() { return nest(&TokenHandler::begin_list); }
  bool EndObject(Size /*members*/) { return unnest(&TokenHandler::end_object); }
  bool EndArray(Size /*elements*/) { return unnest(&TokenHandler::end_list); }

 private:
  template <class Method, class... Arguments>
  bool pass(Method method, Arguments... arguments) {
    (handler_.*method)(arguments...);
    return true;
  }

  // The parser lets the second half of a surrogate pair through alone. Only this stops it.
  bool pass_text(void (TokenHandler::*method)(std::string_view), std::string_view text) {
    return is_utf8(text) && pass(method, text);
  }

  bool nest(void (TokenHandler::*method)()) {
    if (++depth_ > max_nesting) {
      refuse_excess(max_nesting, "levels of nesting");
    }
    return pass(method);
  }

  bool unnest(void (TokenHandler::*method)()) {
    --depth_;
    return pass(method);
  }

  TokenHandler& handler_;
  std::size_t depth_ = 0;
};

// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

// `rest` is the text from the fault on.
const char* reason_for(rapidjson::ParseErrorCode code, std::string_view rest) {
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return "expected nothing more after the closing bracket";
    case rapidjson::kParseErrorObjectMissName:
      return "expected a key in straight double quotes, or }";
    case rapidjson::kParseErrorObjectMissColon:
      return "expected a colon after the key";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "expected a comma or }";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "expected a comma or ]";
    case rapidjson::kParseErrorStringMissQuotationMark:
      return "expected a closing quote";
    case rapidjson::kParseErrorStringEscapeInvalid:
      return rest.starts_with('\\') ? R"(unknown escape; a backslash is written \\)"
                                    : R"(a quote is not closed; in text, a line end is \n, )"
                                      R"(a tab \t, and any other control character \u00XX)";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
      return R"(expected four hexadecimal digits after \u; a backslash is written \\)";
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorTermination:
      return R"(a \u escape gives only half of a surrogate pair)";
    case rapidjson::kParseErrorNumberTooBig:
      return "this number is too large";
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
      return "expected a digit";
    case rapidjson::kParseErrorUnspecificSyntaxError:
      return rest.starts_with("/*") ? "this comment is never closed with */"
                                    : "a comment starts with // or /*";
    default:
      return "expected a value (text needs straight double quotes, as does Infinity; NaN is not "
             "allowed)";
  }
}

std::string message_for(rapidjson::ParseErrorCode code, std::string_view rest) {
  std::string reason = reason_for(code, rest);
  if (rest.empty()) {
    return "the text ends too early; " + reason;
  }
  if (!reason.starts_with("expected")) {
    return reason;
  }
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:]}", 1));
  return "unexpected '" + shortened(word, 20) + "'; " + reason;
}

// The parser blames the end of the text for a comment that is never closed.
std::size_t offset_of(const rapidjson::ParseResult& fault, std::string_view text) {
  if (fault.Code() != rapidjson::kParseErrorUnspecificSyntaxError || fault.Offset() < text.size()) {
    return fault.Offset();
  }
  const std::size_t closed = text.rfind("*/");
  return std::min(text.find("/*", closed != std::string_view::npos ? closed : 0), text.size());
}

}  // namespace

void read_tokens(std::string_view text, TokenHandler& handler) {
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag;
  AnyLineEnds input(text.data(), text.size());
  Relay relay(handler);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(input, relay);

  if (result.Code() == rapidjson::kParseErrorDocumentEmpty) {
    refuse("", "is empty; expected a JSON object");
  }
  if (result.IsError()) {
    const std::string path = handler.path();
    const std::size_t offset = offset_of(result, text);
    refuse(line_and_column(text, offset) + (path.empty() ? "" : ", in " + path),
           message_for(result.Code(), text.substr(offset)));
  }
}

}  // namespace foretick::io::detail
