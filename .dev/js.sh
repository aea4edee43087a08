# shellcheck shell=bash
# The npm package: `./dev npm`, `wasm`, `test-js`, `bench-js` and `platformer`.

emscripten_version=4.0.9
binaryen_version=121 # The one that this emscripten brings cannot optimise what it compiles.
wasm_source_packages=(protobuf zlib libpng1.6)
wasm_header_packages=(libboost-dev libeigen3-dev libfast-float-dev libhwy-dev rapidjson-dev)

# Leaves Debian's sources of the libraries that reading scenes needs in build/wasm/sources.
need_wasm_sources() {
  local folder=${root:?}/build/wasm/sources package
  [[ ! -f $folder/complete ]] || return 0

  need dpkg-dev
  rm -rf "$folder"
  private_apt "$folder" deb-src "$(dpkg --print-architecture)" source --download-only \
    "${wasm_source_packages[@]}"
  for package in "${wasm_source_packages[@]}"; do
    dpkg-source --no-check --extract "$folder/$package"_*.dsc "$folder/$package" >/dev/null
  done
  touch "$folder/complete"
}

# compile_wasm GAME RULES TARGET..., as FORETICK_GAME and FORETICK_RULES of bindings/js/wasm.
compile_wasm() (
  need cmake ninja-build protobuf-compiler "${wasm_header_packages[@]}"
  conda_env "$root/build/emscripten-$emscripten_version" emscripten=$emscripten_version
  conda_env "$root/build/binaryen-$binaryen_version" binaryen=$binaryen_version
  need_wasm_sources

  export PATH=$root/build/emscripten-$emscripten_version/bin:$PATH
  export EM_BINARYEN_ROOT=$root/build/binaryen-$binaryen_version EM_CACHE=$root/build/wasm/cache
  export EMCC_CORES=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
  export BINARYEN_CORES=$EMCC_CORES
  emcmake cmake -S "$root/bindings/js/wasm" -B "$root/build/wasm/build" -G Ninja \
    --log-level=WARNING -DFORETICK_SOURCES="$root/build/wasm/sources" \
    -DFORETICK_GAME="$1" -DFORETICK_RULES="$2" \
    -DFORETICK_WASM_OPT="$EM_BINARYEN_ROOT/bin/wasm-opt" >&2
  cmake --build "$root/build/wasm/build" --parallel "$EMCC_CORES" --target "${@:3}" >&2
)

# Writes the C API's layouts and types to build/js/generated, where tsc finds them too.
generate_js() {
  need clang-16
  clang-16 --target=wasm32 -ffreestanding -fsyntax-only -Xclang -ast-dump=json \
    -I "$root/bindings/c/include" "$root/bindings/js/wasm/additions.h" |
    node "$root/bindings/js/generate/main.js" "$root/build/js/generated"
}

# copy_licences FOLDER: those of the libraries that are compiled into the .wasm files.
copy_licences() {
  local name
  mkdir "$1"
  cp "$root/build/emscripten-$emscripten_version"/lib/emscripten-*/LICENSE "$1/emscripten"
  for name in "${wasm_source_packages[@]}"; do
    cp "$root/build/wasm/sources/$name/debian/copyright" "$1/$name"
  done
  for name in "${wasm_header_packages[@]}"; do
    cp "/usr/share/doc/$name/copyright" "$1/$name"
  done
}

# Leaves build/dist/foretick-VERSION.tgz, and its content in build/js/package.
make_npm_package() {
  local package=$root/build/js/package
  need_npm_packages
  compile_wasm "" "" foretick foretick-files
  generate_js

  rm -rf "$package" "$root"/build/dist/foretick-*.tgz
  mkdir -p "$package" "$root/build/dist"
  cp -r "$root"/bindings/js/{src,package.json,README.md} "$package"
  install -m 644 "$root"/build/wasm/build/foretick{,-files}.wasm "$package"
  cp -r "$root/build/js/generated" "$package/src"
  copy_licences "$package/licences"
  npm_tool tsc --allowJs --declaration --emitDeclarationOnly --strict --skipLibCheck \
    --target es2022 --module nodenext "$package/src/index.js"
  # tsc leaves out members that are marked @internal only if their source is TypeScript.
  find "$package/src" -name '*.d.ts' -exec \
    perl -0pi -e 's|^    /\*\*(?:(?!\*/).)*\@internal.*?\*/\n.*?;\n||gms' {} +

  (cd "$package" && npm pkg set version="$(project_version)" &&
    npm pack --loglevel=error --pack-destination "$root/build/dist")
}

# make_game_wasm OUTPUT [SOURCE|-IFOLDER|-DMACRO]...
make_game_wasm() {
  [[ $# -ge 2 && $1 == *.wasm ]] ||
    fail "give the file to make, and the sources of the rules: ./dev wasm game.wasm rules.cpp"
  local word words=()
  for word in "${@:2}"; do
    case $word in
      -I?*) words+=("-I$(realpath -m "${word#-I}")") ;;
      -D?*) words+=("$word") ;;
      *)
        [[ -f $word ]] || fail "\"$word\" is no file, -IFOLDER or -DMACRO"
        words+=("$(realpath "$word")")
        ;;
    esac
  done

  local name=${1##*/}
  local game=game-${name//[^A-Za-z0-9]/_}
  compile_wasm "$game" "$(IFS=';' && echo "${words[*]}")" "$game"
  install -D -m 644 "$root/build/wasm/build/$game.wasm" "$1"
}

# Leaves the platformer's page, and all that its host needs, in build/js/platformer.
build_platformer() {
  local folder=$root/build/js/platformer target
  make_npm_package
  need_to_test
  configure release
  for target in foretick platformer_level platformer_rules_plugin; do
    compile release $target
  done

  rm -rf "$folder"
  make_game_wasm "$folder/site/platformer.wasm" "$root/examples/platformer/rules.cpp"
  cp -r "$root"/examples/platformer/web/page/* "$folder/site"
  cp -r "$root/build/js/package" "$folder/site/foretick"
  cp "$root/build/release/examples/platformer_rules.so" "$folder"
  "$root/build/release/bin/platformer_level" >"$folder/level.snapshot"
}

run_platformer() {
  build_platformer
  exec node "$root/examples/platformer/web/main.js" "$root/build/release/bin/foretick" \
    "$root/build/js/platformer"
}

# with_installed_package COMMAND... runs it with the tarball installed outside the checkout.
with_installed_package() (
  FORETICK_TEST_PROJECT=$(mktemp -d)
  export FORETICK_TEST_PROJECT
  trap 'rm -rf "$FORETICK_TEST_PROJECT"' EXIT
  echo '{"private": true, "type": "module"}' >"$FORETICK_TEST_PROJECT/package.json"
  npm install --prefix "$FORETICK_TEST_PROJECT" --offline --no-audit --no-fund --loglevel=error \
    "$root"/build/dist/foretick-*.tgz >&2
  "$@"
)

# run_js_suites [PATTERN], one at a time, since several start browsers.
run_js_suites() {
  local suite status=0 found=0
  for suite in "$root"/tests/js/*"${1:-}"*.test.js; do
    [[ -f $suite ]] || continue
    found=1
    node --expose-gc "$suite" || status=1
  done
  ((found)) || fail "no file of tests/js has \"${1:-}\" in its name"
  return "$status"
}

test_js() {
  need_browsers
  need_npm_packages tests/js
  build_platformer
  compile release same_bits_scenes
  make_game_wasm "$root/build/js/same_bits.wasm" "$root/tests/same_bits/rules.cpp" -I"$root/tests/sim"
  with_installed_package run_js_suites "$@"
}

bench_js() {
  need_npm_packages tests/js/bench
  make_npm_package
  with_installed_package node "$root/tests/js/bench/main.js" "$@"
}
