#include "output/table.hpp"

#include <algorithm>
#include <utility>

#include "output/text.hpp"

namespace foretick::server {
namespace {

// Counts the characters of UTF-8 text.
std::size_t width_of(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

// One very long name overflows its own row, and does not widen all the others.
constexpr std::size_t max_width = 40;

}  // namespace

Table::Table(std::vector<Column> columns)
    : columns_(std::move(columns)), widths_(columns_.size()) {}

void Table::add(std::vector<std::string> row) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::string& cell = row.at(column);
    if (!cell.empty()) {
      cell = printable(cell);
      widths_[column] = std::max(
          {widths_[column], columns_[column].title.size(), std::min(width_of(cell), max_width)});
    }
  }
  rows_.push_back(std::move(row));
}

std::string Table::text() const {
  if (rows_.empty()) {
    return "";
  }

  std::vector<std::string> titles(columns_.size());
  std::ranges::transform(columns_, titles.begin(), &Column::title);

  std::string text = line(titles);
  for (const auto& row : rows_) {
    text += line(row);
  }
  return text;
}

std::string Table::line(const std::vector<std::string>& row) const {
  std::string text;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (const std::size_t width = widths_[column]; width > 0) {
      const std::string padding(width - std::min(width, width_of(row[column])), ' ');
      text += columns_[column].align == Align::left ? row[column] + padding : padding + row[column];
      text += "  ";
    }
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text + '\n';
}

}  // namespace foretick::server
