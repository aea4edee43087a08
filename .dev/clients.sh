# shellcheck shell=bash
# What the server's clients are tested with, and the linters of their Python and of the schema.

ruff_version=0.16.9

need_clients() {
  need curl openssl python3-grpcio python3-protobuf python3-pytest python3-websocket
  need_nginx
}

# It is unpacked and not installed, since its package would start a web server on port 80.
need_nginx() {
  local folder=${root:?}/build/nginx
  if PATH=$PATH:/usr/sbin:$folder/usr/sbin command -v nginx >/dev/null ||
    ! command -v apt-get >/dev/null; then
    return 0
  fi

  echo "dev: unpacking Debian's nginx in build/nginx" >&2
  rm -rf "$folder"
  private_apt "$folder/apt" deb "$(dpkg --print-architecture)" download nginx
  dpkg-deb --extract "$folder"/apt/nginx_*.deb "$folder"
}

ruff() {
  local folder=${root:?}/build/ruff-$ruff_version
  conda_env "$folder" --no-deps "ruff=$ruff_version"
  (cd "$root" && "$folder/bin/ruff" "$@" --quiet --no-cache --config tests/ruff.toml \
    bindings examples tests)
}

check_python_types() {
  local stubs=${root:?}/build/mypy/stubs
  rm -rf "$stubs"
  mkdir -p "$stubs"
  protoc -I "$root/proto" --mypy_out=quiet:"$stubs" --mypy_grpc_out=quiet:"$stubs" \
    "$root"/proto/foretick/v1/*.proto || return
  (cd "$root" && /usr/bin/python3 -m mypy --config-file tests/mypy.ini)
}

lint_python() {
  need protobuf-compiler mypy mypy-protobuf

  local status=0
  ruff check && ruff format --check || status=1
  check_python_types || status=1
  check_binding_types || status=1
  return "$status"
}

lint_schema() {
  need_npm_packages

  local stored status=0
  npm_tool buf lint proto || status=1
  for stored in "$root"/tests/compatibility/schema*.binpb; do
    npm_tool buf breaking proto --against "$stored" || status=1
  done
  return "$status"
}

run_load() {
  need_to_test
  configure release
  compile release foretick_load
  exec "${root:?}/build/release/bin/foretick_load" "$@"
}
