#include "kinds.hpp"

#include <cstdint>
#include <string>

#include "status.hpp"

namespace foretick::c {
namespace {

constexpr ft_tag size_bits = 0x7fff;
constexpr ft_tag in_answer = 0x8000;

}  // namespace

ft_tag answer_tag(ft_tag own, const void* address) {
  const auto place =
      static_cast<ft_tag>(reinterpret_cast<std::uintptr_t>(address) / sizeof(ft_tag));
  return (own & ~size_bits) | in_answer | (place & size_bits);
}

std::size_t checked_size(ft_tag given, ft_tag own, std::string_view name, std::size_t least,
                         std::size_t alignment) {
  const std::size_t size = given & size_bits;
  const auto kind = [&] { return std::string(name); };

  if (kind_in(given) == kind_in(own) && (given & in_answer) != 0) {
    refuse("", "was copied from an answer; set its struct_tag to FT_TAG(" + kind() + ") again");
  }
  if (kind_in(given) != kind_in(own) || size < least || size % alignment != 0) {
    refuse("", "lacks the tag of an ft_" + kind() + ", which FT, FT_INIT and FT_BUFFER give");
  }
  if (size > (own & size_bits)) {
    refuse("", "is a larger ft_" + kind() + " than release " + ft_version() +
                   " knows; the program was built for a later one");
  }
  return size;
}

}  // namespace foretick::c
