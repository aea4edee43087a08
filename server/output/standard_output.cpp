#include "output/standard_output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "foretick/error.hpp"

namespace foretick::server {
namespace {

void check_written(bool succeeded) {
  if (!succeeded) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(ErrorCode::io_failure, "standard output", "cannot be written: " + cause);
  }
}

}  // namespace

void print(std::string_view text) {
  check_written(text.empty() || std::fwrite(text.data(), text.size(), 1, stdout) == 1);
}

void print_paragraph(std::string_view text) {
  print(text.empty() ? "" : "\n");
  print(text);
}

void flush_output() { check_written(std::fflush(stdout) == 0 && std::ferror(stdout) == 0); }

}  // namespace foretick::server
