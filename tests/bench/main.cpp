#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "chart.hpp"
#include "suites/suites.hpp"
#include "workloads/crowds.hpp"

namespace foretick::bench {
namespace {

struct Suite {
  const char* name;
  const char* summary;
  void (*run)(const Run&);
  const char* part_of = nullptr;  ///< A suite that has all of its rows.
};

constexpr std::array suites{
    Suite{"step", "A step of gas, clusters, mixed and bullets, against the peers", step_suite},
    Suite{"pairs", "Finding overlapping boxes, against CGAL and plainer ways", pairs_suite},
    Suite{"pile", "A step of an awake heap, against the peers", pile_suite, "crowds"},
    Suite{"crowds", "The mean and slowest ticks of dense scenes and the heap, against the peers",
          crowds_suite},
    Suite{"statics", "What static tiles that nothing touches add to a step", statics_suite},
    Suite{"scale", "A million entities, the serial share, loading, and the slowest tick",
          scale_suite},
    Suite{"threads", "Two threads against one", threads_suite},
    Suite{"stop", "How soon a step that is told to stop does", stop_suite},
    Suite{"timeline", "Inputs against plain steps and Box2D, and memory", timeline_suite},
    Suite{"what-if", "Trying a plan, against copying and stepping", what_if_suite},
    Suite{"search", "Rollouts, against copying and stepping and against Box2D", search_suite},
    Suite{"game", "A what-if in the shooter, and characters on a large level", game_suite},
};

struct Request {
  std::vector<std::string> suites;
  Run run;
  bool json = false;
  bool stages = false;
  std::vector<std::filesystem::path> reports_to_chart;

  [[nodiscard]] bool names(const char* suite) const {
    return suites.empty() || std::ranges::count(suites, suite) > 0;
  }

  [[nodiscard]] bool runs(const Suite& suite) const {
    return names(suite.name) && (suite.part_of == nullptr || !names(suite.part_of));
  }
};

void declare_crowd_options(CLI::App& app, Request& request) {
  std::vector<std::string> cases{"gas", "pile"};
  for (const workloads::NamedCrowd& crowd : workloads::crowds) {
    cases.emplace_back(crowd.name);
  }

  app.add_option("--only", request.run.only, "The cases of crowds and threads, with commas between")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(cases));
  app.add_option("--max-ticks", request.run.max_ticks, "Time no more ticks of a crowd")
      ->check(CLI::PositiveNumber);
  app.add_flag("--shuffle", request.run.shuffle, "Give the crowds' entities their ids at random");
  app.add_flag("!--no-chipmunk", request.run.chipmunk, "Leave Chipmunk out of crowds and pile");
  app.add_flag("--stages", request.stages, "Print the stages of a crowd's mean and slowest ticks");
}

void declare_options(CLI::App& app, Request& request) {
  std::vector<std::string> names;
  std::string footer = "Suites:\n";
  for (const Suite& suite : suites) {
    names.emplace_back(suite.name);
    footer +=
        "  " + names.back() + std::string(10 - names.back().size(), ' ') + suite.summary + "\n";
  }
  app.footer(footer + "\nExits with 1 if two contenders did not do the same work.");

  app.add_option("suites", request.suites, "The suites to run (default: all)")
      ->check(CLI::IsMember(names));
  app.add_option("--rounds", request.run.rounds,
                 "The turns that each contender gets; a crowd is played up to 3 times")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_option("--max-entities", request.run.max_entities, "Leave out larger cases")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_flag("--json", request.json, "Print JSON, and the table on standard error");
  app.add_option("--chart", request.reports_to_chart, "Run nothing, and draw JSON reports as SVG")
      ->check(CLI::ExistingFile);
  declare_crowd_options(app, request);
}

int run_suites(Request request) {
  std::ostream& table = request.json ? std::cerr : std::cout;
  print_table_heading(table);

  request.run.stages = request.stages ? &table : nullptr;

  std::vector<Row> rows;
  request.run.report = [&](const Row& row) {
    print_table_row(table, row);
    rows.push_back(row);
  };

  for (const Suite& suite : suites) {
    if (request.runs(suite)) {
      suite.run(request.run);
    }
  }

  if (request.json) {
    print_json(std::cout, rows);
  }
  return std::ranges::all_of(rows, [](const Row& row) { return row.check.passed; }) ? 0 : 1;
}

int run_program(int argc, char** argv) {
  CLI::App app("Times Foretick beside its peers, in turns, and prints the ratios.");
  Request request;
  declare_options(app, request);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (!request.reports_to_chart.empty()) {
    print_chart(std::cout, request.reports_to_chart);
    return 0;
  }
#ifndef FORETICK_HAS_BOX2D
  std::cerr << "CMake did not find Box2D 3.2 or later, so the races go on without it.\n";
#endif
  return run_suites(request);
}

}  // namespace
}  // namespace foretick::bench

int main(int argc, char** argv) {
  try {
    return foretick::bench::run_program(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "foretick_bench: " << error.what() << '\n';
    return 2;
  }
}
