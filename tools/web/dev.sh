#!/usr/bin/env bash
# Builds, serves, tests and checks the playground. Each command installs what it uses.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: ./dev web [COMMAND] [OPTION]...

  serve          Build the site and serve it on localhost (the default)
  build          Build the site into build-web/site, to copy to any static host
  site           The same, but with the WebAssembly as it was last built
  test [ARG]...  Build, and run the browser tests; arguments go to Playwright
  lint           Run the type checker, ESLint and Prettier
  bench          Build, and measure the download and the time that an edit takes
  mark-public    For Paralox's maintainers: record course/ as it stands as the built-in course

Options of serve, build and site:
  --pack PACK       Take the exercises from this folder or .zip, and not from course/
  --with-solutions  Let the site hold the pack's solutions and hidden tests, for anyone to read

Environment: PORT (default 4173), JOBS (default: one a processor), CHROMIUM (default: the one on
PATH), and PARALOX, a native binary for the tests to compare with (default: ./dev build makes it).
TEXT
}

caller=${CALLER_DIR:-$PWD}
cd "$(dirname "${BASH_SOURCE[0]}")"
root=$(cd ../.. && pwd)
build_dir=$root/build-web
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

header_packages=(libboost-container-dev librange-v3-dev libfmt-dev robin-map-dev nlohmann-json3-dev
  libtomlplusplus-dev)

say() { printf '==> %s\n' "$*" >&2; }

refuse() {
  say "$1"
  usage >&2
  exit 64
}

# Some builds of Node.js include npm, and conflict with Debian's package of it.
install() {
  if command -v npm >/dev/null; then "$root/dev" install "$@"; else "$root/dev" install npm "$@"; fi
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing the npm packages"
    npm ci --no-audit --no-fund --loglevel=error
  fi
}

# Debian has these two libraries compiled for the host alone. Their sources come from the system's own mirror,
# through an index that is private to the build folder, so this needs no root and changes no setting.
fetch_sources() (
  local sources=$build_dir/sources package
  [[ ! -d $sources ]] || return 0
  say "Fetching the sources of utf8proc and double-conversion"
  rm -rf "$sources.partial"
  mkdir -p "$sources.partial"/apt/{lists/partial,empty}
  cd "$sources.partial/apt"
  # shellcheck disable=SC2016 # apt-get expands these.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
    'Label: Debian' 'Component: main' | sort -u >sources.list
  if [[ ! -s sources.list ]]; then
    say "apt knows no Debian mirror. Run apt-get update, or unpack the two libraries' sources"
    say "as $sources/utf8proc and $sources/double-conversion."
    exit 1
  fi
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/empty"
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  for package in utf8proc double-conversion; do
    "${apt[@]}" source --download-only "$package" >/dev/null
    mkdir "../$package"
    tar -xf "$package"_*.orig.tar.?z -C "../$package" --strip-components=1 --no-same-owner
  done
  cd "$build_dir"
  rm -r "$sources.partial/apt"
  mv "$sources.partial" "$sources"
)

# The site holds the code of these libraries, so it carries their notices.
notices() {
  local folder package
  { npm ls --omit=dev --all --parseable | tail -n +2; printf '%s\n' "$build_dir"/sources/*; } |
    while IFS= read -r folder; do
      printf '\n==== %s ====\n\n' "${folder##*/}"
      find "$folder" -maxdepth 1 -iname 'licen[cs]e*' -exec cat {} +
    done
  printf '\n==== Viz.js, whose notice is its first comment ====\n\n'
  sed '/\*\//q' node_modules/@viz-js/viz/dist/viz.js
  for package in emscripten "${header_packages[@]}"; do
    printf '\n==== %s ====\n\n' "$package"
    cat "/usr/share/doc/$package/copyright" 2>/dev/null || echo "See the Debian package of that name."
  done
}

# The built-in course's solutions and hidden tests are public, so its site may have them. But an instructor may
# have made course/ their own, and a mark inside the folder would be copied with it. So this tells by the content.
course_digest() {
  (cd "$root/course" && find . -type f ! -name '.*' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum) | sha256sum |
    cut -d ' ' -f 1
}

pack=
edition=students

read_site_options() {
  while (($# > 0)); do
    case $1 in
      --pack=?*) pack=${1#*=} ;;
      --pack)
        [[ -n ${2:-} ]] || refuse "--pack takes a folder or a .zip file."
        pack=$2
        shift
        ;;
      --with-solutions) edition=full ;;
      *) refuse "There is no option '$1'." ;;
    esac
    shift
  done
  [[ -z $pack || $pack == /* ]] || pack=$caller/$pack
  [[ -z $pack || -e $pack ]] || refuse "There is no pack '$pack'."
}

build_site() {
  local contents="the students' edition of ${pack:-course/}: no solutions or hidden tests"
  [[ $edition == students ]] || contents="all of ${pack:-course/}: anyone can read its solutions and hidden tests"
  if [[ -z $pack && $(course_digest) == "$(<site/public-course.sha256)" ]]; then
    edition=full
    contents="the built-in course, whose solutions are public"
  fi
  say "Building $build_dir/site, with $contents"
  PARALOX_PACK=${pack:-$root/course} PARALOX_EDITION=$edition npx vite build --logLevel warn
  cp "$build_dir/notices.txt" "$build_dir/site"
}

build() {
  install emscripten cmake ninja-build "${header_packages[@]}" "$@"
  fetch_sources
  say "Compiling Paralox to WebAssembly"
  # Debian's Emscripten finds its own modules only there.
  NODE_PATH=/usr/share/nodejs emcmake cmake -S "$root" -B "$build_dir" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 \
    -DCMAKE_PROJECT_INCLUDE="$PWD/cmake/Dependencies.cmake" >/dev/null
  NODE_PATH=/usr/share/nodejs cmake --build "$build_dir" --parallel "$jobs" --target paralox_web
  notices >"$build_dir/notices.txt"
  build_site
}

run_tests() {
  build chromium
  [[ -n ${PARALOX:-} ]] || "$root/dev" build
  PARALOX=$(cd "$root" && realpath "${PARALOX:-${BUILD_DIR:-build}/paralox}") \
    npx playwright test --project=tests "$@"
}

lint() {
  install
  local status=0
  say tsc
  npx tsc || status=1
  say eslint
  npx eslint --max-warnings 0 . || status=1
  say prettier
  npx prettier --check --log-level warn . || status=1
  return $status
}

command=serve
if [[ -n ${1:-} && $1 != --pack* && $1 != --with-* ]]; then
  command=$1
  shift
fi
[[ ! $command =~ ^(serve|build|site)$ ]] || read_site_options "$@"
case $command in
  serve)
    build
    exec npx vite preview --host localhost --port "${PORT:-4173}"
    ;;
  build) build ;;
  site) build_site ;;
  mark-public) course_digest >site/public-course.sha256 ;;
  test) run_tests "$@" ;;
  lint) lint ;;
  bench)
    build chromium
    npx playwright test --project=bench --workers=1 --reporter=dot
    ;;
  help | -h | --help) usage ;;
  *) refuse "There is no command '$command'." ;;
esac
