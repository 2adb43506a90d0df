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

# paralox_probe_static(WHAT PROGRAM LINK_ITEM...): turns PARALOX_STATIC off, for this folder and those below it,
# unless the program links. The answer is not cached, since a new package or flag would outdate it.
function(paralox_probe_static what program)
  if(NOT PARALOX_STATIC)
    return()
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/static-probe")
  file(WRITE "${folder}/probe.cpp" "${program}\n")
  try_compile(paralox_probe_linked "${folder}" "${folder}/probe.cpp" LINK_LIBRARIES ${ARGN})
  if(NOT paralox_probe_linked)
    message(NOTICE "Here ${what} can't be linked statically, so paralox will use shared libraries.")
    set(PARALOX_STATIC OFF PARENT_SCOPE)
  endif()
endfunction()

# Some systems, such as Fedora, install the static C++ library only on request.
set(paralox_static_runtime -static-libstdc++ -static-libgcc)
paralox_probe_static("the C++ library" "#include <stdexcept>
  int main() { throw std::runtime_error(\"\"); }" ${paralox_static_runtime})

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
