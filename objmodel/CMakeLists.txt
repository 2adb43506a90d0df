paralox_library(paralox_objmodel FOLDER objmodel
  SOURCES object_model.cpp orders.cpp rules.cpp variant.cpp
  USES paralox_core range-v3::range-v3)
