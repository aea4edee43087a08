#include "service/players/signing_key.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/rand.h>
#include <unistd.h>

#include <array>

#include "foretick/wire/whole_file.hpp"
#include "output/log.hpp"
#include "output/sha256.hpp"
#include "service/status.hpp"
#include "store/files.hpp"

namespace foretick::server {
namespace {

constexpr std::size_t secret_digits = 64;

std::string random_secret() {
  std::array<unsigned char, secret_digits / 2> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) {
    throw CallError(Code::internal, "OpenSSL has no random numbers");
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// A second line lets damage be told from a new secret.
std::string file_content_for(const std::string& secret) {
  return secret + '\n' + sha256_text(secret) + '\n';
}

/// Empty if none has been made.
std::string read_secret(const std::filesystem::path& file) {
  const std::string content = std::filesystem::exists(file) ? io::read_file(file) : "";
  std::string secret = content.substr(0, secret_digits);
  if (!content.empty() && content != file_content_for(secret)) {
    throw Error(ErrorCode::damaged_data, "", "is damaged");
  }
  return secret;
}

void write_secret(const std::filesystem::path& file, const std::string& secret) {
  // The file that replaces this empty one keeps its permissions.
  const int empty = open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (empty < 0) {
    throw Error(ErrorCode::io_failure, "",
                "cannot be made: " + std::generic_category().message(errno));
  }
  close(empty);
  io::replace_file(file, file_content_for(secret));
}

}  // namespace

SigningKey::SigningKey(const std::optional<std::filesystem::path>& data, std::string operator_token)
    : operator_token_(std::move(operator_token)) {
  if (!data) {
    return;
  }
  file_ = player_secret_file(*data);
  try {
    if (const std::string secret = read_secret(*file_); !secret.empty()) {
      adopt(secret);
    }
  } catch (const std::exception& error) {
    fault_ = fmt::format(
        "{}: {}; no player's token works until it is restored, or removed, and "
        "the server is restarted",
        file_->string(), error.what());
    log_error(fault_);
  }
}

std::string SigningKey::get() const {
  const std::scoped_lock lock(mutex_);
  return key_;
}

std::string SigningKey::get_or_make() {
  if (!fault_.empty()) {
    throw CallError(Code::data_loss, fault_);
  }
  const std::scoped_lock lock(making_);
  if (get().empty()) {
    const std::string secret = random_secret();
    if (file_) {
      io::within_file(*file_, [&] { write_secret(*file_, secret); });
    }
    adopt(secret);
  }
  return get();
}

void SigningKey::adopt(const std::string& secret) {
  const std::scoped_lock lock(mutex_);
  key_ = sha256_text(secret + operator_token_);
}

}  // namespace foretick::server
