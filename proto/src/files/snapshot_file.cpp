// A snapshot file, with its numbers little-endian:
//
//   8 bytes   magic
//   4         format version
//   4         simulation revision
//   8         the payload's length
//   ...       the payload, a foretick.v1.Snapshot
//   4         CRC-32 of all that comes before
//
// Later formats may change only the payload, so any release can tell damage from a later format.

#include "foretick/wire/snapshot_file.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/wire_format_lite.h>
#include <zlib.h>

#include <algorithm>

#include "convert/snapshot.hpp"
#include "foretick/io/snapshot.hpp"
#include "foretick/wire/whole_file.hpp"

namespace foretick::io {
namespace {

// As in PNG, the first byte is not text and the line ends show a transfer that rewrote them.
constexpr std::string_view magic = "\211FTK\r\n\032\n";
constexpr std::uint32_t first_format = 1;
constexpr std::uint32_t format_with_joints = 2;
constexpr std::size_t header_size = 24;
constexpr std::size_t checksum_size = 4;

template <class Number>
void append_number(std::string& bytes, Number number) {
  for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
    bytes += static_cast<char>((number >> (8 * byte)) & 0xFFU);
  }
}

template <class Number>
Number take_number(std::string_view& bytes) {
  Number number = 0;
  for (std::size_t byte = 0; byte < sizeof(Number); ++byte) {
    number |= static_cast<Number>(static_cast<unsigned char>(bytes[byte])) << (8 * byte);
  }
  bytes.remove_prefix(sizeof(Number));
  return number;
}

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

[[noreturn]] void damaged(const std::string& reason) {
  throw Error(ErrorCode::damaged_data, "", "the snapshot " + reason);
}

void check_not_later(const char* what, std::uint32_t found, std::uint32_t latest) {
  if (found > latest) {
    damaged("is from a later release: it has " + std::string(what) + " " + std::to_string(found) +
            ", and this release reads up to " + std::to_string(latest));
  }
}

std::string_view checked_payload(std::string_view bytes) {
  if (!magic.starts_with(bytes.substr(0, magic.size()))) {
    damaged("is damaged at its start; was it copied as text?");
  }
  if (bytes.size() < header_size + checksum_size) {
    damaged("is cut short: it has only " + std::to_string(bytes.size()) + " bytes");
  }

  std::string_view rest = bytes.substr(magic.size());
  const auto version = take_number<std::uint32_t>(rest);
  const auto revision = take_number<std::uint32_t>(rest);
  const auto length = take_number<std::uint64_t>(rest);
  const std::string_view payload = rest.substr(0, rest.size() - checksum_size);
  if (payload.size() != length) {
    damaged(std::string(payload.size() < length ? "is cut short" : "is damaged") + ": it holds " +
            std::to_string(payload.size()) + " bytes of data, not " + std::to_string(length));
  }

  rest.remove_prefix(payload.size());
  if (take_number<std::uint32_t>(rest) != checksum(bytes.substr(0, header_size + length))) {
    damaged("is damaged: its checksum does not match");
  }

  check_not_later("format version", version, format_with_joints);
  check_not_later("simulation revision", revision, simulation_revision);
  return payload;
}

// With its maps in order, so that one snapshot always gives the same bytes.
void append_payload(std::string& bytes, const v1::Snapshot& message) {
  google::protobuf::io::StringOutputStream sink(&bytes);
  google::protobuf::io::CodedOutputStream stream(&sink);
  stream.SetSerializationDeterministic(true);
  message.SerializeToCodedStream(&stream);
}

// The earliest that holds all of it. Protobuf passes over the fields that it does not know, so only
// the version keeps an earlier release from opening a world without its joints.
std::uint32_t format_for(const v1::Snapshot& message) {
  const auto is_for_joint = [](const v1::Command& command) {
    return command.has_add_joint() || command.has_remove_joint() || command.has_set_joint();
  };
  return !message.joints().empty() || std::ranges::any_of(message.commands(), is_for_joint)
             ? format_with_joints
             : first_format;
}

void check_held(const std::string& things, std::size_t count, std::size_t limit) {
  if (count > limit) {
    throw Error(ErrorCode::limit_exceeded, "max_" + things,
                "the snapshot holds " + std::to_string(count) + " " + things +
                    ", and the limit is " + std::to_string(limit));
  }
}

}  // namespace

void check_snapshot_counts(std::string_view snapshot, const Limits& limits) {
  using Wire = google::protobuf::internal::WireFormatLite;

  const std::string_view payload = checked_payload(snapshot).substr(0, max_file_size);
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const std::uint8_t*>(payload.data()), static_cast<int>(payload.size()));
  std::size_t entities = 0;
  std::size_t joints = 0;
  for (auto tag = input.ReadTag(); Wire::SkipField(&input, tag); tag = input.ReadTag()) {
    entities += Wire::GetTagFieldNumber(tag) == v1::Snapshot::kEntitiesFieldNumber ? 1U : 0U;
    joints += Wire::GetTagFieldNumber(tag) == v1::Snapshot::kJointsFieldNumber ? 1U : 0U;
  }
  check_held("entities", entities, limits.max_entities);
  check_held("joints", joints, limits.max_joints);
}

std::string encode_snapshot(const Snapshot& snapshot) {
  const v1::Snapshot message = detail::to_message(snapshot);
  const std::uint64_t length = message.ByteSizeLong();
  if (header_size + length + checksum_size > max_file_size) {
    throw Error(ErrorCode::limit_exceeded, "", "the snapshot is larger than the limit of 2 GiB");
  }

  std::string bytes(magic);
  append_number(bytes, format_for(message));
  append_number(bytes, simulation_revision);
  append_number(bytes, length);
  append_payload(bytes, message);
  append_number(bytes, checksum(bytes));
  return bytes;
}

Snapshot decode_snapshot(std::string_view bytes) {
  const std::string_view payload = checked_payload(bytes);

  v1::Snapshot message;
  if (payload.size() > max_file_size ||
      !message.ParseFromArray(payload.data(), static_cast<int>(payload.size()))) {
    damaged("is damaged: its data cannot be decoded");
  }
  try {
    return detail::from_message(message);
  } catch (const Error& error) {
    damaged(std::string("is damaged: ") + error.what());
  }
}

bool is_snapshot(std::string_view bytes) {
  // Either end of the magic is enough, so that one bad byte is still reported as damage.
  const std::string_view start = bytes.substr(0, magic.size());
  return start.starts_with(magic.substr(0, 2)) || start.ends_with(magic.substr(2));
}

void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file) {
  within_file(file, [&] { replace_file(file, encode_snapshot(snapshot)); });
}

}  // namespace foretick::io
