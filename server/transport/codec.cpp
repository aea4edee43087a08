#include "transport/codec.hpp"

#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wire_format_lite.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "foretick/wire/lenient_reader.hpp"

namespace foretick::server::transport {
namespace {

// An empty entity is two bytes on the wire and hundreds in memory, so size alone bounds too little.
constexpr std::size_t bytes_for_each_part = 16;
constexpr std::size_t parts_always_allowed = 1'000'000;

// Adds the messages and strings in `input` to `parts`. False where the parser would fail too.
bool count_wire_parts(google::protobuf::io::CodedInputStream& input,
                      const google::protobuf::Descriptor& type, std::size_t& parts) {
  using Wire = google::protobuf::internal::WireFormatLite;

  while (const std::uint32_t tag = input.ReadTag()) {
    const auto* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
    const bool delimited = Wire::GetTagWireType(tag) == Wire::WIRETYPE_LENGTH_DELIMITED;
    parts += delimited ? 1 : 0;
    if (!delimited || field == nullptr || field->message_type() == nullptr) {
      if (!Wire::SkipField(&input, tag)) {
        return false;
      }
      continue;
    }

    int size = 0;
    if (!input.ReadVarintSizeAsInt(&size)) {
      return false;
    }
    const auto [outer_limit, depth_left] = input.IncrementRecursionDepthAndPushLimit(size);
    if (depth_left < 0 || !count_wire_parts(input, *field->message_type(), parts) ||
        !input.DecrementRecursionDepthAndPopLimit(outer_limit)) {
      return false;
    }
  }
  return true;
}

std::size_t count_parts(Codec codec, std::string_view bytes,
                        const google::protobuf::Descriptor& type) {
  std::size_t parts = 0;
  if (codec == Codec::json) {
    for (const char letter : bytes) {
      parts += letter == '{' || letter == '[' ? 1 : 0;
    }
  } else {
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    count_wire_parts(input, type, parts);
  }
  return parts;
}

void check_parts(Codec codec, std::string_view bytes, std::size_t max_bytes,
                 const google::protobuf::Descriptor& type) {
  const std::size_t max_parts = std::max(max_bytes / bytes_for_each_part, parts_always_allowed);
  if (bytes.size() > max_parts && count_parts(codec, bytes, type) > max_parts) {
    throw CallError(Code::resource_exhausted,
                    fmt::format("the request has more than the limit of {} parts; send a snapshot "
                                "in place of a scene, or see --max-message-mib",
                                max_parts));
  }
}

}  // namespace

void decode(Codec codec, std::string_view bytes, SizeLimit limit,
            google::protobuf::Message& message) {
  limit.check(bytes.size());
  check_parts(codec, bytes, limit.bytes, *message.GetDescriptor());
  if (bytes.empty()) {
    return;
  }

  if (codec == Codec::json) {
    io::read_json(bytes, message);
  } else if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw CallError(Code::invalid_argument, "the request is not a " + message.GetTypeName());
  }
}

Bytes encode(Codec codec, const google::protobuf::Message& message) {
  std::string bytes;
  const bool written = codec == Codec::json
                           ? google::protobuf::util::MessageToJsonString(message, &bytes).ok()
                           : message.SerializeToString(&bytes);
  if (!written) {
    throw CallError(Code::internal, "a " + message.GetTypeName() + " could not be encoded");
  }
  return std::make_shared<const std::string>(std::move(bytes));
}

std::string gunzip(std::string_view bytes, SizeLimit limit) {
  constexpr int gzip_window = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));  // It is only read.
  stream.avail_in = static_cast<uInt>(bytes.size());

  std::string result;
  std::array<char, 16384> block{};
  int outcome = Z_OK;
  while (outcome == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    outcome = inflate(&stream, Z_NO_FLUSH);
    result.append(block.data(), block.size() - stream.avail_out);
    limit.check(result.size());
  }

  if (outcome != Z_STREAM_END || stream.avail_in != 0) {
    throw CallError(Code::invalid_argument, "the request is not one whole gzip stream");
  }
  return result;
}

}  // namespace foretick::server::transport
