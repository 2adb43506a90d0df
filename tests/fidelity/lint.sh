#!/usr/bin/env bash
# Runs each language's linter on its twins and its driver, and the Python linters on the runners.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0

# check SUFFIX COMMAND...: runs the command on the files with that suffix, except those that are wrong on purpose.
check() {
  local files
  mapfile -t files < <(grep -rLE --include="*.$1" '^\W+ Refused with: ' . | sort)
  printf '==> %s\n' "$2" >&2
  "${@:2}" "${files[@]}" || status=1
}

clippy() {
  printf '%s\n' "$@" | xargs -n 1 clippy-driver --edition=2021 -D warnings --emit=metadata --out-dir "$scratch"
}

# Lisp's linter is its compiler, whose second value tells of any warning.
compile_lisp() {
  printf '%s\n' "$@" | xargs -n 1 sbcl --noinform --no-userinit --non-interactive --eval '
    (destructuring-bind (output source) (last sb-ext:*posix-argv* 2)
      (exit :code (if (nth-value 1 (compile-file source :output-file output :verbose nil)) 1 0)))' \
    --end-toplevel-options "$scratch/twin.fasl"
}

# gofmt succeeds whatever it finds, so its output decides.
go_format() { ! gofmt -d "$@" | grep .; }

# A Node.js that is not Debian's does not look where Debian keeps ESLint's modules.
NODE_PATH=/usr/share/nodejs check js eslint --format unix
check lua luacheck --formatter plain --std lua54
check py flake8 --max-line-length 110
check py mypy --strict --cache-dir "$scratch"
check rb rubocop --cache false --format quiet
check lisp compile_lisp
check java javac -Xlint:all -Werror -d "$scratch"
check cs mcs -warn:4 -warnaserror -out:"$scratch/driver.exe"
check rs rustfmt --check --edition 2021
check rs clippy
# These compilers take long to install, so their twins are checked only where they are there already.
if command -v go >/dev/null; then
  check go go_format
  check go go vet
fi
if command -v kotlinc >/dev/null; then check kt kotlinc -Werror -d "$scratch"; fi
((status == 0))
