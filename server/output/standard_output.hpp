#pragma once

#include <string_view>

namespace foretick::server {

// Each throws Error{io_failure} when standard output cannot be written.

void print(std::string_view text);

/// Prints a blank line and `text`, unless `text` is empty.
void print_paragraph(std::string_view text);

void flush_output();

}  // namespace foretick::server
