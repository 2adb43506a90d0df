# Each layer's headers are reached as "paralox/<folder>/...", through an include directory that holds
# that folder alone. So a target can include only the layers that it links.
function(paralox_expose_headers target folder)
  set(root "${PROJECT_BINARY_DIR}/include/${folder}")
  get_filename_component(parent "${root}/paralox/${folder}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/paralox/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()

function(paralox_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${PARALOX_WERROR}>:-Werror>)
  # GCC takes the inline storage of a Boost small_vector for all that it can hold.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
endfunction()

# paralox_library(NAME FOLDER folder SOURCES file... [USES target...])
function(paralox_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;USES")
  add_library(${name} STATIC ${arg_SOURCES})
  target_compile_features(${name} PUBLIC cxx_std_20)
  # No installed header includes these two, so users of the package need not have them.
  list(TRANSFORM arg_USES REPLACE "^((fmt|range-v3)::.*)" "$<BUILD_INTERFACE:\\1>")
  target_link_libraries(${name} PUBLIC ${arg_USES})
  paralox_expose_headers(${name} ${arg_FOLDER})
  paralox_set_warnings(${name})
  if(NOT arg_FOLDER MATCHES "^tools/")
    set_property(GLOBAL APPEND PROPERTY PARALOX_ENGINE_LIBRARIES ${name})
  endif()
endfunction()
