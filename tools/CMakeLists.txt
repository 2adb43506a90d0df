paralox_find(nlohmann_json::nlohmann_json nlohmann_json 3.9)

# The tools take more than half of the time to compile, which a build that is only for checking can save.
option(PARALOX_OPTIMIZE_TOOLS "Optimise the tools as the engine is" ON)
mark_as_advanced(PARALOX_OPTIMIZE_TOOLS)
if(NOT PARALOX_OPTIMIZE_TOOLS)
  add_compile_options(-O0)
endif()

add_subdirectory(lab)
add_subdirectory(course)
add_subdirectory(api)
if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(cli)
endif()
