#include "json/scalar.hpp"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "text/number.hpp"

namespace foretick::io::detail {
namespace {

using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

[[noreturn]] void expected(const std::string& what, const Scalar& value) {
  refuse("", "must be " + what + ", not " + describe(value));
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<Scalar> parse_scalar(std::string_view text) {
  if (const auto whole = to_number<std::uint64_t>(text)) {
    return *whole;
  }
  if (const auto negative = to_number<std::int64_t>(text); negative && *negative != 0) {
    return *negative;
  }
  return to_number<double>(text);
}

// A number in quotes becomes that number. Any other value stays as it is.
Scalar unquoted(const Scalar& value) {
  if (!std::holds_alternative<std::string_view>(value)) {
    return value;
  }

  std::string_view text = trimmed(std::get<std::string_view>(value));
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  return parse_scalar(text).value_or(value);
}

template <class Real>
Real to_real(const Scalar& value) {
  // Protobuf's own words. Whether a field may be infinite is for its reader to say, as in binary.
  if (const auto* text = std::get_if<std::string_view>(&value);
      text != nullptr && (*text == "Infinity" || *text == "-Infinity")) {
    constexpr Real infinity = std::numeric_limits<Real>::infinity();
    return text->starts_with('-') ? -infinity : infinity;
  }

  const Scalar number = unquoted(value);
  if (const auto* whole = std::get_if<std::uint64_t>(&number)) {
    return static_cast<Real>(*whole);
  }
  if (const auto* negative = std::get_if<std::int64_t>(&number)) {
    return static_cast<Real>(*negative);
  }
  const auto* real = std::get_if<double>(&number);
  if (real != nullptr && std::abs(*real) <= std::numeric_limits<Real>::max()) {
    return static_cast<Real>(*real);
  }
  expected(
      real != nullptr ? R"(a finite number, "Infinity" or "-Infinity")" : "a number, such as 1.5",
      value);
}

template <class Integer>
Integer to_integer(const Scalar& value) {
  Scalar number = unquoted(value);

  // From 2^53 on, a number that was written with a point or an exponent may have lost digits.
  const auto* real = std::get_if<double>(&number);
  if (real != nullptr && std::abs(*real) < 0x1p53 && std::floor(*real) == *real) {
    number = static_cast<std::int64_t>(*real);
  }

  const auto* with_sign = std::get_if<std::int64_t>(&number);
  if (with_sign != nullptr && std::in_range<Integer>(*with_sign)) {
    return static_cast<Integer>(*with_sign);
  }
  const auto* without_sign = std::get_if<std::uint64_t>(&number);
  if (without_sign != nullptr && std::in_range<Integer>(*without_sign)) {
    return static_cast<Integer>(*without_sign);
  }

  if (real != nullptr && std::floor(*real) != *real) {
    expected("a whole number", value);
  }
  expected("a whole number from " + std::to_string(std::numeric_limits<Integer>::min()) + " to " +
               std::to_string(std::numeric_limits<Integer>::max()) + ", in plain digits",
           value);
}

bool to_bool(const Scalar& value) {
  if (const auto* truth = std::get_if<bool>(&value)) {
    return *truth;
  }
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    const std::string word = lower_case(trimmed(*text));
    if (word == "true" || word == "false") {
      return word == "true";
    }
  }
  expected("true or false", value);
}

std::string to_string(const FieldDescriptor& field, const Scalar& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  if (text == nullptr) {
    expected("text in double quotes", value);
  }
  if (field.type() != FieldDescriptor::TYPE_BYTES) {
    return std::string(*text);
  }

  std::optional<std::string> bytes = from_base64(*text);
  if (!bytes) {
    expected("base64", value);
  }
  return std::move(*bytes);
}

// The length of what all an enum's names start with, when the first is PREFIX_UNSPECIFIED.
std::size_t prefix_length(const EnumDescriptor& type) {
  constexpr std::string_view suffix = "UNSPECIFIED";
  const std::string_view first = type.value(0)->name();
  return first.ends_with(suffix) ? first.size() - suffix.size() : 0;
}

int to_enum(const EnumDescriptor& type, const Scalar& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  const std::string word = text != nullptr ? lower_case(trimmed(*text)) : describe(value);
  const std::size_t prefix = prefix_length(type);

  std::vector<std::string> known;
  for (int index = 0; index < type.value_count(); ++index) {
    const int number = type.value(index)->number();
    const std::string name = lower_case(type.value(index)->name());
    std::string short_name = name.substr(std::min(prefix, name.size()));
    if (word == short_name || word == name || word == std::to_string(number)) {
      return number;
    }
    if (short_name != "unspecified") {
      known.push_back(std::move(short_name));
    }
  }
  refuse("", "unknown value " + describe(value) + "; " + suggestion(word, known));
}

}  // namespace

Scalar number_of(std::string_view digits) {
  if (const std::optional<Scalar> number = parse_scalar(digits)) {
    return *number;
  }

  // It is too near zero for a double, or too far.
  const std::size_t exponent = digits.find_first_of("eE");
  const bool is_tiny = exponent != std::string_view::npos
                           ? digits[exponent + 1] == '-'
                           : digits.starts_with("0.") || digits.starts_with("-0.");
  return std::copysign(is_tiny ? 0 : HUGE_VAL, digits.starts_with('-') ? -1 : 1);
}

std::string describe(const Scalar& value) {
  return std::visit(
      []<class Type>(Type held) -> std::string {
        if constexpr (std::is_same_v<Type, bool>) {
          return held ? "true" : "false";
        } else if constexpr (std::is_same_v<Type, std::string_view>) {
          return in_quotes(held);
        } else {
          std::array<char, 32> text{};
          return {text.data(), std::to_chars(text.data(), text.data() + text.size(), held).ptr};
        }
      },
      value);
}

void store_scalar(Message& message, const FieldDescriptor& field, const Scalar& value) {
  const auto store = [&](auto set, auto add, auto converted) {
    const auto method = field.is_repeated() ? add : set;
    (message.GetReflection()->*method)(&message, &field, std::move(converted));
  };

  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return store(&Reflection::SetDouble, &Reflection::AddDouble, to_real<double>(value));
    case FieldDescriptor::CPPTYPE_FLOAT:
      return store(&Reflection::SetFloat, &Reflection::AddFloat, to_real<float>(value));
    case FieldDescriptor::CPPTYPE_INT32:
      return store(&Reflection::SetInt32, &Reflection::AddInt32, to_integer<std::int32_t>(value));
    case FieldDescriptor::CPPTYPE_INT64:
      return store(&Reflection::SetInt64, &Reflection::AddInt64, to_integer<std::int64_t>(value));
    case FieldDescriptor::CPPTYPE_UINT32:
      return store(&Reflection::SetUInt32, &Reflection::AddUInt32,
                   to_integer<std::uint32_t>(value));
    case FieldDescriptor::CPPTYPE_UINT64:
      return store(&Reflection::SetUInt64, &Reflection::AddUInt64,
                   to_integer<std::uint64_t>(value));
    case FieldDescriptor::CPPTYPE_BOOL:
      return store(&Reflection::SetBool, &Reflection::AddBool, to_bool(value));
    case FieldDescriptor::CPPTYPE_STRING:
      return store(&Reflection::SetString, &Reflection::AddString, to_string(field, value));
    case FieldDescriptor::CPPTYPE_ENUM:
      return store(&Reflection::SetEnumValue, &Reflection::AddEnumValue,
                   to_enum(*field.enum_type(), value));
    case FieldDescriptor::CPPTYPE_MESSAGE:
      expected("an object", value);
  }
}

}  // namespace foretick::io::detail
