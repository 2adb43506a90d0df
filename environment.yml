# The compiler, tools and libraries from conda-forge, for macOS and for any Linux. './dev conda' installs them.
# No version is pinned, so that CI meets each new release when users do.
# On x86-64 it also installs xbyak. That has no package for Apple's processors, so it can't be listed here.
name: paralox
channels:
  - conda-forge
dependencies:
  - clangxx
  - libcxx-devel
  - cmake
  - ninja
  - pkg-config
  # The engine
  - double-conversion
  - fmt
  - libboost-devel
  - libutf8proc
  - range-v3
  - tsl_robin_map
  # The command line
  - cli11
  - libarchive
  - libedit
  - libiconv
  - nlohmann_json
  - pugixml
  - tomlplusplus
  - yaml-cpp
  # The tests
  - catch2
  - python
  - rapidcheck
