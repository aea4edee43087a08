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
    protobuf-compiler lld-16
  build_engine_libraries windows
  build_windows_libraries

  # GNU ld takes minutes over an unoptimised test program, and Debian's mingw ignores -fuse-ld.
  cross_configure windows "$root" windows -DFORETICK_BUILD_PROGRAM=OFF -DFORETICK_BUILD_IO=ON \
    -DCMAKE_EXE_LINKER_FLAGS="-specs=$root/.dev/lld.specs -fno-use-linker-plugin" \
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

# Leaves the installation, with every DLL that it needs, in build/dist/windows.
install_for_windows() {
  local folder=$root/build/dist/windows needed
  compile windows foretick_installable
  rm -rf "$folder"
  cmake --install "$root/build/windows" --prefix "$folder" --strip >/dev/null
  copy_windows_runtime "$folder/bin"

  for needed in $(x86_64-w64-mingw32-objdump -p "$folder"/bin/*.dll | sed -n 's/.*DLL Name: //p'); do
    [[ -f $folder/bin/$needed || ${needed,,} =~ ^(advapi32|kernel32|msvcrt)\.dll$ ]] ||
      fail "$needed is needed, but is neither Windows's own nor in $folder/bin"
  done
}

# check_windows_hashes FOLDER holds the C example to the program's hashes of the scenes there.
check_windows_hashes() {
  local name ticks expected found count=0
  while read -r name ticks expected; do
    found=$(cd "$1" && in_wine "$root/build/windows/bin/run_scene_with_rules.exe" \
      "$name.snapshot" "$ticks" linked </dev/null)
    [[ $found == "$expected" ]] || fail "$name: $found on Windows, but $expected from the program"
    ((++count))
  done <"$1/hashes.txt"
  ((count)) || fail "there are no scenes in $1"
  echo "windows: the C example prints the program's hash for all $count scenes"
}

# Each program runs whole, since wine takes longer to start than most tests take to run.
run_windows_tests() {
  local program failed=()
  for program in "$root"/build/windows/bin/*_tests.exe; do
    echo "windows: ${program##*/}"
    in_wine "$program" --gtest_brief=1 || failed+=("${program##*/}")
  done
  ((${#failed[@]} == 0)) || fail "under wine, these failed: ${failed[*]}"
}

check_windows() {
  configure_windows
  install_for_windows
  compile windows windows_tests
  run_windows_tests

  need_to_test
  configure release
  compile release same_bits_scenes
  check_windows_hashes "$root/build/release/same-bits-scenes"
}
