# './dev port libc++' takes this file as CMAKE_PROJECT_INCLUDE on Linux, where conda-forge builds its libraries
# for libstdc++. That matters only to yaml-cpp, which passes standard strings across its interface. So that one
# is compiled here, from the source that the command fetches.
file(GLOB sources "${PROJECT_BINARY_DIR}/yaml-cpp/src/*.cpp")
add_library(paralox_yaml STATIC ${sources})
target_include_directories(paralox_yaml SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/yaml-cpp/include")
# Releases up to 0.8 use the integer types without including their header.
target_compile_options(paralox_yaml PRIVATE -O0 -w "SHELL:-include cstdint")
set_target_properties(paralox_yaml PROPERTIES UNITY_BUILD OFF)
add_library(paralox::yaml-cpp ALIAS paralox_yaml)
