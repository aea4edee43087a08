#include "transport/socket_frame.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <vector>

#include "foretick/wire/wording.hpp"
#include "transport/codes.hpp"

namespace foretick::server::transport {
namespace {

using Json = nlohmann::json;

// All but the message is parsed on the loop, so there must be little of it.
constexpr std::size_t max_wrapping_bytes = std::size_t{64} << 10U;

// JavaScript holds no larger one exactly.
constexpr std::uint64_t max_id = (std::uint64_t{1} << 53U) - 1;
constexpr std::uint64_t max_timeout_ms = 365ULL * 24 * 3600 * 1000;

// Where the first object inside the outermost one lies. Only a frame's message may be one.
std::optional<std::pair<std::size_t, std::size_t>> find_inner_object(std::string_view text) {
  std::size_t start = 0;
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (is_in_string) {
      at += letter == '\\' ? 1 : 0;
      is_in_string = letter != '"';
    } else if (letter == '"') {
      is_in_string = true;
    } else if (letter == '{' && ++depth == 2) {
      start = at;
    } else if (letter == '}' && --depth == 1) {
      return std::pair(start, at + 1 - start);
    }
  }
  return std::nullopt;
}

void require(bool holds, const std::string& key, const std::string& kind) {
  if (!holds) {
    io::refuse(key, "must be " + kind);
  }
}

std::uint64_t whole_number(const std::string& key, const Json& value, std::uint64_t most) {
  require(value.is_number_unsigned() && value.get<std::uint64_t>() <= most, key,
          fmt::format("a whole number from 0 to {}", most));
  return value.get<std::uint64_t>();
}

void take_member(const std::string& key, const Json& value, CallerFrame& frame) {
  if (key == "id") {
    frame.id = whole_number(key, value, max_id);
  } else if (key == "timeoutMs") {
    frame.timeout = std::chrono::milliseconds(whole_number(key, value, max_timeout_ms));
  } else if (key == "token" || key == "call") {
    require(value.is_string(), key, "text");
    (key == "token" ? frame.token : frame.call) = value.get<std::string>();
  } else if (key == "end" || key == "cancel") {
    require(value.is_boolean(), key, "true or false");
    (key == "end" ? frame.ends : frame.cancels) = value.get<bool>();
  } else if (key == "message") {
    require(value.is_object(), key, "an object");
  } else {
    const std::vector<std::string> keys{"token",     "id",  "call",  "message",
                                        "timeoutMs", "end", "cancel"};
    io::refuse("", "unknown key " + io::in_quotes(key) + "; " + io::suggestion(key, keys));
  }
}

CallerFrame parse_wrapping(const std::string& text) {
  if (text.size() > max_wrapping_bytes) {
    throw CallError(Code::resource_exhausted, "a frame may hold only 64 KiB besides its message");
  }
  const Json members = Json::parse(text, nullptr, false);
  if (!members.is_object()) {
    io::refuse("", "a frame must be one JSON object");
  }

  CallerFrame frame;
  for (const auto& [key, value] : members.items()) {
    take_member(key, value, frame);
  }
  if (frame.token ? members.size() > 1 : !members.contains("id")) {
    io::refuse("", "a frame must have an id, or else a token and nothing more");
  }
  if (frame.timeout && !frame.call) {
    io::refuse("timeoutMs", "belongs in the frame that opens a call");
  }
  return frame;
}

}  // namespace

CallerFrame parse_frame(std::string text) {
  const auto inner = find_inner_object(text);
  if (!inner) {
    return parse_wrapping(text);
  }
  const auto [start, size] = *inner;
  CallerFrame frame = parse_wrapping(text.substr(0, start) + "{}" + text.substr(start + size));
  text.erase(start + size).erase(0, start);
  frame.message = std::move(text);
  return frame;
}

std::string reply_frame(CallId id, std::string_view message) {
  return fmt::format(R"({{"id":{},"message":{}}})", id, message);
}

std::string end_frame(CallId id, const Status& status, const std::string* message) {
  if (status.code != Code::ok) {
    return fmt::format(R"({{"id":{},"end":true,"error":{}}})", id, error_json(status));
  }
  return message != nullptr ? fmt::format(R"({{"id":{},"message":{},"end":true}})", id, *message)
                            : fmt::format(R"({{"id":{},"end":true}})", id);
}

std::string failure_frame(const Status& status) {
  return fmt::format(R"({{"error":{}}})", error_json(status));
}

}  // namespace foretick::server::transport
