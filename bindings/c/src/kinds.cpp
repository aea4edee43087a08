#include "kinds.hpp"

#include <string>

#include "status.hpp"

namespace foretick::c {

std::size_t checked_size(ft_tag given, ft_tag own, std::string_view name, std::size_t least,
                         std::size_t alignment) {
  constexpr ft_tag size_bits = 0xffff;
  const std::size_t size = given & size_bits;

  if (kind_in(given) != kind_in(own) || size < least || size % alignment != 0) {
    refuse("", "lacks the tag of an " + std::string(name) + "; set it with FT_TAG");
  }
  if (size > (own & size_bits)) {
    refuse("", "is a larger " + std::string(name) + " than release " + ft_version() +
                   " knows; the program was built for a later one");
  }
  return size;
}

}  // namespace foretick::c
