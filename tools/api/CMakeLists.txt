paralox_library(paralox_api FOLDER tools/api
  SOURCES
    compare.cpp
    course.cpp
    distinguish.cpp
    setup.cpp
    stepper/step.cpp
    stepper/walk.cpp
    variants.cpp
  USES paralox_course)
target_link_libraries(paralox_api PUBLIC nlohmann_json::nlohmann_json)
