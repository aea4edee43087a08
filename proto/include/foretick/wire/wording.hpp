#pragma once

// The pieces that messages about bad input are made of.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "foretick/error.hpp"

namespace foretick::io {

/// Throws Error{invalid_argument}.
[[noreturn]] void refuse(std::string field, std::string reason);

/// Throws Error{limit_exceeded}: "has more than the limit of 100 cells".
[[noreturn]] void refuse_excess(std::size_t limit, std::string_view things);

/// `text`, or its start and "..." if it is longer than `limit` bytes.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t limit = 60);

/// The same, in double quotes.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// "list[index]"
[[nodiscard]] std::string indexed(std::string_view list, std::size_t index);

/// `did you mean "radius"?` if one of `known` is near `word`, or else a list of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> known);

[[nodiscard]] std::string lower_case(std::string_view text);

/// Runs `work`, and puts `parent` in front of the field of any `Error` that it throws.
template <class Work>
decltype(auto) within(std::string_view parent, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.within(std::string(parent));
  }
}

/// The same for a place that is no part of a path, such as `layer "Walls"`.
template <class Work>
decltype(auto) within_place(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(error.code(), error.field().empty() ? place : place + ": " + error.field(),
                error.reason());
  }
}

/// `convert` of each element. An `Error` gets the element's place in `list` put in front.
template <class Range, class Convert>
auto convert_each(std::string_view list, const Range& elements, const Convert& convert) {
  std::vector<decltype(convert(*elements.begin()))> results;
  results.reserve(static_cast<std::size_t>(elements.size()));
  for (const auto& element : elements) {
    try {
      results.push_back(convert(element));
    } catch (const Error& error) {
      throw error.within(indexed(list, results.size()));
    }
  }
  return results;
}

}  // namespace foretick::io
