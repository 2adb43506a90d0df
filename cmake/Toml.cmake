# Sets PARALOX_INCLUDE_tomlplusplus to the folder that holds toml++/. The arguments go to find_path.
#
# Some systems, such as Ubuntu 22.04, have no package of toml++. It is headers alone, so there a release is
# downloaded into the build folder.
function(paralox_find_toml)
  find_path(PARALOX_INCLUDE_tomlplusplus toml++/toml.h ${ARGN})
  if(PARALOX_INCLUDE_tomlplusplus)
    return()
  endif()
  message(NOTICE "toml++ is not installed, so the build downloads its headers.")
  set(PARALOX_TOML_ARCHIVE https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.4.0.tar.gz
      CACHE STRING "The address or path of the archive of toml++ 3.4.0")
  set(CMAKE_POLICY_DEFAULT_CMP0135 NEW)
  include(FetchContent)
  # That folder has no CMakeLists.txt, so none of the library's own build is run.
  FetchContent_Declare(tomlplusplus URL "${PARALOX_TOML_ARCHIVE}" SOURCE_SUBDIR include
    URL_HASH SHA256=8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155)
  FetchContent_MakeAvailable(tomlplusplus)
  set(PARALOX_INCLUDE_tomlplusplus "${tomlplusplus_SOURCE_DIR}/include" CACHE PATH "Holds toml++/" FORCE)
endfunction()
