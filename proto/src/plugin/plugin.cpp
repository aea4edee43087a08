#include "foretick/io/plugin.hpp"

#include "foretick/wire/whole_file.hpp"

#ifdef __linux__

#include <dlfcn.h>

#include "plugin/plugin_file.hpp"

namespace foretick::io {
namespace {

/// A plug-in finds the engine among the process's global symbols. Python and .NET load libraries
/// privately, so the one that holds this code, and what it links, is first made global.
void publish_engine() {
  Dl_info holder{};
  if (dladdr(reinterpret_cast<void*>(&publish_engine), &holder) != 0) {
    dlopen(holder.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  }
}

GameRules rules_in(const std::filesystem::path& file) {
  publish_engine();

  // An absolute path, or the linker would search the system's folders for a bare name.
  void* library = dlopen(std::filesystem::absolute(file).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "foretick_plugin") : nullptr;
  if (entry == nullptr) {
    refuse("", std::string("cannot be loaded: ") + dlerror());
  }

  GameRules rules;
  try {
    reinterpret_cast<void (*)(GameRules&)>(entry)(rules);
  } catch (const std::exception& error) {
    refuse("", std::string("failed to give its rules: ") + error.what());
  }
  return rules;
}

}  // namespace

GameRules load_plugin(const std::filesystem::path& file) {
  return within_file(file, [&] {
    detail::check_plugin_file(read_file(file));
    GameRules rules = rules_in(file);
    for (const auto& [name, function] : rules.behaviors) {
      if (!function) {
        refuse("behaviors", in_quotes(name) + " has no function");
      }
    }
    return rules;
  });
}

}  // namespace foretick::io

#else

foretick::GameRules foretick::io::load_plugin(const std::filesystem::path& file) {
  return within_file(file, []() -> GameRules {
    refuse("", "plug-ins load only on Linux; link the rules into the program instead");
  });
}

#endif
