#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "foretick/error.hpp"
#include "foretick/snapshot.hpp"
#include "output/standard_output.hpp"

namespace foretick::server {
namespace {

void add_argument(CLI::App& parser, const Argument& argument) {
  if (argument.value.empty()) {
    parser
        .add_flag_callback(
            argument.name, [&argument] { argument.take(""); }, argument.help)
        ->group(argument.group);
    return;
  }

  const auto take_all = [&argument](const CLI::results_t& values) {
    try {
      std::for_each(values.begin(), values.end(), argument.take);
    } catch (const Error& error) {
      throw error.within(argument.name);
    }
    return true;
  };
  CLI::Option* option = parser.add_option(argument.name, take_all, argument.help);
  option->type_name(argument.value)->group(argument.group);
  option->required(argument.occurs == Occurs::once);
  if (argument.occurs == Occurs::repeatedly) {
    option->take_all();
  }
}

[[noreturn]] void refuse_usage(const CLI::App& parser, const std::string& reason) {
  const auto chosen = parser.get_subcommands();
  const std::string words = chosen.empty() ? "" : chosen.front()->get_name() + " ";
  throw Error(ErrorCode::invalid_argument, "", reason + "; see `foretick " + words + "--help`");
}

}  // namespace

ExitStatus run_command_line(int argc, const char* const* argv,
                            const std::vector<Subcommand>& subcommands) {
  CLI::App parser("Simulates 2D entities deterministically, and predicts where each will be.",
                  "foretick");
  parser.set_version_flag("--version", "foretick " FORETICK_VERSION ", simulation revision " +
                                           std::to_string(simulation_revision));
  parser.require_subcommand(0, 1);
  parser.get_formatter()->column_width(28);
  parser.footer("`foretick SUBCOMMAND --help` lists a subcommand's options.");

  for (const Subcommand& subcommand : subcommands) {
    CLI::App& child = *parser.add_subcommand(subcommand.name, subcommand.summary);
    child.footer("Example:\n  " + subcommand.example);
    for (const Argument& argument : subcommand.arguments) {
      add_argument(child, argument);
    }
  }

  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    parser.exit(request, text);
    print(text.str());
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    refuse_usage(parser, error.what());
  }

  for (const Subcommand& subcommand : subcommands) {
    if (parser.got_subcommand(subcommand.name)) {
      return subcommand.run();
    }
  }
  refuse_usage(parser, "a subcommand is required");
}

}  // namespace foretick::server
