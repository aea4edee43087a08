#include "report.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace foretick::bench {
namespace {

using Cells = std::array<std::string, 8>;

void print_cells(std::ostream& out, const Cells& cells) {
  // Negative widths align left.
  constexpr std::array widths{-42, 10, 10, -26, 7, -8, -7, 0};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    out << (i == 0 ? "" : "  ") << (widths[i] < 0 ? std::left : std::right)
        << std::setw(std::abs(widths[i])) << cells[i];
  }
  out << '\n' << std::flush;
}

std::string target_text(const Row& row) {
  if (!row.target) {
    return "";
  }
  return (row.figure == Figure::speedup ? ">= " : "<= ") + rounded(*row.target);
}

std::string verdict(const Row& row) {
  if (!row.check.passed) {
    return "INVALID";
  }
  if (!row.target) {
    return "";
  }
  return row.meets_target() ? "met" : "SHORT";
}

nlohmann::ordered_json as_json(const Row& row) {
  nlohmann::ordered_json json{
      {"name", row.name},
      {"measured", {{"value", row.measured}, {"unit", row.unit}}},
      {"baseline",
       {{"name", row.baseline_name}, {"value", row.baseline}, {"unit", row.baseline_unit}}},
      {"figure", row.figure == Figure::speedup ? "speedup" : "cost"},
      {"ratio", row.ratio()},
      {"check", {{"passed", row.check.passed}, {"detail", row.check.detail}}}};

  if (row.target) {
    json["target"] = *row.target;
    json["met"] = row.meets_target();
  }
  for (const PeerTime& peer : row.peers) {
    json["peers"].push_back({{"name", peer.name}, {"ms", peer.ms}});
  }
  return json;
}

}  // namespace

double Row::ratio() const {
  return figure == Figure::speedup ? baseline / measured : measured / baseline;
}

bool Row::meets_target() const {
  if (!target) {
    return true;
  }
  return check.passed && (figure == Figure::speedup ? ratio() >= *target : ratio() <= *target);
}

std::string rounded(double value) {
  std::ostringstream text;
  if (std::abs(value) >= 100) {
    text << std::llround(value);
  } else {
    text << std::setprecision(3) << value;
  }
  return text.str();
}

void print_table_heading(std::ostream& out) {
  print_cells(out, {"case", "measured", "baseline", "", "ratio", "target", "", "same work"});
}

void print_table_row(std::ostream& out, const Row& row) {
  print_cells(out, {row.name, rounded(row.measured) + " " + row.unit,
                    rounded(row.baseline) + " " + row.baseline_unit, row.baseline_name,
                    rounded(row.ratio()), target_text(row), verdict(row), row.check.detail});
}

void print_json(std::ostream& out, std::span<const Row> rows) {
  auto list = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    list.push_back(as_json(row));
  }
  out << nlohmann::ordered_json{{"rows", list}}.dump(2) << '\n';
}

}  // namespace foretick::bench
