paralox_library(paralox_objmodel FOLDER objmodel
  SOURCES construction.cpp half_made.cpp member_rules.cpp members.cpp members_declared.cpp object_model.cpp
          object_model_members.cpp object_model_operators.cpp orders.cpp rules.cpp variant.cpp
  USES paralox_core range-v3::range-v3)
