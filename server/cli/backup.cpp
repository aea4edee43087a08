#include "store/backup.hpp"

#include <memory>

#include "cli/subcommands.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::server {
namespace {

struct BackupRequest {
  std::filesystem::path data{};
  std::filesystem::path copy{};
};

Argument folder_argument(const std::string& name, const std::string& help,
                         std::filesystem::path& target) {
  const auto take = [&target](const std::string& text) {
    if (text.empty()) {
      io::refuse("", "must not be empty");
    }
    target = text;
  };
  return {name, "DIR", help, take, Occurs::once};
}

}  // namespace

Subcommand backup_subcommand() {
  const auto request = std::make_shared<BackupRequest>();
  return {.name = "backup",
          .summary = "Copy a server's data folder, even while it runs",
          .example = "foretick backup worlds backups/monday",
          .arguments = {folder_argument("DATA", "The server's --data", request->data),
                        folder_argument("COPY", "A new data folder", request->copy)},
          .run = [request] {
            back_up(request->data, request->copy);
            return ExitStatus::success;
          }};
}

}  // namespace foretick::server
