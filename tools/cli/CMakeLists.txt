find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libedit REQUIRED libedit)
if(PARALOX_STATIC)
  paralox_import(libedit histedit.h ${libedit_STATIC_LIBRARIES})
else()
  paralox_import(libedit histedit.h ${libedit_LIBRARIES})
endif()

add_library(paralox_cli OBJECT
  arguments/arguments.cpp
  arguments/man_page.cpp
  arguments/options.cpp
  arguments/shell_completion.cpp
  commands/compare_command.cpp
  commands/conform_command.cpp
  commands/distinguish_command.cpp
  commands/explain_command.cpp
  commands/graph_command.cpp
  commands/repl_command.cpp
  commands/run_command.cpp
  commands/test_command.cpp
  commands/trace_command.cpp
  commands/translate_command.cpp
  commands/variants_command.cpp
  files/data_folder.cpp
  files/files.cpp
  files/program_search.cpp
  files/transaction.cpp
  main.cpp
  models/model_files.cpp
  models/plugin_stamp.cpp
  models/plugins.cpp
  system/console.cpp
  system/graphviz.cpp
  system/interrupts.cpp
  system/line_editor.cpp
  system/real_languages.cpp
  system/subprocess.cpp
  system/thread.cpp
  system/thread_pool.cpp)
target_link_libraries(paralox_cli PUBLIC paralox_api CLI11::CLI11 paralox::libedit Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(paralox_cli PRIVATE PARALOX_VERSION="${PROJECT_VERSION}")
paralox_expose_headers(paralox_cli tools/cli)
paralox_set_warnings(paralox_cli)
add_subdirectory(course)

function(paralox_program name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE paralox_cli)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()

# A plug-in takes the engine from its host. The linker would leave out LoxCode, which only plug-ins use.
function(paralox_host_plugins name)
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:paralox_scripted>)
endfunction()

paralox_program(paralox)
add_executable(paralox::cli ALIAS paralox)
set_target_properties(paralox PROPERTIES EXPORT_NAME cli)
if(PARALOX_STATIC)
  target_link_options(paralox PRIVATE ${paralox_static_runtime} LINKER:--as-needed,--gc-sections)
  # plugins.hpp says why there are two.
  paralox_program(paralox-plugin-host)
  paralox_host_plugins(paralox-plugin-host)
  add_dependencies(paralox paralox-plugin-host)
else()
  paralox_host_plugins(paralox)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET paralox POST_BUILD COMMAND paralox --man > paralox.1
                     WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

# Installed files find each other by relative paths, so the whole can be moved.
function(paralox_define_route macro from to)
  file(RELATIVE_PATH route "${from}" "${to}")
  set_property(SOURCE files/data_folder.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${route}")
endfunction()
set(host_folder "${CMAKE_INSTALL_FULL_LIBEXECDIR}/paralox")
paralox_define_route(PARALOX_DATA_FROM_BIN "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/paralox")
paralox_define_route(PARALOX_DATA_FROM_HOST "${host_folder}" "${CMAKE_INSTALL_FULL_DATADIR}/paralox")
paralox_define_route(PARALOX_HOST_FROM_BIN "${CMAKE_INSTALL_FULL_BINDIR}" "${host_folder}")

# The build folder holds the shipped files beside the binary, as links to their sources.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/paralox-data")
foreach(folder ${paralox_shipped_folders})
  get_filename_component(name ${folder} NAME)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/paralox-data/${name}" SYMBOLIC)
endforeach()
