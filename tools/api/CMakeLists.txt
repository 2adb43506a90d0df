paralox_library(paralox_api FOLDER tools/api
  SOURCES
    compare.cpp
    course.cpp
    distinguish.cpp
    graph.cpp
    server.cpp
    setup.cpp
    stepper/step.cpp
    stepper/walk.cpp
    survey.cpp
    trace.cpp
    translate.cpp
    variants.cpp
  USES paralox_course)
target_link_libraries(paralox_api PUBLIC nlohmann_json::nlohmann_json)
