find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(range-v3 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(PkgConfig REQUIRED)

# Loading shared libraries takes longer than running a small script, so use archives where they exist.
include(CMakeDependentOption)
cmake_dependent_option(PARALOX_STATIC "Link all but the C library statically, for a quick start" ON
                       "CMAKE_SYSTEM_NAME STREQUAL Linux" OFF)

# Defines paralox::NAME from a header and the libraries after it.
function(paralox_import name header)
  find_path(PARALOX_INCLUDE_${name} ${header} REQUIRED)
  add_library(paralox::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(paralox::${name} INTERFACE "${PARALOX_INCLUDE_${name}}")
  foreach(library ${ARGN})
    set(names ${library})
    if(PARALOX_STATIC)
      list(PREPEND names lib${library}.a)
    endif()
    find_library(PARALOX_LIBRARY_${library} NAMES ${names} REQUIRED)
    target_link_libraries(paralox::${name} INTERFACE "${PARALOX_LIBRARY_${library}}")
  endforeach()
endfunction()

paralox_import(utf8proc utf8proc.h utf8proc)
paralox_import(double-conversion double-conversion/double-conversion.h double-conversion)
