paralox_library(paralox_scripted FOLDER scripted
  SOURCES lox_code.cpp scripted.cpp
          script/declarations.cpp script/hooks.cpp script/names.cpp script/script.cpp
          objects/ancestors.cpp objects/inquiry.cpp objects/inquiry_answers.cpp objects/mirrors.cpp
          objects/mirrors_members.cpp objects/object_hooks.cpp objects/scripted_model.cpp
          variables/outline_mirrors.cpp variables/scripted_scopes.cpp variables/selection.cpp
          variables/variable_hooks.cpp
  USES paralox_classes paralox_objmodel)

# Each folder's prelude becomes a string literal, as generated/FOLDER_prelude.inc.
foreach(folder script objects variables)
  file(READ ${folder}/prelude.lox prelude)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/prelude.lox)
  file(CONFIGURE OUTPUT generated/${folder}_prelude.inc CONTENT [[R"lox(@prelude@)lox"]] @ONLY)
endforeach()
target_include_directories(paralox_scripted PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
