# shellcheck shell=bash
# `./dev macos`: compiles and links the engine for macOS on Apple's processors. Nothing runs it.

zig_version=0.15.2

# CMake wants one program for each of zig's tools.
need_zig() {
  local folder=${root:?}/build/zig-$zig_version tools=$root/build/macos-libraries/bin tool
  conda_env "$folder" "zig=$zig_version"

  mkdir -p "$tools"
  for tool in {cc,c++}' -target aarch64-macos.13.3' ar ranlib; do
    printf '#!/usr/bin/env bash\nexec %q %s "$@"\n' "$folder/bin/zig" "$tool" >"$tools/${tool%% *}"
  done
  chmod +x "$tools"/*
  export ZIG_GLOBAL_CACHE_DIR=$folder/cache ZIG_LOCAL_CACHE_DIR=$folder/cache
  export CCACHE_DISABLE=1 # zig has a cache of its own.
}

check_macos() {
  need cmake ninja-build file
  need_zig
  build_engine_libraries macos -DBUILD_SHARED_LIBS=OFF
  cross_configure macos "$root/tests/same_bits" macos
  compile macos same_bits
  file --brief "$root/build/macos/bin/same_bits" | grep 'Mach-O.*arm64'
  echo "macos: the engine compiles and links; it was not run"
}
