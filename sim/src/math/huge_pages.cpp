#include "math/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace foretick::detail {

void advise_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = 2U << 20U;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr) {
    madvise(block, bytes - bytes % huge_page, MADV_HUGEPAGE);  // Only advice, so it may fail.
  }
}

}  // namespace foretick::detail
