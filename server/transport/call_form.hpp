#pragma once

#include <optional>
#include <string>

#include "transport/beast/request_parser.hpp"
#include "transport/codec.hpp"
#include "transport/instant.hpp"

namespace foretick::server::transport {

/// How a Connect call's messages travel, as its head tells.
struct CallForm {
  Codec codec = Codec::json;
  bool streams = false;  ///< Whether they come in envelopes.
  std::string compression{};
  std::optional<std::string> message_in_url{};
  Instant deadline = never;

  /// Why a proxy wants the call refused, if it does. It leaves the protocol's form of that to us.
  std::string refusal{};

  [[nodiscard]] std::string content_type() const;
};

/// "POST", or "GET, POST" for a call without side effects.
[[nodiscard]] std::string allowed_http_methods(const google::protobuf::MethodDescriptor& method);

/// Throws `CallError` if the head does not suit the method.
[[nodiscard]] CallForm form_of(const RequestHead& head,
                               const google::protobuf::MethodDescriptor& method);

}  // namespace foretick::server::transport
