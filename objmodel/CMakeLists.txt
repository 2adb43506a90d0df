paralox_library(paralox_objmodel FOLDER objmodel
  SOURCES members.cpp object_model.cpp object_model_members.cpp orders.cpp rules.cpp variant.cpp
  USES paralox_core range-v3::range-v3)
