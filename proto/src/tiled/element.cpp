#include "tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/whole_file.hpp"
#include "foretick/wire/wording.hpp"
#include "text/number.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::size_t max_elements = 4'000'000;
constexpr std::size_t max_depth = 64;
constexpr std::string_view spaces = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

}  // namespace

const Element* Element::child(std::string_view child_tag) const {
  const auto found = std::ranges::find(children, child_tag, &Element::tag);
  return found != children.end() ? &*found : nullptr;
}

std::string_view Element::text(std::string_view name) const {
  const auto found = attributes.find(name);
  return found != attributes.end() ? std::string_view(found->second) : "";
}

bool Element::is_true(std::string_view name) const {
  return text(name) == "1" || lower_case(text(name)) == "true";
}

double Element::number(std::string_view name, double otherwise) const {
  return has(name) ? within(name, [&] { return parse_number(text(name)); }) : otherwise;
}

std::int64_t Element::whole(std::string_view name, std::int64_t low, std::int64_t high) const {
  if (has(name)) {
    return within(name, [&] { return parse_whole(text(name), low, high); });
  }
  if (low > 0) {
    refuse(std::string(name), "is missing");
  }
  return 0;
}

void Element::add_attribute(const std::string& name, std::string value) {
  if (!attributes.emplace(name, std::move(value)).second) {
    refuse("",
           in_quotes(name) + " is given twice in " + (tag.empty() ? "the root" : in_quotes(tag)));
  }
}

void ElementCount::add_at(std::size_t depth) {
  if (depth >= max_depth) {
    refuse_excess(max_depth, "levels of nesting");
  }
  if (++count_ > max_elements) {
    refuse_excess(max_elements, "elements");
  }
}

Element read_document(const std::filesystem::path& file, std::string_view tag) {
  const std::string expected = "a Tiled " + std::string(tag);
  const std::string text = to_utf8(read_file(file, max_document_size));
  if (trimmed(text).empty()) {
    refuse("", "is empty; expected " + expected);
  }

  Element root = trimmed(text).starts_with('<') ? parse_xml(text) : parse_json(text);
  if (!root.tag.empty() && root.tag != tag) {
    refuse("", "is a " + in_quotes(root.tag) + ", not " + expected);
  }
  return root;
}

std::optional<double> number_in(std::string_view text) {
  const std::optional<double> number = detail::to_number<double>(trimmed(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

double parse_number(std::string_view text) {
  const std::optional<double> number = number_in(text);
  if (!number) {
    refuse("", "expected a number, not " + in_quotes(text));
  }
  return *number;
}

std::int64_t parse_whole(std::string_view text, std::int64_t low, std::int64_t high) {
  const double number = parse_number(text);
  if (number != std::floor(number) || number < static_cast<double>(low) ||
      number > static_cast<double>(high)) {
    refuse("", "must be a whole number from " + std::to_string(low) + " to " +
                   std::to_string(high) + ", not " + shortened(text));
  }
  return static_cast<std::int64_t>(number);
}

std::string_view take_word(std::string_view& list) {
  constexpr std::string_view dividers = ", \t\r\n";
  list.remove_prefix(std::min(list.find_first_not_of(dividers), list.size()));
  const std::string_view word = list.substr(0, list.find_first_of(dividers));
  list.remove_prefix(word.size());
  return word;
}

}  // namespace foretick::io::tiled
