# shellcheck shell=bash
# `./dev packaging`: uses Foretick in each way that it can be had, from outside the checkout.

packaging_ways=(static shared engine deb fetch)

# build_outside SOURCE BUILD [CMAKE_ARGUMENT]...
build_outside() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli "${@:3}"
  cmake --build "$2" --parallel "$(nproc)"
}

# The symbols that libraries offer to a linker.
exported_symbols() {
  nm --extern-only --defined-only --demangle --format=just-symbols "$@" |
    grep -v -e '^$' -e ':$' | sort -u
}

# Reads symbols. The few members that take a private type are private or protected.
expect_only_the_api() {
  local strays
  strays=$(sed 's/(.*//' | grep -vP '^((typeinfo|typeinfo name|vtable) for )?foretick::(?!.*detail::|v1::)' || true)
  [[ -z $strays ]] || fail "these should not be exported: $strays"
}

# move_installation PREFIX moves it there from PREFIX.first.
move_installation() {
  mv "$1.first" "$1"
  # Not within a longer path, or a checkout in /src would be found in "sim/src/".
  ! grep -rIlP "(?<![a-z0-9])(\\Q${root:?}/\\E|\\Q$1.first\\E)" "$1" ||
    fail "those files name where they were made"
}

# install_moved BUILD PREFIX
install_moved() {
  cmake --install "$root/build/$1" --prefix "$2.first" >/dev/null
  move_installation "$2"
}

run_installed_program() {
  "$1/bin/foretick" predict "$1/share/foretick/examples/platformer.json" --ms 500 --json |
    grep '"position"' >/dev/null
}

use_with_cmake() {
  build_outside "${outside:?}/packaging/installed" "$1.game" -DCMAKE_PREFIX_PATH="$1"
  "$1.game/predict"
  "$1.game/read_scene"
  "$1/bin/foretick" run "$outside/plugins/cart.json" --ticks 60 --plugin "$1.game/cart_rules.so" >/dev/null
}

use_with_pkg_config() {
  local pair flags libraries
  libraries=$(dirname "$(find "$1" -name pkgconfig)")
  for pair in foretick:predict foretick-io:read_scene; do
    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "${pair%:*}")
    g++ -std=c++20 "$outside/packaging/${pair#*:}.cpp" "${flags[@]}" -o "$1.${pair#*:}"
    LD_LIBRARY_PATH=$libraries "$1.${pair#*:}"
  done
}

# With a C compiler alone, through CMake and through pkg-config.
use_from_c() {
  local flags libraries examples=$1/share/foretick/examples
  build_outside "$examples/c" "$1.c" -DCMAKE_PREFIX_PATH="$1"
  "$1.c/cannon" >/dev/null

  libraries=$(dirname "$(find "$1" -name pkgconfig)")
  read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs foretick-c)
  gcc -std=c99 "$examples/c/run_scene.c" "${flags[@]}" -o "$1.run_scene"
  LD_LIBRARY_PATH=$libraries "$1.run_scene" "$examples/pool.json" 10 >/dev/null
}

# The C library's versions of these differ between machines.
expect_no_inexact_functions() {
  ! nm --undefined-only --format=just-symbols "$@" |
    grep -xE '(a?(sin|cos|tan)h?|sincos|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot)[fl]?' ||
    fail "the libraries must not call those functions"
}

check_static() {
  local prefix=$outside/static
  "$root/dev" install --prefix "$prefix.first" >/dev/null
  move_installation "$prefix"
  run_installed_program "$prefix"
  exported_symbols "$prefix"/lib*/libforetick_{sim,io}.a | expect_only_the_api
  expect_no_inexact_functions "$prefix"/lib*/libforetick_{sim,io}.a
  use_with_cmake "$prefix"
  use_with_pkg_config "$prefix"
  use_from_c "$prefix"

  # The examples need only the engine, so they must build where protobuf is missing.
  build_outside "$prefix/share/foretick/examples" "$prefix.examples" \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_Protobuf=ON
  "$prefix.examples/rollback_peers"
}

check_shared() {
  local prefix=$outside/shared
  # The objects are those of the release build, so ccache has them.
  configure release -B "$root/build/shared" -DBUILD_SHARED_LIBS=ON -DFORETICK_BUILD_TESTS=OFF
  compile shared foretick_installable
  install_moved shared "$prefix"
  run_installed_program "$prefix"
  exported_symbols --dynamic "$prefix"/lib*/libforetick_{sim,io}.so >"$prefix.exported"
  expect_only_the_api <"$prefix.exported"
  use_with_cmake "$prefix"
  use_with_pkg_config "$prefix"
  use_from_c "$prefix"

  # That this links shows that all of the API is exported, so long as it uses all of the API.
  build_outside "$outside/compatibility" "$prefix.api" -DCMAKE_PREFIX_PATH="$prefix"
  "$prefix.api/compatibility_tests" --gtest_brief=1
  nm --demangle --format=just-symbols "$prefix.api/compatibility_tests" >"$prefix.used"
  ! grep -vxFf "$prefix.used" "$prefix.exported" | grep -v -e 'detail::' -e ' for foretick::' ||
    fail "tests/compatibility should use those functions"
}

check_engine() {
  local prefix=$outside/engine
  configure engine -DBUILD_SHARED_LIBS=ON
  (cd "$root" && cmake --build --preset engine >&2)
  install_moved engine "$prefix"
  [[ ! -e $prefix/bin ]] || fail "the engine alone should install no program"
  build_outside "$prefix/share/foretick/examples" "$prefix.examples" -DCMAKE_PREFIX_PATH="$prefix"
  "$prefix.examples/rollback_peers"
}

check_deb() {
  make_deb "$outside/deb"
  local package=("$outside"/deb/foretick_*.deb)
  [[ $(dpkg-deb --field "${package[0]}" Depends) == *libtbb12* ]] ||
    fail "the package does not name the libraries that it needs"
  apt-get install --simulate -qq "${package[0]}" >/dev/null

  dpkg-deb -x "${package[0]}" "$outside/unpacked"
  run_installed_program "$outside/unpacked/usr"
  use_with_cmake "$outside/unpacked/usr"
}

# compiler_flags BUILD TARGET, but for where headers are and where the output goes.
compiler_flags() {
  grep "\"command\".*CMakeFiles/$2.dir" "$1/compile_commands.json" |
    sed -E 's/ -I[^ ]+//g; s/ -o .*//; s/ +/ /g; s/ $//'
}

check_fetch() {
  # A repository of the files as they are now, committed or not.
  local origin=$outside/origin build=$outside/fetched
  mkdir "$origin"
  cp -r "$root"/{CMakeLists.txt,sim,proto,server,bindings,examples} "$origin"
  git -C "$origin" init -q -b main
  git -C "$origin" add .
  git -C "$origin" -c user.name=test -c user.email=test commit -q --no-gpg-sign -m Test

  build_outside "$outside/packaging/fetched" "$build" -DFORETICK_URL="file://$origin"
  "$build/predict"
  compiler_flags "$build" alone >"$build.alone"
  compiler_flags "$build" predict | diff "$build.alone" - || fail "the host's flags changed"

  cmake --install "$build" --prefix "$build.installed" >/dev/null
  [[ ! -e $build.installed ]] || fail "a subproject should install nothing"
}

# check_packaging [WAY]...
check_packaging() {
  local way
  (($#)) || set -- "${packaging_ways[@]}"
  for way in "$@"; do
    [[ " ${packaging_ways[*]} " == *" $way "* ]] ||
      fail "there is no way \"$way\"; choose from: ${packaging_ways[*]}"
  done

  need_to_test git
  configure release
  compile release foretick_installable

  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cp -r "$root"/tests/{packaging,plugins,compatibility,fingerprint.hpp,scratch_folder.hpp} "$outside"
  for way in "$@"; do
    "check_$way"
    echo "packaging: $way works"
  done
}
