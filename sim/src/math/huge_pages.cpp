#include "math/huge_pages.hpp"

#if defined(__linux__)
#include <sys/mman.h>

#include <memory>
#endif

namespace foretick::detail {

#if defined(__linux__)

void advise_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = 2U << 20U;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr) {
    madvise(block, bytes - bytes % huge_page, MADV_HUGEPAGE);  // Only advice, so it may fail.
  }
}

#else

// Windows and macOS give huge pages only to memory that was mapped for them, and WebAssembly has
// none.
void advise_huge_pages(void* /*block*/, std::size_t /*bytes*/) {}

#endif

}  // namespace foretick::detail
