# shellcheck shell=bash
# Tools that Debian 12 lacks, which come from conda-forge into the build folder.

# conda_env FOLDER [--no-deps] PACKAGE... makes the environment, unless it has just those.
conda_env() {
  [[ $(cat "$1/.packages" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null ||
    fail "install micromamba, with which ./dev takes these from conda-forge: ${*:2}"

  echo "dev: installing ${*:2}" >&2
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge \
    "${@:2}" >&2 || exit
  echo "${*:2}" >"$1/.packages"
}
