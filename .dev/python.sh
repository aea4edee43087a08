# shellcheck shell=bash
# The Python binding: its wheel, its tests, its types and its benchmark.

# Debian 12 lacks most of these, so they come from conda-forge.
oldest_python_runtime=(python=3.11 numpy=1.26 pip)
python_builders=(nanobind=2.12 scikit-build-core=1.1)
python_tools=(python=3.12 numpy=2 "${python_builders[@]}" pytest=9 mypy=1.20
  protobuf gymnasium=1.2 distributed pymunk=7.1)
python_env=${root:?}/build/python-env

need_python() {
  conda_env "$python_env" "${python_tools[@]}"
}

# Without micromamba, `./dev test` still runs all the other tests. CI may not leave any out.
can_test_python() {
  [[ -n ${CI:-} || -d $python_env ]] || command -v micromamba >/dev/null || {
    echo "dev: the Python binding is not tested, since micromamba is missing" >&2
    return 1
  }
}

# configure_python FOLDER [CMAKE_ARGUMENT]... is a release build that also makes the module.
configure_python() {
  need_python
  configure release -B "$root/build/$1" -DFORETICK_BUILD_PYTHON=ON \
    -DPython_EXECUTABLE="$python_env/bin/python" "${@:2}"
}

# test_python [PYTEST_ARGUMENT]...
test_python() {
  need_to_test
  configure_python release
  compile release python_test_inputs
  PYTEST_ADDOPTS="${*@Q}" ctest --test-dir "$root/build/release" --label-regex '^python$' --verbose
}

check_binding_types() {
  need_python
  (cd "$root" && "$python_env/bin/mypy" --config-file pyproject.toml)
}

bench_python() {
  need_to_test
  configure_python release
  compile release foretick_python
  compile release native_steps
  PYTHONPATH=$root/build/release/python exec "$python_env/bin/python" -B \
    "$root/tests/bench/python/side_by_side.py" "$root/build/release/bin/native_steps" "$@"
}

# pip_from_source ENVIRONMENT PIP_ARGUMENT... compiles as build/release does, for ccache's sake.
pip_from_source() {
  local strict=OFF
  [[ -z ${CI:-} ]] || strict=ON
  CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache) \
    "$1/bin/python" -m pip "${@:2}" --quiet --no-build-isolation --no-index --no-deps --no-cache-dir \
    --config-settings=cmake.define.CMAKE_COMPILE_WARNING_AS_ERROR=$strict >&2
}

# A wheel fits one version of Python, so it is built for the user's own.
own_python() {
  python3 -c 'import sys; print("python=%d.%d" % sys.version_info[:2])
sys.exit("dev: the wheel needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
}

make_wheel() {
  need "${program_packages[@]:?}" ccache python3 python3-venv
  local python bare=$root/build/bare-wheel tools=$root/build/wheel-env
  python=$(own_python)
  conda_env "$tools" "$python" pip "${python_builders[@]}" auditwheel=6 patchelf

  rm -rf "$bare" "$root"/build/dist/foretick-*.whl
  pip_from_source "$tools" wheel "$root" --wheel-dir "$bare"
  PATH=$tools/bin:$PATH auditwheel repair --wheel-dir "$root/build/dist" "$bare"/*.whl >&2
  ls "$root"/build/dist/foretick-*.whl
}

# Runs tests/python/installed.py with an environment's Python, away from the checkout.
# check_installed FOLDER [ARGUMENT]...
check_installed() {
  (cd "$1" && env -u PYTHONPATH bin/python -I "$root/tests/python/installed.py" \
    "$root/examples/pool.json" "$root/build/release/bin/foretick" \
    "$root/build/release/tests/plugins/cart_rules.so" "${@:2}")
}

# Installs the wheel, and then the last commit by its git URL, each where there is only NumPy.
check_wheel() {
  need_to_test git
  make_wheel
  configure release
  compile release foretick
  compile release cart_rules_plugin

  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT

  conda_env "$outside/wheel" "$(own_python)" numpy=2 pip
  "$outside/wheel/bin/python" -m pip install --quiet --no-index "$root"/build/dist/foretick-*.whl
  check_installed "$outside/wheel" --carries-libraries
  echo "test-wheel: the wheel works"

  conda_env "$outside/git" "${oldest_python_runtime[@]}" "${python_builders[@]}"
  TMPDIR=$outside CCACHE_BASEDIR=$outside pip_from_source "$outside/git" install "git+file://$root"
  check_installed "$outside/git"
  echo "test-wheel: so does the git URL"
}
