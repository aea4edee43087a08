#pragma once

#include <memory>
#include <string>

#include "transport/transport_options.hpp"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming): Asio names it.
}  // namespace boost::asio::ssl

namespace foretick::server::transport {

/// What one side of TLS 1.2 or 1.3 needs.
class TlsContext {
 public:
  /// A server's. Throws `Error`, which names the file, unless the two make a usable pair.
  explicit TlsContext(const TlsFiles& files);

  /// A client's that believes any server, and so must carry nothing secret.
  [[nodiscard]] static TlsContext unverified_client() { return {}; }

  [[nodiscard]] boost::asio::ssl::context& context() const { return *context_; }
  [[nodiscard]] bool is_server() const { return !key_.empty(); }

  /// As PEM.
  [[nodiscard]] const std::string& certificate() const { return certificate_; }
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  TlsContext();

  void use_certificate();
  void use_key();

  std::shared_ptr<boost::asio::ssl::context> context_;
  std::string certificate_;
  std::string key_;
};

}  // namespace foretick::server::transport
