#include "transport/call_form.hpp"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>

#include <charconv>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "transport/header_text.hpp"

namespace foretick::server::transport {
namespace {

bool allows_get(const google::protobuf::MethodDescriptor& method) {
  return method.options().idempotency_level() == google::protobuf::MethodOptions::NO_SIDE_EFFECTS &&
         !method.client_streaming() && !method.server_streaming();
}

std::string content_type_prefix(bool streams) {
  return streams ? "application/connect+" : "application/";
}

// The codec that `text` names after `prefix`.
Codec codec_named(std::string_view text, const std::string& prefix, const std::string& source) {
  if (text != prefix + "json" && text != prefix + "proto") {
    throw HttpError(
        415, Code::invalid_argument,
        source + " must be " + prefix + "json or " + prefix + "proto, not " + io::in_quotes(text));
  }
  return text.ends_with("json") ? Codec::json : Codec::proto;
}

void check_version(std::string_view given, std::string_view known) {
  if (!given.empty() && given != known) {
    throw CallError(Code::invalid_argument,
                    "this server speaks version 1 of Connect, not " + io::in_quotes(given));
  }
}

Instant deadline_after(std::string_view milliseconds) {
  if (milliseconds.empty()) {
    return never;
  }
  // A year will do for any longer time, which the clock might not hold.
  constexpr std::uint64_t year = 365ULL * 24 * 3600 * 1000;
  std::uint64_t count = 0;
  const char* const end = milliseconds.data() + milliseconds.size();
  if (milliseconds.size() > 10 || std::from_chars(milliseconds.data(), end, count).ptr != end) {
    throw CallError(Code::invalid_argument, "Connect-Timeout-Ms must be up to 10 digits, not " +
                                                io::in_quotes(milliseconds));
  }
  return Clock::now() + std::chrono::milliseconds(std::min(count, year));
}

CallForm form_of_get(std::string_view query) {
  check_version(query_value(query, "connect").value_or(""), "v1");
  CallForm form{
      .codec = codec_named(query_value(query, "encoding").value_or("json"), "", "encoding"),
      .compression = query_value(query, "compression").value_or(""),
      .message_in_url = query_value(query, "message").value_or("")};

  if (query_value(query, "base64") == "1") {
    form.message_in_url = io::from_base64(*form.message_in_url);
    if (!form.message_in_url) {
      throw CallError(Code::invalid_argument, "the URL's message is not base64");
    }
  }
  return form;
}

CallForm form_of_post(const RequestHead& head, bool streams) {
  check_version(head.field("connect-protocol-version"), "1");
  const std::string type = io::lower_case(trimmed(split_at(head.field("content-type"), ';').first));
  return {.codec = codec_named(type, content_type_prefix(streams), "Content-Type"),
          .streams = streams,
          .compression = io::lower_case(
              head.field(streams ? "connect-content-encoding" : "content-encoding"))};
}

}  // namespace

std::string CallForm::content_type() const {
  return content_type_prefix(streams) + (codec == Codec::json ? "json" : "proto");
}

std::string allowed_http_methods(const google::protobuf::MethodDescriptor& method) {
  return allows_get(method) ? "GET, POST" : "POST";
}

CallForm form_of(const RequestHead& head, const google::protobuf::MethodDescriptor& method) {
  const bool is_get = head.method == "GET" && allows_get(method);
  if (!is_get && head.method != "POST") {
    throw HttpError(405, Code::unimplemented,
                    method.name() + " is called with " + allowed_http_methods(method));
  }

  CallForm form = is_get
                      ? form_of_get(head.query)
                      : form_of_post(head, method.client_streaming() || method.server_streaming());
  form.deadline = deadline_after(head.field("connect-timeout-ms"));
  form.refusal = head.field("foretick-refusal");
  if (form.compression == "identity") {
    form.compression.clear();
  }
  return form;
}

}  // namespace foretick::server::transport
