# shellcheck shell=bash
# Debian's libraries for another system, in build/SYSTEM-libraries, where .dev/SYSTEM.cmake looks.

# copy_headers SYSTEM PACKAGE... takes packages that hold nothing compiled. Were /usr/include on a
# cross compiler's path instead, it would find Linux's C library there.
copy_headers() {
  local folder=${root:?}/build/$1-libraries
  need "${@:2}"
  mkdir -p "$folder"
  dpkg-query --listfiles "${@:2}" | grep -E '^/usr/include/|\.cmake$' | tar --create --no-recursion \
    --absolute-names --transform='s|^/||' --files-from=- | tar --extract --directory="$folder"
}

# cross_configure SYSTEM SOURCE_FOLDER BUILD_FOLDER [CMAKE_ARGUMENT]...
cross_configure() {
  cmake -S "$2" -B "$root/build/$3" -G Ninja --log-level=WARNING --no-warn-unused-cli \
    --toolchain "$root/.dev/$1.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$(command -v ccache || true)" "${@:4}" >&2
}

# build_library SYSTEM SOURCE_PACKAGE[/FOLDER] [CMAKE_ARGUMENT]...
# If .dev has a folder of the package's name, the CMakeLists.txt there is used instead of its own.
build_library() {
  local package=${2%%/*} libraries=$1-libraries
  local inside=${2#"$package"} folder=$root/build/$libraries project=("$root/.dev/$package")
  [[ ! -f $folder/$package/complete ]] || return 0

  need dpkg-dev
  private_apt "$folder/apt" deb-src "$(dpkg --print-architecture)" source "$package"
  [[ -d ${project[0]} ]] || project=("$folder/apt/$package"-*/"$inside")
  cross_configure "$1" "${project[0]}" "$libraries/$package" -Wno-dev -DSOURCES="$folder/apt" \
    -DCMAKE_INSTALL_PREFIX="$folder/usr" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DBUILD_TESTING=OFF -DCMAKE_{C,CXX}_FLAGS=-w "${@:3}"
  compile "$libraries/$package" install
  touch "$folder/$package/complete"
}

# build_engine_libraries SYSTEM [CMAKE_ARGUMENT_FOR_ONETBB]...
build_engine_libraries() {
  copy_headers "$1" libeigen3-dev
  build_library "$1" onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_ENABLE_IPO=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON "${@:2}"
  build_library "$1" highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
}
