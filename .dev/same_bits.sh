# shellcheck shell=bash
# `./dev same-bits`: builds the engine in several ways, and compares what tests/same_bits prints
# with what it prints in the release build.

same_bits_builds=(gcc-debug clang-debug clang-release fast-math-debug fast-math-release
  no-extensions aarch64 windows)

# Leaves oneTBB and Highway for aarch64 in build/aarch64-libraries.
fetch_aarch64_libraries() {
  local folder=${root:?}/build/aarch64-libraries package
  [[ ! -f $folder/complete ]] || return 0

  private_apt "$folder/apt" deb arm64 download libtbb-dev libtbb12 libtbbbind-2-5 libtbbmalloc2 \
    libhwy-dev libhwy1
  for package in "$folder"/apt/*.deb; do
    dpkg-deb -x "$package" "$folder"
  done
  touch "$folder/complete"
}

# run_same_bits_build NAME builds and runs one of `same_bits_builds`.
run_same_bits_build() {
  local compiler=g++ type=Release flags='' options=() runner=()
  [[ $1 != *-debug ]] || type=Debug
  case $1 in
    clang-*)
      need clang-16
      compiler=clang++-16
      ;;
    fast-math-*) flags='-march=native -ffast-math' ;;
    no-extensions) type=Debug flags=-DFORETICK_GNU_EXTENSIONS=0 ;;
    windows)
      run_same_bits_on_windows
      return
      ;;
    aarch64)
      need g++-aarch64-linux-gnu qemu-user
      fetch_aarch64_libraries
      local libraries=$root/build/aarch64-libraries/usr/lib/aarch64-linux-gnu
      compiler=aarch64-linux-gnu-g++
      options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        -DTBB_DIR="$libraries/cmake/TBB" -Dhwy_DIR="$libraries/cmake/hwy")
      runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
      ;;
  esac

  cmake -S "$root/tests/same_bits" -B "$root/build/same-bits/$1" -G Ninja --log-level=WARNING \
    -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)" \
    -DCMAKE_BUILD_TYPE=$type -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_CXX_FLAGS_DEBUG=-O0 \
    "${options[@]}" >&2
  compile "same-bits/$1" same_bits
  "${runner[@]}" "$root/build/same-bits/$1/bin/same_bits"
}

# check_same_bits [BUILD]...
check_same_bits() {
  local name results=$root/build/same-bits status=0
  (($#)) || set -- "${same_bits_builds[@]}"
  for name in "$@"; do
    [[ " ${same_bits_builds[*]} " == *" $name "* ]] ||
      fail "there is no build \"$name\"; choose from: ${same_bits_builds[*]}"
  done

  need_to_test
  configure release
  compile release same_bits
  mkdir -p "$results"
  "$root/build/release/bin/same_bits" >"$results/release.txt"

  for name in "$@"; do
    run_same_bits_build "$name" >"$results/$name.txt"
    if diff -U0 "$results/release.txt" "$results/$name.txt"; then
      echo "same-bits: $name agrees on all $(wc -l <"$results/release.txt") scenes"
    else
      echo "same-bits: $name DIFFERS"
      status=1
    fi
  done
  return "$status"
}
