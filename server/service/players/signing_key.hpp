#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace foretick::server {

/// What players' tokens are signed with. It comes from a random secret, so that no player can guess
/// at the operator's token, and from that token, so that changing it ends them all.
/// Safe from many threads.
class SigningKey {
 public:
  /// Reads the secret, if the data folder has one. Without a folder it lives in memory.
  SigningKey(const std::optional<std::filesystem::path>& data, std::string operator_token);

  /// Empty until a secret has been made.
  [[nodiscard]] std::string get() const;

  /// The secret is on disk when this returns. Throws `Error` or `CallError` if it cannot be.
  [[nodiscard]] std::string get_or_make();

 private:
  void adopt(const std::string& secret);

  std::optional<std::filesystem::path> file_;
  std::string operator_token_;
  std::string fault_;  // Why the file that is there cannot be used.

  std::mutex making_;
  mutable std::mutex mutex_;
  std::string key_;
};

}  // namespace foretick::server
