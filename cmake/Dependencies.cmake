# A build for another platform can define any of these targets itself, before this file is read.
macro(paralox_find target)
  if(NOT TARGET ${target})
    find_package(${ARGN} REQUIRED)
  endif()
endmacro()

paralox_find(Boost::headers Boost 1.74 CONFIG)
paralox_find(fmt::fmt-header-only fmt)
paralox_find(range-v3::range-v3 range-v3)
paralox_find(tsl::robin_map tsl-robin-map)

# Loading shared libraries takes longer than running a small script, so use archives where they exist.
include(CMakeDependentOption)
cmake_dependent_option(PARALOX_STATIC "Link all but the C library statically, for a quick start" ON
                       "CMAKE_SYSTEM_NAME STREQUAL Linux;paralox_is_top_level" OFF)
set(paralox_static_runtime -static-libstdc++ -static-libgcc)
if(PARALOX_STATIC)
  # Some systems, such as Fedora, install the static C++ library only on request. The answer is not cached,
  # since that request or a change of flags would outdate it.
  file(CONFIGURE OUTPUT static_probe.cpp
       CONTENT "#include <stdexcept>\nint main() { throw std::runtime_error(\"\"); }\n")
  try_compile(paralox_links_statically "${PROJECT_BINARY_DIR}/static_probe" "${PROJECT_BINARY_DIR}/static_probe.cpp"
              LINK_OPTIONS ${paralox_static_runtime})
  if(NOT paralox_links_statically)
    message(NOTICE "The C++ library can't be linked statically here, so paralox will use shared libraries.")
    set(PARALOX_STATIC OFF)
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Import.cmake")

# The installed engine needs these libraries too, so its package repeats the calls.
set(engine_imports "")
macro(paralox_import_for_engine)
  paralox_import(${ARGV})
  string(JOIN " " import_arguments ${ARGV})
  string(APPEND engine_imports "paralox_import(${import_arguments})\n")
endmacro()

paralox_import_for_engine(utf8proc utf8proc.h utf8proc)
paralox_import_for_engine(double-conversion double-conversion/double-conversion.h double-conversion)
