# shellcheck shell=bash
# `./dev windows`: builds the libraries with mingw-w64, and runs their tests under wine.

# The header-only libraries of foretick::io and of the tests.
windows_headers=(nlohmann-json3-dev rapidjson-dev libboost1.74-dev)

build_windows_libraries() {
  copy_headers windows "${windows_headers[@]}"
  build_library windows googletest -DCMAKE_CXX_FLAGS_RELEASE=-O0
  build_library windows protobuf
  build_library windows libpng1.6 -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
  build_library windows libzstd/build/cmake -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' \
    -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
  build_library windows pugixml
}

# copy_windows_runtime FOLDER gives it the DLLs of oneTBB and of the compiler.
copy_windows_runtime() {
  local library
  mkdir -p "$1"
  cp --update "${root:?}"/build/windows-libraries/usr/bin/libtbb12.dll "$1"
  for library in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
    x86_64-w64-mingw32-strip -o "$1/$library.dll" \
      "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library.dll)"
  done
}

configure_windows() {
  need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 cmake ninja-build ccache \
    protobuf-compiler
  build_engine_libraries windows
  build_windows_libraries
  cross_configure windows "$root" windows -DFORETICK_BUILD_PROGRAM=OFF -DFORETICK_BUILD_IO=ON \
    -DCMAKE_COMPILE_WARNING_AS_ERROR="${CI:+ON}"
  copy_windows_runtime "$root/build/windows/bin"
}

# in_wine PROGRAM [ARGUMENT]... prints with Linux's line ends.
in_wine() {
  # It needs no .NET, browser, menu entries or debugger, and a crash must not wait for one.
  WINEPREFIX=$root/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8 \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' wine "$@" | tr -d '\r'
}

run_same_bits_on_windows() {
  configure_windows
  compile windows same_bits
  in_wine "$root/build/windows/bin/same_bits.exe"
}
