# The libraries for the WebAssembly build, which takes this file as CMAKE_PROJECT_INCLUDE.
# tools/web/dev.sh fetches the sources of the two that are not headers alone.
set(PARALOX_WEB_SOURCES "${PROJECT_BINARY_DIR}/sources" CACHE PATH "Holds utf8proc/ and double-conversion/")
set(PARALOX_WEB_HEADERS /usr/include CACHE PATH "Holds the header-only libraries")
enable_language(C)

add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions)

# The host's C library shares a folder with these, and must stay out of sight.
set(headers "${PROJECT_BINARY_DIR}/host-headers")
file(MAKE_DIRECTORY "${headers}")
foreach(folder boost concepts fmt meta nlohmann range std tsl)
  file(CREATE_LINK "${PARALOX_WEB_HEADERS}/${folder}" "${headers}/${folder}" SYMBOLIC)
endforeach()
include("${PROJECT_SOURCE_DIR}/cmake/Toml.cmake")
paralox_find_toml(PATHS "${PARALOX_WEB_HEADERS}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
file(CREATE_LINK "${PARALOX_INCLUDE_tomlplusplus}/toml++" "${headers}/toml++" SYMBOLIC)
include_directories(SYSTEM "${headers}")
foreach(library Boost::headers fmt::fmt-header-only nlohmann_json::nlohmann_json range-v3::range-v3
                tomlplusplus::tomlplusplus tsl::robin_map)
  add_library(${library} INTERFACE IMPORTED GLOBAL)
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)

add_library(paralox_utf8proc STATIC "${PARALOX_WEB_SOURCES}/utf8proc/utf8proc.c")
target_include_directories(paralox_utf8proc SYSTEM PUBLIC "${PARALOX_WEB_SOURCES}/utf8proc")
target_compile_definitions(paralox_utf8proc PUBLIC UTF8PROC_STATIC)
add_library(paralox::utf8proc ALIAS paralox_utf8proc)

file(GLOB sources "${PARALOX_WEB_SOURCES}/double-conversion/double-conversion/*.cc")
add_library(paralox_double_conversion STATIC ${sources})
target_include_directories(paralox_double_conversion SYSTEM PUBLIC "${PARALOX_WEB_SOURCES}/double-conversion")
set_target_properties(paralox_double_conversion PROPERTIES UNITY_BUILD OFF)
add_library(paralox::double-conversion ALIAS paralox_double_conversion)
