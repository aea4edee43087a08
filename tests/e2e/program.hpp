#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace foretick::test {

using Json = nlohmann::json;

struct Outcome {
  int status = -1;  ///< -1 if a signal ended it.
  std::string output{};
  std::string errors{};
};

/// Runs the real program. Its standard output goes to `output_file`, if one is given.
Outcome run_program(std::vector<std::string> arguments, const std::string& output_file = "");

/// What the program prints with --json. Throws if it fails.
Json run_for_json(std::vector<std::string> arguments);

/// The path of a scene in examples/.
std::string example(const std::string& name);

}  // namespace foretick::test
