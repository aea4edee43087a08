# shellcheck shell=bash
# Debian packages that are fetched into the build folder, and not installed.

# private_apt FOLDER deb|deb-src ARCHITECTURE ARGUMENT...
# Runs apt-get in FOLDER, on this machine's Debian mirror but with package lists of its own.
private_apt() {
  local folder=$1 type=$2 architecture=$3 release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  mkdir -p "$folder"/{lists/partial,cache/archives/partial}

  # shellcheck disable=SC2016 # These are apt's variables.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' "Release: $release" 'Component: main' | sort -u |
    sed "s|^|$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] |" \
      >"$folder/sources.list"

  local apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/cache"
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture")
  (cd "$folder" && "${apt[@]}" update && "${apt[@]}" "${@:4}") >&2
}
