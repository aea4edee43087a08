#include "connect.hpp"

#include <curl/curl.h>

#include <exception>
#include <memory>

namespace platformer {
namespace {

/// A stream's message has a byte of flags in front, and then four of length.
constexpr std::size_t envelope_size = 5;
constexpr char end_of_stream = 2;

struct Receiver {
  std::function<void(std::string_view)> take;
  std::exception_ptr failure{};
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
  Receiver& receiver = *static_cast<Receiver*>(context);
  try {
    receiver.take({bytes, size});
    return size;
  } catch (...) {
    receiver.failure = std::current_exception();  // It must not pass through C.
    return 0;
  }
}

bool post(const Server& server, const std::string& method, const std::string& type,
          const std::string& body, Receiver receiver) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(nullptr, ("Content-Type: " + type).c_str()), curl_slist_free_all);
  const std::string url = server.url + "/foretick.v1.WorldService/" + method;

  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl.get(), CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_easy_setopt(curl.get(), CURLOPT_XOAUTH2_BEARER, server.token.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, body.data());
  curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &receiver);

  const CURLcode result = curl_easy_perform(curl.get());
  if (receiver.failure) {
    std::rethrow_exception(receiver.failure);
  }
  return result == CURLE_OK;
}

std::string enveloped(const std::string& message) {
  std::string bytes(1, '\0');
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    bytes += static_cast<char>(message.size() >> shift);
  }
  return bytes + message;
}

/// With its envelope.
std::size_t size_of_first(std::string_view bytes) {
  std::size_t size = 0;
  for (const char byte : bytes.substr(1, 4)) {
    size = size << 8U | static_cast<unsigned char>(byte);
  }
  return envelope_size + size;
}

}  // namespace

bool Server::call(const std::string& method, const std::string& request) const {
  return post(*this, method, "application/proto", request, {[](std::string_view /*reply*/) {}});
}

std::string Server::stream(const std::string& method, const std::string& request,
                           const std::function<void(std::string_view)>& take) const {
  std::string unread;
  std::string status;
  const auto take_bytes = [&](std::string_view bytes) {
    unread += bytes;
    while (unread.size() >= envelope_size && unread.size() >= size_of_first(unread)) {
      const std::string message =
          unread.substr(envelope_size, size_of_first(unread) - envelope_size);
      if (unread.front() == end_of_stream) {
        status = message;
      } else {
        take(message);
      }
      unread.erase(0, envelope_size + message.size());
    }
  };
  post(*this, method, "application/connect+proto", enveloped(request), {take_bytes});
  return status;
}

}  // namespace platformer
