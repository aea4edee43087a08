# What the libraries' build must know of the system and the compiler.

# Only ELF has version scripts, and the tools that seal.sh uses.
if(WIN32 OR APPLE OR EMSCRIPTEN)
  set(foretick_elf FALSE)
else()
  set(foretick_elf TRUE)
endif()

# Where an installed library looks for the others.
if(APPLE)
  set(foretick_own_folder @loader_path)
else()
  set(foretick_own_folder $ORIGIN)
endif()

# The one DLL is the C API's. C++ types cannot cross between Windows's compilers or runtimes.
if(WIN32)
  set(BUILD_SHARED_LIBS OFF)
endif()

# A build for macOS may be for another processor than the machine's, or for two.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT MSVC
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  set(foretick_gnu_x86_64 TRUE)
else()
  set(foretick_gnu_x86_64 FALSE)
endif()

# Link-time optimisation would compile a library's code again, together with a host's.
if(MSVC)
  # The sources are UTF-8, have attributes that only g++ and clang know, compile by the folder, and
  # use __VA_OPT__.
  add_compile_options(/utf-8 /wd5030 /bigobj $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
  set(foretick_library_flags /GL-)
elseif(foretick_elf)
  set(foretick_library_flags -fno-semantic-interposition -fno-lto)
else()
  set(foretick_library_flags -fno-lto)
endif()

if(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  # Unoptimised code calls mingw's sqrt, which rounds twice and is wrong for one value in 4,000.
  list(APPEND foretick_library_flags $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-Og>)
endif()
