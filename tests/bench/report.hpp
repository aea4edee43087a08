#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace foretick::bench {

/// How a row's figure comes from its two measurements, and which way is better.
enum class Figure {
  speedup,  ///< Baseline over measured: at least the target.
  cost,     ///< Measured over baseline: at most the target.
};

/// Evidence that both sides of a row did the same work.
struct Check {
  bool passed = false;
  std::string detail{};
};

struct PeerTime {
  std::string name{};
  double ms = 0;
};

struct Row {
  std::string name{};
  double measured = 0;
  std::string unit = "ms";
  std::string baseline_name{};
  double baseline = 0;
  std::string baseline_unit = "ms";
  Figure figure = Figure::speedup;
  std::optional<double> target{};
  Check check{};
  std::vector<PeerTime> peers{};  ///< Every other engine in the race, for the chart.

  [[nodiscard]] double ratio() const;

  /// True if there is no target. A row whose check failed meets none.
  [[nodiscard]] bool meets_target() const;
};

/// A number to three significant digits, or whole if it has more.
[[nodiscard]] std::string rounded(double value);

void print_table_heading(std::ostream& out);
void print_table_row(std::ostream& out, const Row& row);
void print_json(std::ostream& out, std::span<const Row> rows);

}  // namespace foretick::bench
