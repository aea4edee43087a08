#include "plugin/plugin_file.hpp"

#ifdef __linux__

#include <link.h>

#include <cstring>
#include <optional>

#include "foretick/plugin.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

constexpr PluginStamp own_stamp;

template <class Struct>
std::optional<Struct> read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Struct)) {
    return std::nullopt;
  }
  Struct value{};
  std::memcpy(&value, bytes.data() + offset, sizeof(Struct));
  return value;
}

// The dynamic linker maps a file without looking at its length, and faults past its end.
void check_is_whole_library(std::string_view bytes) {
  const auto header = read_at<ElfW(Ehdr)>(bytes, 0);
  if (!header || !bytes.starts_with(ELFMAG) || header->e_type != ET_DYN) {
    refuse("", "is not a shared library");
  }
  if (header->e_shoff + std::size_t{header->e_shnum} * header->e_shentsize > bytes.size()) {
    refuse("", "is cut short");
  }
}

std::string engine_of(const PluginStamp& stamp) {
  const std::string_view release(stamp.release.data(), stamp.release.size());
  return "Foretick " + std::string(release.substr(0, release.find('\0'))) +
         ", simulation revision " + std::to_string(stamp.revision);
}

}  // namespace

void check_plugin_file(std::string_view bytes) {
  check_is_whole_library(bytes);
  const std::string_view mark(own_stamp.mark.data(), own_stamp.mark.size());
  const auto stamp = read_at<PluginStamp>(bytes, bytes.find(mark));
  if (!stamp) {
    refuse("", "is not a Foretick plug-in: none of its sources has FORETICK_PLUGIN");
  }
  if (engine_of(*stamp) != engine_of(own_stamp)) {
    refuse("", "was built for " + engine_of(*stamp) + ", but this is " + engine_of(own_stamp) +
                   "; build it again");
  }
  if (stamp->type_sizes != own_stamp.type_sizes) {
    refuse("",
           "was built with other headers or another C++ library than this program; build it "
           "again");
  }
}

}  // namespace foretick::io::detail

#endif
