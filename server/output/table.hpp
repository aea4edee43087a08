#pragma once

#include <string>
#include <vector>

namespace foretick::server {

enum class Align { left, right };

struct Column {
  std::string title{};
  Align align = Align::right;
};

/// Lines up cells for people. A column whose cells are all empty is left out.
class Table {
 public:
  explicit Table(std::vector<Column> columns);

  /// One cell for each column. Any text is safe: it is made printable.
  void add(std::vector<std::string> row);

  /// Empty if there are no rows.
  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] std::string line(const std::vector<std::string>& row) const;

  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;  // 0 while a column has no content.
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace foretick::server
