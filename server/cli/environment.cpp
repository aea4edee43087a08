#include "cli/environment.hpp"

#include <cctype>
#include <cstdlib>
#include <memory>
#include <set>

#include "foretick/wire/wording.hpp"
#include "transport/header_text.hpp"

namespace foretick::server {
namespace {

std::string variable_for(const Argument& argument) {
  std::string name = "FORETICK_";
  for (const char letter : argument.name.substr(2)) {
    name += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return name;
}

bool parse_truth(const std::string& text) {
  const std::string word = io::lower_case(text);
  const bool truth = word == "1" || word == "true" || word == "yes" || word == "on";
  if (!truth && word != "0" && word != "false" && word != "no" && word != "off") {
    io::refuse("", "must be true or false, not " + io::in_quotes(text));
  }
  return truth;
}

void take_variable(const Argument& argument, const std::string& text) {
  if (argument.value.empty()) {
    if (parse_truth(text)) {
      argument.take("");
    }
  } else if (argument.occurs == Occurs::repeatedly) {
    for (std::string_view rest = text; !rest.empty();) {
      const auto [first, others] = transport::split_at(rest, ',');
      argument.take(std::string(transport::trimmed(first)));
      rest = others;
    }
  } else {
    argument.take(text);
  }
}

}  // namespace

std::optional<std::string> environment_value(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

Subcommand with_environment(Subcommand subcommand) {
  const auto given = std::make_shared<std::set<std::string>>();
  subcommand.run = [given, arguments = subcommand.arguments, run = subcommand.run] {
    for (const Argument& argument : arguments) {
      const std::string variable = variable_for(argument);
      const std::optional<std::string> text = environment_value(variable);
      if (text && !given->contains(argument.name)) {
        io::within_place(variable, [&] { take_variable(argument, *text); });
      }
    }
    return run();
  };

  for (Argument& argument : subcommand.arguments) {
    argument.take = [given, name = argument.name, take = argument.take](const std::string& text) {
      given->insert(name);
      take(text);
    };
  }
  return subcommand;
}

}  // namespace foretick::server
