#pragma once

// A server with a fake service on free loopback ports, and clients for it.

#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "fake_service.hpp"
#include "foretick/error.hpp"
#include "http_text.hpp"
#include "scratch_folder.hpp"
#include "transport/net/client_connection.hpp"
#include "transport/server.hpp"

namespace foretick::server::transport {

inline const Address any_port{"127.0.0.1", 0};

inline Instant long_after_now() { return Clock::now() + std::chrono::seconds(60); }

struct LiveServer {
  FakeService service;
  Server server;

  explicit LiveServer(const TransportLimits& limits = {}, const AccessRules& access = {},
                      const std::optional<TlsFiles>& tls = {})
      : server({any_port, any_port, tls, access, limits}) {
    server.start(service);
  }

  [[nodiscard]] Address http() const { return server.http_address().value(); }
  [[nodiscard]] Address grpc() const { return server.grpc_address().value(); }

  bool has_begun(int calls) {
    return eventually([&] { return service.begun == calls; });
  }

  /// How the last of that many calls ended.
  Code end_of(int calls) {
    EXPECT_TRUE(eventually([&] { return service.ended == calls; }));
    return service.last_code;
  }
};

class RawClient {
 public:
  explicit RawClient(const Address& address, const std::string& bytes = "",
                     const TlsContext* tls = nullptr)
      : connection_(address, tls, long_after_now()) {
    send(bytes);
  }

  /// False if the server has closed.
  bool send(std::string_view bytes) { return connection_.send(bytes, long_after_now()); }

  /// It does not wait.
  bool has_answer() { return connection_.receive(Clock::now()) || !connection_.received().empty(); }

  /// All that has come once `mark` has, or once the server has closed.
  const std::string& until(const std::string& mark) {
    const Instant deadline = long_after_now();
    while (connection_.received().find(mark) == std::string::npos &&
           connection_.receive(deadline)) {
    }
    EXPECT_LT(Clock::now(), deadline) << "the server neither answered nor closed";
    return connection_.received();
  }

  const std::string& until_closed() { return until("what never comes"); }

 private:
  ClientConnection connection_;
};

/// Writes a new key and its own certificate for `localhost`, as NAME.key and NAME.crt.
inline TlsFiles make_certificate(const test::ScratchFolder& folder, const std::string& name) {
  EVP_PKEY* const key = EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256");
  X509* const certificate = X509_new();
  X509_NAME* const subject = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("localhost"), -1, -1, 0);
  X509_set_issuer_name(certificate, subject);
  X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
  X509_set_pubkey(certificate, key);
  X509_sign(certificate, key, EVP_sha256());

  TlsFiles files{folder.path(name + ".crt"), folder.path(name + ".key")};
  const auto open = [](const std::filesystem::path& file) {
    return std::unique_ptr<BIO, int (*)(BIO*)>(BIO_new_file(file.c_str(), "w"), BIO_free);
  };
  PEM_write_bio_X509(open(files.certificate).get(), certificate);
  PEM_write_bio_PrivateKey(open(files.key).get(), key, nullptr, nullptr, 0, nullptr, nullptr);
  X509_free(certificate);
  EVP_PKEY_free(key);
  return files;
}

/// The message of the `Error` that `work` throws, or nothing.
inline std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace foretick::server::transport
