// Keeps the DLL loaded until the process ends, since worker threads may still run its code.

#include <windows.h>

namespace {

const bool is_pinned = [] {
  HMODULE self = nullptr;
  return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                            reinterpret_cast<LPCWSTR>(&is_pinned), &self) != 0;
}();

}  // namespace
