# shellcheck shell=bash
# How ./dev gets things from apt. Releases of Debian and Ubuntu differ in which packages they have, so this asks
# apt what is on offer, and never asks which release it is.

say() { printf '==> %s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]; }

# The lines of a sources.list for the mirrors that offer any of these packages, less their first word.
mirrors_of() {
  apt-cache madison "$@" 2>/dev/null |
    sed -n 's,^[^|]*|[^|]*| *\([^ ]*\) \([^ /]*\)/\([^ ]*\) .* Packages$,\1 \2 \3,p' | sort -u
}

is_offered() { [[ -n $(apt-cache madison "$1" 2>/dev/null) ]]; }

# Runs apt-get as root. Commands may run side by side, as they do in CI, but apt runs once at a time.
system_apt() {
  local apt=(flock "${BASH_SOURCE[0]}" env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -o DPkg::Lock::Timeout=600 "$@")
  if ((EUID == 0)); then
    "${apt[@]}"
  elif command -v sudo >/dev/null; then
    sudo "${apt[@]}"
  else
    say "There is no sudo. As root, run: apt-get update && apt-get $*"
    exit 1
  fi
}

# A new system, or a container, starts with no list of what is on offer.
need_package_lists() { is_offered dpkg || system_apt update; }

# install_packages NAME...: installs those that are missing. Of 'first|second' it takes the first that this
# release has. One that it lacks is left to the step that uses it, which may do without, or find another copy.
install_packages() {
  [[ -z ${PARALOX_CONDA:-} ]] || return 0
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This system has no apt-get. If a step fails, use './dev conda', or install what Debian calls: $*"
    return
  fi
  local choices name missing=()
  for choices in "$@"; do
    for name in ${choices//|/ }; do
      if is_installed "$name"; then continue 2; fi
      need_package_lists
      if is_offered "$name"; then missing+=("$name") && continue 2; fi
    done
    say "This system offers no ${choices//|/ or }. Going on without it."
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing the missing packages: ${missing[*]}"
  if ((EUID == 0)) || command -v sudo >/dev/null; then system_apt update; fi
  system_apt install -y --no-install-recommends --no-remove "${missing[@]}" >/dev/null
}

# start_private_apt TYPE ARCHITECTURE PACKAGE...: gives `private_apt` an index in the current folder, of the
# system's own mirrors of these packages. So it needs no root, and changes nothing outside that folder.
start_private_apt() {
  need_package_lists
  mkdir -p lists/partial archives/partial empty
  : >status
  mirrors_of "${@:3}" | sed "s/^/$1 /" >sources.list
  if [[ ! -s sources.list ]]; then
    say "apt knows no mirror that has ${*:3}."
    exit 1
  fi
  cat >apt.conf <<TEXT
Dir { Etc { SourceList "$PWD/sources.list"; SourceParts "$PWD/empty"; }; Cache "$PWD"; };
Dir::State { Lists "$PWD/lists"; Status "$PWD/status"; Extended_States "$PWD/marks"; };
#clear APT::Architectures;
#clear APT::Update;
APT { Architecture "$2"; Architectures { "$2"; }; Sandbox::User "$(id -un)"; };
TEXT
  private_apt update
}

private_apt() { apt-get -qq -c apt.conf "$@"; }

# fetch_source PACKAGE FOLDER: unpacks the upstream source of a package as that folder, unless it is there.
fetch_source() (
  [[ ! -d $2 ]] || return 0
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt-get. Unpack the source of what Debian calls $1 as $2."
    exit 1
  fi
  say "Fetching the source of $1"
  rm -rf "$2.partial"
  mkdir -p "$2.partial/source"
  cd "$2.partial" || exit
  start_private_apt deb-src "$(dpkg --print-architecture)" "$1"
  private_apt source --download-only "$1" >/dev/null
  tar -xf ./*.orig.tar.?z -C source --strip-components=1 --no-same-owner
  mv source "$2"
  rm -r "$2.partial"
)
