#pragma once

// Subcommands describe themselves in these terms, which keeps CLI11 in one file.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace foretick::server {

enum class ExitStatus {
  success = 0,
  difference = 1,  ///< A check ran, and found one.
  refused = 2,     ///< Bad usage, bad input, an exceeded limit or a failed write.
};

enum class Occurs { optionally, once, repeatedly };

struct Argument {
  std::string name{};   ///< "--ticks", or "SCENE" for one that is given by position.
  std::string value{};  ///< What help calls its value. Empty for a flag.
  std::string help{};

  /// Called with each value. Throws `Error`, without a field, to refuse one.
  std::function<void(const std::string&)> take{};
  Occurs occurs = Occurs::optionally;
  std::string group = "Options";
};

struct Subcommand {
  std::string name{};
  std::string summary{};
  std::string example{};
  std::vector<Argument> arguments{};
  std::function<ExitStatus()> run{};
};

/// An argument without a value, which sets `target`.
[[nodiscard]] Argument flag(std::string name, std::string help, bool& target);

/// Each reads the whole of `text` as a decimal number, or throws Error{invalid_argument}.
[[nodiscard]] std::int64_t parse_whole(const std::string& text, std::int64_t low = 0,
                                       std::int64_t high = std::int64_t{1} << 52U);
[[nodiscard]] double parse_non_negative(const std::string& text);

/// An option that replaces the limit in `target`.
template <class Count>
[[nodiscard]] Argument limit(const std::string& name, const std::string& help, Count& target) {
  return {.name = name,
          .value = "N",
          .help = help + " (default " + std::to_string(target) + ")",
          .take = [&target](
                      const std::string& text) { target = static_cast<Count>(parse_whole(text)); },
          .group = "Limits"};
}

/// Runs the subcommand that the arguments name, or prints help. Throws `Error` for bad usage.
[[nodiscard]] ExitStatus run_command_line(int argc, const char* const* argv,
                                          const std::vector<Subcommand>& subcommands);

}  // namespace foretick::server
