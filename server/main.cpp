#include <exception>
#include <new>

#include "cli/command_line.hpp"
#include "cli/subcommands.hpp"
#include "output/log.hpp"
#include "output/standard_output.hpp"

int main(int argc, char** argv) {
  using namespace foretick::server;

  try {
    const ExitStatus status = run_command_line(
        argc, argv,
        {run_subcommand(), predict_subcommand(), describe_subcommand(), overlaps_subcommand(),
         verify_subcommand(), import_subcommand(), draw_subcommand(), serve_subcommand(),
         view_subcommand(), health_subcommand(), backup_subcommand()});
    flush_output();
    return static_cast<int>(status);
  } catch (const std::bad_alloc&) {
    log_error("out of memory");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return static_cast<int>(ExitStatus::refused);
}
