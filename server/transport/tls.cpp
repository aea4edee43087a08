#include "transport/tls.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "files/whole_file.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::size_t max_pem_bytes = std::size_t{1} << 20U;

[[noreturn]] void refuse_pem(const std::string& fault) {
  const char* const reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  io::detail::refuse("", reason == nullptr ? fault : fault + " (" + reason + ')');
}

std::unique_ptr<BIO, int (*)(BIO*)> pem_reader(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free};
}

// Without this OpenSSL would ask on the terminal.
int no_passphrase(char* /*room*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

}  // namespace

TlsContext::TlsContext(bool for_server)
    : context_(SSL_CTX_new(for_server ? TLS_server_method() : TLS_client_method()), SSL_CTX_free) {
  if (!context_) {
    refuse_pem("TLS cannot be set up");
  }
  SSL_CTX_set_min_proto_version(native(), TLS1_2_VERSION);

  // HTTP's own framing tells when a request was cut short.
  SSL_CTX_set_options(native(), SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(native(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_RELEASE_BUFFERS);
}

// Each file is read once, so it may be a pipe, and both ports are sure to get the same pair.
TlsContext::TlsContext(const TlsFiles& files) : TlsContext(true) {
  io::detail::within_file(files.certificate, [&] {
    certificate_ = io::detail::read_file(files.certificate, max_pem_bytes);
    use_certificate();
  });
  io::detail::within_file(files.key, [&] {
    key_ = files.key == files.certificate ? certificate_
                                          : io::detail::read_file(files.key, max_pem_bytes);
    use_key();
  });
}

void TlsContext::use_certificate() {
  const auto reader = pem_reader(certificate_);
  const auto next = [&] {
    return std::unique_ptr<X509, void (*)(X509*)>(
        PEM_read_bio_X509(reader.get(), nullptr, no_passphrase, nullptr), X509_free);
  };

  const auto own = next();
  if (!own || SSL_CTX_use_certificate(native(), own.get()) != 1) {
    refuse_pem("holds no usable PEM certificate");
  }
  while (const auto issuer = next()) {
    if (SSL_CTX_add1_chain_cert(native(), issuer.get()) != 1) {
      refuse_pem("holds an issuer's certificate that cannot be used");
    }
  }
  ERR_clear_error();
}

void TlsContext::use_key() {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key(
      PEM_read_bio_PrivateKey(pem_reader(key_).get(), nullptr, no_passphrase, nullptr),
      EVP_PKEY_free);
  if (!key) {
    refuse_pem("holds no PEM private key without a passphrase");
  }
  if (SSL_CTX_use_PrivateKey(native(), key.get()) != 1 ||
      SSL_CTX_check_private_key(native()) != 1) {
    refuse_pem("is not the certificate's key");
  }
}

}  // namespace foretick::server::transport
