#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

namespace foretick::bench {

/// `foretick serve` on free ports of loopback, for as long as this lives.
class ServerProcess {
 public:
  /// With `data_parent`, the server stores its worlds in a new folder there, which goes with it.
  explicit ServerProcess(const std::optional<std::filesystem::path>& data_parent);
  ~ServerProcess();

  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;

  [[nodiscard]] const std::string& grpc_address() const { return grpc_address_; }
  [[nodiscard]] const std::string& http_address() const { return http_address_; }

  [[nodiscard]] double cpu_seconds() const;
  [[nodiscard]] double resident_mib() const;
  [[nodiscard]] long threads() const;
  [[nodiscard]] double stored_mib() const;

 private:
  void stop();

  std::optional<std::filesystem::path> data_;
  pid_t process_ = 0;
  std::string grpc_address_;
  std::string http_address_;
};

}  // namespace foretick::bench
