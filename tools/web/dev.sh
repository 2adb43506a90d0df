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

# shellcheck source=tools/dev/packages.sh
source "$root/tools/dev/packages.sh"

refuse() {
  say "$1"
  usage >&2
  exit 64
}

# Some builds of Node.js include npm, and conflict with Debian's package of it.
install() {
  if command -v npm >/dev/null; then install_packages "$@"; else install_packages npm "$@"; fi
  if ! node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 1818 ? 1 : 0)'; then
    say "The playground needs Node.js 18.18 or later, and Ubuntu 22.04, for one, has only 12."
    say "Put a newer node and npm first on PATH, from nodejs.org or conda-forge's package nodejs."
    exit 1
  fi
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing the npm packages"
    npm ci --no-audit --no-fund --loglevel=error
  fi
}

# The site holds the code of these libraries, so it carries their notices.
notices() {
  local folder package
  {
    npm ls --omit=dev --all --parseable | tail -n +2
    find "$build_dir" -maxdepth 2 \( -path "$build_dir/sources/*" -o -name tomlplusplus-src \) | sort
  } |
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
  install emscripten cmake ninja-build ca-certificates "${header_packages[@]}" "$@"
  # The system has these two libraries compiled for the host alone.
  fetch_source libutf8proc-dev "$build_dir/sources/utf8proc"
  fetch_source libdouble-conversion-dev "$build_dir/sources/double-conversion"
  say "Compiling Paralox to WebAssembly"
  # Debian's Emscripten finds its own modules only there.
  NODE_PATH=/usr/share/nodejs emcmake cmake -S "$root" -B "$build_dir" -G Ninja --log-level=NOTICE \
    -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 \
    -DCMAKE_PROJECT_INCLUDE="$PWD/cmake/Dependencies.cmake" >/dev/null
  NODE_PATH=/usr/share/nodejs cmake --build "$build_dir" --parallel "$jobs" --target paralox_web
  notices >"$build_dir/notices.txt"
  build_site
}

# Ubuntu's Chromium is a snap, so no package need own it.
build_with_browser() {
  if command -v "${CHROMIUM:-chromium}" >/dev/null; then build; else build 'chromium|chromium-browser'; fi
}

run_tests() {
  build_with_browser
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
    build_with_browser
    npx playwright test --project=bench --workers=1 --reporter=dot
    ;;
  help | -h | --help) usage ;;
  *) refuse "There is no command '$command'." ;;
esac
