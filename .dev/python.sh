# shellcheck shell=bash
# The Python binding: its wheel, its tests, its types and its benchmark.

# Debian 12 lacks most of these, so they come from conda-forge.
python_runtime=(python=3.12 numpy=2 pip)
python_tools=("${python_runtime[@]}" nanobind=2.12 scikit-build-core=1.1 auditwheel=6 patchelf
  pytest=9 mypy=1.20 protobuf gymnasium=1.2 distributed pymunk=7.1)
python_env=${root:?}/build/python-env

# conda_env FOLDER PACKAGE...
conda_env() {
  [[ $(cat "$1/.packages" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null ||
    fail "the Python binding's tools come from conda-forge: install micromamba"

  echo "dev: installing ${*:2}" >&2
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge \
    "${@:2}" >&2 || exit
  echo "${*:2}" >"$1/.packages"
}

need_python() {
  conda_env "$python_env" "${python_tools[@]}"
}

# Has build/release make the module too, from the objects that are already there.
configure_python() {
  need_python
  configure release -DFORETICK_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python_env/bin/python"
}

# test_python [PYTEST_ARGUMENT]...
test_python() {
  need_to_test
  configure_python
  compile release python_test_inputs
  PYTEST_ADDOPTS="${*@Q}" ctest --test-dir "$root/build/release" --label-regex '^python$' --verbose
}

check_binding_types() {
  need_python
  (cd "$root" && "$python_env/bin/mypy" --config-file pyproject.toml)
}

bench_python() {
  need_to_test
  configure_python
  compile release python_bench_inputs
  PYTHONPATH=$root/build/release/python:$root/tests/bench/python \
    exec "$python_env/bin/python" -B "$root/tests/bench/python/side_by_side.py" \
    "$root/build/release/bin/native_steps" "$@"
}

# pip_from_source PIP_ARGUMENT... compiles as build/release does, so ccache has the engine.
pip_from_source() {
  local strict=OFF
  [[ -z ${CI:-} ]] || strict=ON
  CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache) "$python_env/bin/python" -m pip "$@" --quiet \
    --no-build-isolation --no-index --no-deps --no-cache-dir \
    --config-settings=cmake.define.CMAKE_COMPILE_WARNING_AS_ERROR=$strict >&2
}

make_wheel() {
  need "${program_packages[@]:?}" ccache
  need_python

  local bare=$root/build/bare-wheel
  rm -rf "$bare" "$root"/build/dist/foretick-*.whl
  pip_from_source wheel "$root" --wheel-dir "$bare"
  PATH=$python_env/bin:$PATH auditwheel repair --wheel-dir "$root/build/dist" "$bare"/*.whl >&2
  ls "$root"/build/dist/foretick-*.whl
}

# Installs the wheel, and then the last commit by its git URL, where there is only NumPy.
check_wheel() {
  need git
  make_wheel
  compile release foretick_python_plugins 2>/dev/null || true
}
