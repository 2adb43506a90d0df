find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_library(paralox_test_support STATIC support/free_variables.cpp support/generator.cpp support/running.cpp)
target_include_directories(paralox_test_support PUBLIC .)
target_link_libraries(paralox_test_support PUBLIC paralox_embed)
target_compile_definitions(paralox_test_support PRIVATE PARALOX_RULE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples/rules")
paralox_set_warnings(paralox_test_support)

file(GLOB test_sources CONFIGURE_DEPENDS unit/*.cpp lab/*.cpp marking/*.cpp api/*_test.cpp)
add_executable(paralox_tests support/main.cpp ${test_sources})
target_link_libraries(paralox_tests PRIVATE
  paralox_test_support paralox_api fmt::fmt-header-only Catch2::Catch2 rapidcheck Threads::Threads)
paralox_set_warnings(paralox_tests)
target_compile_definitions(paralox_tests PRIVATE PARALOX_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus")
# It must be the first to include Catch2.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Optimising the assertion macros takes far longer than running them.
target_compile_options(paralox_tests PRIVATE -O0)
# These take most of the time, so they run beside the rest.
add_test(NAME unit.distinguish COMMAND paralox_tests [distinguish])
add_test(NAME unit.blame COMMAND paralox_tests [blame])
add_test(NAME unit.combinations COMMAND paralox_tests [combinations])
add_test(NAME unit COMMAND paralox_tests ~[distinguish]~[blame]~[combinations])

# The playground's TypeScript types must be those that the API's own types give.
add_executable(paralox_protocol api/write_protocol.cpp)
target_link_libraries(paralox_protocol PRIVATE paralox_api)
paralox_set_warnings(paralox_protocol)
add_test(NAME api.protocol COMMAND sh -c "\"$0\" | diff -u tools/web/src/engine/protocol.ts -" $<TARGET_FILE:paralox_protocol>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(paralox_threads threads/machines.cpp)
target_link_libraries(paralox_threads PRIVATE paralox_test_support Threads::Threads)
paralox_set_warnings(paralox_threads)
add_test(NAME threads COMMAND paralox_threads)

add_subdirectory(native)
add_subdirectory(fuzz)

# Neither the caches, the collector nor machine code may change a result.
foreach(folder tests/corpus tests/fidelity examples)
  get_filename_component(name ${folder} NAME)
  foreach(setting cache=off cache=mono cache=poly gc-stress native=eager)
    add_test(NAME ${name}.${setting} COMMAND paralox test --${setting} ${folder}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
  add_test(NAME ${name}.native=eager.gc-stress COMMAND paralox test --native=eager --gc-stress ${folder}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_test(NAME docs COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs/run_examples.py
                           $<TARGET_FILE:paralox> ${pages})

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${command_tests})
  get_filename_component(module ${script} NAME_WE)
  string(REGEX REPLACE "^test_" "cli." name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "PARALOX=$<TARGET_FILE:paralox>")
endforeach()

add_test(NAME layers COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/layers)

add_test(NAME build COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/build)
set_tests_properties(build PROPERTIES ENVIRONMENT
  "CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CXX=${CMAKE_CXX_COMPILER};CXX_ID=${CMAKE_CXX_COMPILER_ID}")
