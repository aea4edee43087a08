#pragma once

// HTTP and Connect as a client writes and reads them.

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace foretick::server::transport {

inline const std::string call_prefix = "/foretick.v1.WorldService/";

/// Each of `fields` ends its own line.
inline std::string get(const std::string& target, const std::string& fields = "",
                       const std::string& host = "localhost:8080") {
  return "GET " + target + " HTTP/1.1\r\nHost: " + host + "\r\n" + fields + "\r\n";
}

inline std::string post_head(const std::string& call, const std::string& type,
                             const std::string& fields) {
  return "POST " + call_prefix + call +
         " HTTP/1.1\r\nHost: localhost:8080\r\nContent-Type: " + type + "\r\n" + fields + "\r\n";
}

inline std::string post(const std::string& call, const std::string& body,
                        const std::string& fields = "",
                        const std::string& type = "application/json") {
  return post_head(call, type, fields + "Content-Length: " + std::to_string(body.size()) + "\r\n") +
         body;
}

inline std::string enveloped(const std::string& message, char flags = 0) {
  const std::size_t size = message.size();
  return std::string{flags, static_cast<char>(size / 0x1000000), static_cast<char>(size / 0x10000),
                     static_cast<char>(size / 0x100), static_cast<char>(size)} +
         message;
}

inline std::string post_stream(const std::string& call, const std::string& body,
                               const std::string& fields = "") {
  return post(call, body, fields, "application/connect+json");
}

inline std::string chunked_stream_head(const std::string& call) {
  return post_head(call, "application/connect+json", "Transfer-Encoding: chunked\r\n");
}

inline std::string chunk(const std::string& bytes) {
  std::string size(16, '\0');
  size.resize(static_cast<std::size_t>(snprintf(size.data(), size.size(), "%zx", bytes.size())));
  return size + "\r\n" + bytes + "\r\n";
}

struct Response {
  int status = 0;
  std::map<std::string, std::string> fields{};
  std::string body{};
};

/// Takes one response from the front of `text`. Throws if it is not whole.
inline Response take_response(std::string& text) {
  const auto take = [&](std::size_t size, std::size_t skipped) {
    std::string front = text.substr(0, size);
    text = text.substr(size + skipped);
    return front;
  };
  const auto take_line = [&] {
    if (text.find("\r\n") == std::string::npos) {
      throw std::runtime_error("no whole response in: " + text);
    }
    return take(text.find("\r\n"), 2);
  };

  Response response{std::stoi(take_line().substr(9, 3))};
  for (std::string line = take_line(); !line.empty(); line = take_line()) {
    response.fields[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 2);
  }

  if (response.fields.contains("Transfer-Encoding")) {
    for (std::size_t size = 1; size > 0;) {
      size = std::stoul(take_line(), nullptr, 16);
      response.body += take(size, 2);
    }
  } else if (response.fields.contains("Content-Length")) {
    response.body = take(std::stoul(response.fields["Content-Length"]), 0);
  } else if (response.status != 100) {
    response.body = take(text.size(), 0);
  }
  return response;
}

inline std::vector<Response> responses_in(std::string text) {
  std::vector<Response> responses;
  while (!text.empty()) {
    responses.push_back(take_response(text));
  }
  return responses;
}

}  // namespace foretick::server::transport
