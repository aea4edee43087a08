#include "math/float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace foretick::detail {
namespace {

#if defined(__x86_64__) || defined(_M_X64)

constexpr std::uint64_t standard_mode = 0x1f80;
constexpr std::uint64_t status_flags = 0x3f;

std::uint64_t read_mode() { return _mm_getcsr() & ~status_flags; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }

#elif defined(__aarch64__)

constexpr std::uint64_t standard_mode = 0;

std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}

void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }

#elif defined(__wasm__)

// WebAssembly has only the standard mode.
constexpr std::uint64_t standard_mode = 0;

std::uint64_t read_mode() { return standard_mode; }
void write_mode(std::uint64_t /*mode*/) {}

#else
#error "Foretick supports x86-64, aarch64 and WebAssembly."
#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : host_mode_(read_mode()) {
  if (host_mode_ != standard_mode) {
    write_mode(standard_mode);
  }
}

StandardFloatMode::~StandardFloatMode() {
  if (host_mode_ != standard_mode) {
    write_mode(host_mode_);
  }
}

}  // namespace foretick::detail
