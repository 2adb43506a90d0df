paralox_import(minizip minizip/zip.h minizip z)

target_sources(paralox_cli PRIVATE
  action.cpp
  autograder.cpp
  exercise_command.cpp
  file_tree.cpp
  grade_command.cpp
  lesson_view.cpp
  pack_command.cpp
  packs.cpp
  saving.cpp
  study.cpp
  verifying.cpp
  watch.cpp
  workspace.cpp
  zip.cpp)
target_link_libraries(paralox_cli PUBLIC
  paralox_course paralox::minizip fmt::fmt-header-only nlohmann_json::nlohmann_json)
