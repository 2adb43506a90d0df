paralox_library(paralox_multimethods FOLDER multimethods SOURCES dispatch.cpp multimethods.cpp USES paralox_objmodel)
