#pragma once

#include "foretick/stats.hpp"
#include "foretick/types.hpp"
#include "output/json_writer.hpp"

namespace foretick::server {

/// The work of a run's steps.
class RunStats {
 public:
  void add(const StepStats& step, double step_ms);

  /// Writes the member "stats" of the open object.
  void write(JsonWriter& json) const;

  /// Prints tables, after a blank line. Prints nothing if there was no step.
  void print_tables() const;

 private:
  Tick ticks_ = 0;
  double step_ms_ = 0;
  double slowest_step_ms_ = 0;
  StepStats total_;  // Its levels are the last step's.
};

}  // namespace foretick::server
