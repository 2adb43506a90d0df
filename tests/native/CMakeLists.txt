# The built-ins are tested everywhere, and the compiler where the processor has a backend.
set(sources builtins_test.cpp)
get_target_property(backend paralox_native PARALOX_BACKEND)
if(backend)
  list(APPEND sources allocator_test.cpp builder_test.cpp exits_test.cpp verifier_test.cpp)

  add_executable(paralox_hot_programs generated.cpp hot_programs.cpp)
  target_link_libraries(paralox_hot_programs PRIVATE paralox_test_support)
  paralox_set_warnings(paralox_hot_programs)
  add_test(NAME native.generated.eager COMMAND paralox_hot_programs eager 1 500)
  add_test(NAME native.generated.on COMMAND paralox_hot_programs on 1 100)
endif()

add_executable(paralox_native_tests ../support/main.cpp ${sources})
target_link_libraries(paralox_native_tests PRIVATE paralox_test_support Catch2::Catch2)
paralox_set_warnings(paralox_native_tests)
set_source_files_properties(../support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(paralox_native_tests PRIVATE -O0)
add_test(NAME native.unit COMMAND paralox_native_tests)
