# shellcheck shell=bash disable=SC2154 # ./dev sets the variables.
# The builds of ./dev that use other tools than the system's own: conda-forge's, or a cross compiler.

conda_dir=$PWD/build-conda/environment

# Makes the environment, and again when its file changes. Its tools need no activation, only a place on PATH.
use_conda() {
  if ! cmp -s environment.yml "$conda_dir/environment.yml"; then
    local tool packages
    # As it is usually set up, conda is a shell function, which a script can't see.
    tool=$(command -v micromamba || command -v "${MAMBA_EXE:-mamba}" || command -v "${CONDA_EXE:-conda}") || {
      say "This needs micromamba, mamba or conda. Miniforge, from conda-forge.org/download, has the last two."
      exit 1
    }
    say "Installing the packages of environment.yml into $conda_dir"
    # What was configured or compiled with the old packages would not fit the new.
    rm -rf build-conda
    packages=$(sed -n '/^dependencies:/,$s/^  - //p' environment.yml)
    if [[ $(uname -m) == x86_64 ]]; then packages+=" xbyak"; fi
    # Unlike 'env create', this takes the same options in all three tools, and keeps out the user's other channels.
    # shellcheck disable=SC2086 # Each word is a package.
    "$tool" create --yes --quiet --prefix "$conda_dir" --override-channels --channel conda-forge $packages
    cp environment.yml "$conda_dir"
  fi
  export PARALOX_CONDA=ON PATH=$conda_dir/bin:$PATH CMAKE_PREFIX_PATH=$conda_dir CXX=$conda_dir/bin/clang++
  if [[ $(uname) == Darwin ]]; then
    SDKROOT=${SDKROOT:-$(xcrun --show-sdk-path)}
    export SDKROOT
  fi
  # The newest compiler may bring new warnings on any day.
  export WERROR=OFF
}

in_conda() {
  use_conda
  BUILD_DIR=${BUILD_DIR:-build-conda/build} exec ./dev "$@"
}

# make_sysroot FOLDER PACKAGE...: unpacks ARM64 packages there. Installed, they could displace the host's own.
make_sysroot() (
  local sysroot=$1 file
  shift
  [[ $(cat "$sysroot/packages" 2>/dev/null) != "$*" ]] || return 0
  say "Fetching the libraries for ARM64"
  rm -rf "$sysroot"
  mkdir -p "$sysroot"/{apt,usr/lib}
  ln -s usr/lib "$sysroot/lib"
  cd "$sysroot/apt" || exit
  start_private_apt deb arm64 "$@"
  private_apt install -y --download-only --no-install-recommends "$@" >/dev/null
  # The cross compiler brings its own C library, and the headers of two releases don't mix.
  rm archives/{libc6,libc6-dev,linux-libc-dev}_*.deb
  for file in archives/*.deb; do
    dpkg-deb --fsys-tarfile "$file" | tar -x -C "$sysroot" --keep-directory-symlink --no-same-owner
  done
  # A link to an absolute path would lead out to the host's files.
  find "$sysroot/usr/lib" -lname '/*' | while IFS= read -r file; do
    ln -sfn "$sysroot$(readlink "$file")" "$file"
  done
  rm -r "$sysroot/apt"
  echo "$*" >"$sysroot/packages"
)

port() {
  local build_dir options runner
  case ${1:-} in
    libc++)
      use_conda
      build_dir=build-conda/libc++
      options=(-DPARALOX_INSTALL=OFF -DPARALOX_OPTIMIZE_TOOLS=OFF -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -stdlib=libc++")
      if [[ $(uname) == Linux ]]; then
        fetch_source libyaml-cpp-dev "$PWD/$build_dir/yaml-cpp"
        options+=(-DCMAKE_PROJECT_INCLUDE="$PWD/tools/dev/libc++.cmake")
      fi
      runner=(env)
      ;;
    arm64)
      build_dir=build-arm64
      local sysroot=$PWD/$build_dir/sysroot
      install_packages g++-aarch64-linux-gnu cmake ninja-build pkg-config qemu-user
      make_sysroot "$sysroot" libc6-dev "${library_packages[@]}"
      export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig
      options=(-DCMAKE_TOOLCHAIN_FILE="$PWD/tools/dev/arm64.cmake" -DCMAKE_SYSROOT="$sysroot")
      runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
      ;;
    *) refuse "Name a port: libc++ or arm64." ;;
  esac
  say "Building $build_dir/paralox"
  configure "${options[@]}"
  cmake --build "$build_dir" --parallel "$jobs" --target paralox
  local setting
  for setting in --cache=poly --cache=off --gc-stress --native=eager; do
    say "paralox test $setting"
    "${runner[@]}" "$build_dir/paralox" test --jobs "$jobs" "$setting" tests/corpus tests/fidelity examples
  done
  # The course exercises the libraries that only the command line uses.
  say "paralox pack verify"
  "${runner[@]}" "$build_dir/paralox" pack verify course
}
