#include "foretick/wire/wording.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace foretick::io {
namespace {

constexpr std::size_t longest_list = 30;

// Levenshtein's distance, one row at a time.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});

  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

std::string choices(std::span<const std::string> known) {
  std::string text = known.size() == 1 ? "expected " : "expected one of ";
  for (const std::string& word : known.first(std::min(known.size(), longest_list))) {
    text += (&word == known.data() ? "" : ", ") + shortened(word);
  }
  return known.size() > longest_list ? text + ", ..." : text;
}

}  // namespace

void refuse(std::string field, std::string reason) {
  throw Error(ErrorCode::invalid_argument, std::move(field), std::move(reason));
}

void refuse_excess(std::size_t limit, std::string_view things) {
  throw Error(ErrorCode::limit_exceeded, "",
              "has more than the limit of " + std::to_string(limit) + " " + std::string(things));
}

std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) {
    return std::string(text);
  }

  // Cut between characters, not inside one.
  while (limit > 0 && (static_cast<unsigned char>(text[limit]) & 0xC0U) == 0x80U) {
    --limit;
  }
  return std::string(text.substr(0, limit)) + "...";
}

std::string in_quotes(std::string_view text) { return '"' + shortened(text) + '"'; }

std::string indexed(std::string_view list, std::size_t index) {
  return std::string(list) + '[' + std::to_string(index) + ']';
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  if (known.empty()) {
    return "there are none here";
  }

  const std::string typed = lower_case(shortened(word));
  const auto distance = [&](const std::string& candidate) {
    return edit_distance(typed, lower_case(shortened(candidate)));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  const bool is_typo = distance(nearest) <= (typed.size() + 2) / 3 && typed.size() > 1;
  return is_typo ? "did you mean " + in_quotes(nearest) + "?" : choices(known);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lower;
}

}  // namespace foretick::io
