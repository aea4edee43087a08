# shellcheck shell=bash
# `./dev threads`: the engine's and the service's tests under ThreadSanitizer.

# The sanitizer cannot see how Debian's oneTBB synchronises, and suppressing that would hide real
# races too. So this builds Debian's source of it with the sanitizer, in build/tbb.
build_instrumented_tbb() {
  local folder=${root:?}/build/tbb
  [[ ! -f $folder/complete ]] || return 0

  rm -rf "$folder"
  private_apt "$folder/apt" deb-src "$(dpkg --print-architecture)" source onetbb
  cmake -S "$folder"/apt/onetbb-*/ -B "$folder/build" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DCMAKE_INSTALL_PREFIX="$folder" -DCMAKE_INSTALL_LIBDIR=lib -DTBB_SANITIZE=thread \
    -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF \
    -DCMAKE_CXX_FLAGS=-Wno-tsan -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON >&2
  compile tbb/build install
  touch "$folder/complete"
}

# check_threads [CTEST_ARGUMENT]...
check_threads() {
  need_to_test dpkg-dev
  build_instrumented_tbb
  configure threads -DTBB_DIR="$root/build/tbb/lib/cmake/TBB"
  compile threads threaded_tests
  cd "$root" || exit
  # The sanitizer cannot place its shadow memory under the widest address randomisation.
  setarch --addr-no-randomize ctest --preset threads --parallel "$(nproc)" "$@"
}
