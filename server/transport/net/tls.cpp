#include "transport/net/tls.hpp"

#include <tuple>

#include "foretick/wire/whole_file.hpp"
#include "transport/net/asio.hpp"

namespace foretick::server::transport {
namespace {

constexpr std::size_t max_pem_bytes = std::size_t{1} << 20U;

}  // namespace

TlsContext::TlsContext() : context_(std::make_shared<asio::ssl::context>(asio::ssl::context::tls)) {
  SSL_CTX_set_min_proto_version(context_->native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(context_->native_handle(), SSL_OP_NO_RENEGOTIATION);

  // Without this OpenSSL would ask on the terminal.
  context_->set_password_callback([](std::size_t /*room*/, auto /*purpose*/) { return ""; });
}

// Each file is read once, so it may be a pipe, and both ports are sure to get the same pair.
TlsContext::TlsContext(const TlsFiles& files) : TlsContext() {
  io::within_file(files.certificate, [&] {
    certificate_ = io::read_file(files.certificate, max_pem_bytes);
    use_certificate();
  });
  io::within_file(files.key, [&] {
    key_ = files.key == files.certificate ? certificate_ : io::read_file(files.key, max_pem_bytes);
    use_key();
  });
}

void TlsContext::use_certificate() {
  AsioError fault;
  std::ignore = context_->use_certificate_chain(asio::buffer(certificate_), fault);
  if (fault || SSL_CTX_get0_certificate(context_->native_handle()) == nullptr) {
    io::refuse("", "holds no usable PEM certificate (" + fault.message() + ')');
  }
}

void TlsContext::use_key() {
  AsioError fault;
  std::ignore = context_->use_private_key(asio::buffer(key_), asio::ssl::context::pem, fault);
  if (fault && ERR_GET_LIB(static_cast<unsigned long>(fault.value())) != ERR_LIB_X509) {
    io::refuse("", "holds no PEM private key without a passphrase");
  }
  if (fault || SSL_CTX_check_private_key(context_->native_handle()) != 1) {
    io::refuse("", "is not the certificate's key");
  }
}

}  // namespace foretick::server::transport
