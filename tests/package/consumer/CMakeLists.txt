# A project that embeds Paralox: the installed one, or else that in the repository PARALOX_GIT.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES CXX)

if(PARALOX_GIT)
  set(flags_before "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_FLAGS_RELEASE}|${CMAKE_CXX_STANDARD}")
  include(FetchContent)
  FetchContent_Declare(paralox GIT_REPOSITORY "${PARALOX_GIT}" GIT_TAG "${PARALOX_COMMIT}")
  FetchContent_MakeAvailable(paralox)
  set(flags_after "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_FLAGS_RELEASE}|${CMAKE_CXX_STANDARD}")
  if(NOT flags_after STREQUAL flags_before OR TARGET paralox_lab OR TARGET paralox_tests
     OR EXISTS "${CMAKE_BINARY_DIR}/CPackConfig.cmake")
    message(FATAL_ERROR "Paralox imposed its own settings or tools on this project.")
  endif()
else()
  find_package(paralox 0.1 REQUIRED)
  paralox_add_plugin(faulty faulty_plugin.cpp)
  paralox_add_plugin(forwarding forwarding_plugin.cpp)
  paralox_add_plugin(generic generic_plugin.cpp)

  # Each installed header must compile on its own.
  get_target_property(include_folders paralox::paralox INTERFACE_INCLUDE_DIRECTORIES)
  list(GET include_folders 0 include_folder)
  file(GLOB_RECURSE headers RELATIVE "${include_folder}" "${include_folder}/paralox/*.hpp")
  add_library(lone_headers OBJECT)
  target_link_libraries(lone_headers PRIVATE paralox::paralox)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT "lone/${header}.cpp" CONTENT "#include <${header}>\n")
    target_sources(lone_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/lone/${header}.cpp")
  endforeach()
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE paralox::paralox)
