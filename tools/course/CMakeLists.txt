paralox_library(paralox_course FOLDER tools/course
  SOURCES
    check/checker.cpp
    check/classify.cpp
    check/counterexample.cpp
    check/identify.cpp
    check/misconception.cpp
    check/model.cpp
    check/predict.cpp
    check/probes.cpp
    check/recording.cpp
    feedback/running.cpp
    check/write/joint_run.cpp
    check/write/write.cpp
    feedback/abridgement.cpp
    feedback/feedback_json.cpp
    feedback/feedback_view.cpp
    grade/answer_finder.cpp
    grade/file_tree.cpp
    grade/grade_formats.cpp
    grade/gradebooks.cpp
    grade/grader.cpp
    grade/gradescope.cpp
    grade/run_cost.cpp
    grade/seeds.cpp
    pack/comments.cpp
    pack/formats.cpp
    pack/handout.cpp
    pack/manifest.cpp
    pack/models/pack_importer.cpp
    pack/models/pack_models.cpp
    pack/models/sealed.cpp
    pack/mystery.cpp
    pack/pack.cpp
    pack/pack_files.cpp
    pack/scaffold.cpp
    pack/unicode.cpp
    syntax/namespaces.cpp
    syntax/outline.cpp
    syntax/requirement.cpp
    syntax/tree_reader.cpp
    syntax/try_out.cpp
    verify/mutants.cpp
    verify/mutation_testing.cpp
    verify/verification.cpp
  USES paralox_lab)
target_link_libraries(paralox_course PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json paralox::utf8proc)

if(EMSCRIPTEN)
  target_link_libraries(paralox_course PRIVATE tomlplusplus::tomlplusplus)
else()
  # Its headers alone: Debian's target is a shared library, which every run would have to load.
  include("${PROJECT_SOURCE_DIR}/cmake/Toml.cmake")
  paralox_find_toml()
  paralox_import(tomlplusplus toml++/toml.h)
  target_link_libraries(paralox_course PRIVATE paralox::tomlplusplus)

  # Only the command line reads a class's export.
  paralox_import(yaml-cpp yaml-cpp/yaml.h yaml-cpp)
  target_link_libraries(paralox_course PRIVATE paralox::yaml-cpp)
  target_sources(paralox_course PRIVATE
    platforms/blackboard.cpp
    platforms/canvas.cpp
    platforms/class_export.cpp
    platforms/github_classroom.cpp
    platforms/gradescope_export.cpp
    platforms/layout.cpp
    platforms/moodle.cpp
    platforms/nesting.cpp)
endif()
