#pragma once

#include <string>

#include "foretick/error.hpp"

namespace foretick::test {

/// The message of the `Error` that `work` throws.
std::string refusal(const auto& work) {
  try {
    (void)work();
  } catch (const Error& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace foretick::test
