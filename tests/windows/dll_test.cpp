#include <foretick/foretick.h>
#include <gtest/gtest.h>
#include <windows.h>

namespace {

constexpr const wchar_t* dll_name = L"foretick_c.dll";

template <class Function>
Function* find(HMODULE dll, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(dll, name)));
}

#define FIND(dll, function) find<decltype(function)>(dll, #function)

TEST(Dll, StaysLoadedOnceItIsFreed) {
  const HMODULE dll = LoadLibraryW(dll_name);
  ASSERT_NE(dll, nullptr);
  ASSERT_TRUE(FreeLibrary(dll));

  EXPECT_EQ(GetModuleHandleW(dll_name), dll);
}

TEST(Dll, RefusesPluginsAndSaysWhatToDo) {
  const HMODULE dll = LoadLibraryW(dll_name);
  ASSERT_NE(dll, nullptr);
  ft_rules* rules = nullptr;
  ASSERT_EQ(FIND(dll, ft_rules_create)(&rules), FT_OK);

  EXPECT_EQ(FIND(dll, ft_rules_load_plugin)(rules, "r\xC3\xA8gles.dll"), FT_INVALID_ARGUMENT);
  EXPECT_STREQ(FIND(dll, ft_error_message)(),
               "r\xC3\xA8gles.dll: plug-ins load only on Linux; link the rules into the program "
               "instead");
  FIND(dll, ft_free)(rules);
}

}  // namespace
